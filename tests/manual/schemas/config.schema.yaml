title: Config
type: object
required: [database]
additionalProperties: false
properties:
  server:
    type: object
    default: {}
    additionalProperties: false
    properties:
      host: {type: string, default: localhost}
      port: {type: integer, minimum: 1, maximum: 65535, default: 8080}
  database:
    type: object
    required: [url]
    additionalProperties: false
    properties:
      url: {type: string, format: password}
      min: {type: integer, minimum: 0, default: 1}
      max: {type: integer, minimum: 1, default: 10}
    x-rules: [{id: in-order, expr: self.min <= self.max}]
  log: {enum: [error, info, debug], default: info}

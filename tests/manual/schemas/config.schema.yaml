title: Config
type: object
required: [host]
additionalProperties: false
properties:
  host: {type: string, minLength: 1}
  port: {type: integer, minimum: 1, maximum: 65535, default: 8080}
  token: {type: string, format: password}

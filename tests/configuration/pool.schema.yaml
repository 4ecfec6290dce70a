title: Pool
type: object
additionalProperties: false
required: [min]
properties:
  min: {type: integer, default: 1}
  max: {type: integer, default: 10}
  mode: {$ref: '#/$defs/mode'}
  name: {type: string}
  note: {type: [string, 'null'], default: null}
  wrong: {type: integer, default: many}
  tls:
    type: object
    default: {}
    required: [port]
    additionalProperties: false
    properties: {port: {type: integer, default: 443}}
x-rules: [{id: in-order, expr: self.min <= self.max}]
$defs:
  mode: {enum: [fast, safe], default: safe}
  store:
    type: object
    properties: {kind: {type: string, default: memory}}
    oneOf:
      - {required: [kind], properties: {kind: {const: memory}, size: {type: integer, default: 64}}}
      - {required: [kind], properties: {kind: {const: disk}, path: {type: string, default: /var}}}
  sink:
    anyOf:
      - {title: File, type: object, required: [file], properties: {file: {type: string, default: a}, append: {type: boolean, default: true}}}
      - {title: Socket, type: object, required: [port], properties: {port: {type: integer}}}
  base: {type: object, properties: {tries: {type: integer, default: 1}}}
  patient:
    allOf: [{$ref: '#/$defs/base'}, {properties: {tries: {default: 9}}}]
    x-rules: [{id: many, expr: self.tries > 5}]
  tree:
    type: object
    properties: {child: {$ref: '#/$defs/tree', default: {}}, depth: {type: integer, default: 0}}
  listener:
    type: object
    properties: {host: {type: string, format: ipv4, default: 127.0.0.1}}

type: object
required: [name]
properties:
  name: {type: string}
  next: {$ref: '#'}
  tags: {type: array, items: {type: string}}
  note: {type: [string, 'null'], default: none}
  count: {type: integer, default: 1}
  result: {$ref: '#/$defs/result'}
$defs:
  box: {type: object, properties: {a: {type: string}}}
  default: {enum: [a, b]}
  into: {type: string, minLength: 1}
  none: {type: array, items: {type: string}}
  ok: {type: array, prefixItems: [{type: string}, {type: integer}], minItems: 1}
  option: {type: [string, integer]}
  result: {type: object, required: [a], properties: {a: {type: string}}}
  some: {type: integer}
  string: {type: string}
  vec: {oneOf: [{$ref: '#/$defs/box'}, {$ref: '#/$defs/result'}]}

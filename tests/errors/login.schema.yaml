type: object
properties:
  user: {type: string, maxLength: 3}
  phrase: {type: string, format: password, minLength: 9}
  pin: {type: integer, writeOnly: true, maximum: 9999}
  keys: {type: array, writeOnly: true, items: {type: string, pattern: '^k'}}
  token: {$ref: '#/$defs/word', writeOnly: true}
  label: {$ref: '#/$defs/word'}
  split: {allOf: [{not: {pattern: '^s'}}, {format: password}]}
  either: {oneOf: [{type: string, format: password}, {minLength: 1}]}
  pair: {prefixItems: [{type: integer}, {type: integer, writeOnly: true}]}
  vault:
    properties: {name: {type: integer}}
    additionalProperties: {writeOnly: true, enum: [a, b]}
  echo: {format: password, pattern: '^(s+)+\1x'}
  codes:
    type: array
    items: {type: string, format: password}
    x-rules: [{id: in-order, sorted: {}}]
  common: {format: password, not: {enum: [sesame]}}
  recovery:
    type: object
    writeOnly: true
    properties: {answer: {type: string, pattern: '^[A-Z]'}}
  next: {$ref: '#'}
if: {required: [pin]}
then: {properties: {phrase: {pattern: '^[A-Z]'}}}
$defs:
  word: {type: string, maxLength: 2}

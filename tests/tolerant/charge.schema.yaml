type: object
additionalProperties: false
required: [state, refusal, amount]
x-rules: [{id: small, expr: self.amount < 50}]
properties:
  state: {enum: [open, paid]}
  refusal: {type: [string, 'null']}
  amount: {type: integer, minimum: 0, maximum: 100}
  memo: {$ref: '#/$defs/memo'}
  tags: {type: array, items: {type: string}}
  level: {enum: [1, 2]}
  pin: {type: string, format: password}
  place: {type: array, prefixItems: [{type: number}, {type: number}], minItems: 2, items: false}
  source: {oneOf: [{$ref: '#/$defs/card'}, {$ref: '#/$defs/bank'}]}
  size: {oneOf: [{$ref: '#/$defs/small'}, {$ref: '#/$defs/large'}]}
  counts: {type: object, properties: {unit: {type: string}}, additionalProperties: {type: integer}}
  parent: {$ref: '#'}
  step:
    type: object
    properties: {note: {type: string}}
    oneOf:
      - {required: [do, days], properties: {do: {const: wait}, days: {type: integer}}}
      - {required: [do], properties: {do: {const: call}, phone: {type: string}}}
$defs:
  memo: {type: string, maxLength: 3}
  card: {type: object, required: [kind, last4], properties: {kind: {const: card}, last4: {type: string, maxLength: 4}}}
  bank: {type: object, required: [kind], properties: {kind: {const: bank}}}
  small: {type: object, required: [n], properties: {n: {type: integer, maximum: 9}}}
  large: {type: object, required: [n], properties: {n: {type: integer, minimum: 10, maximum: 99}}}

type: object
required: [total]
properties:
  total: {$ref: money.schema.yaml}
  tax: {allOf: [{$ref: money.schema.yaml}], properties: {rate: {type: integer}}}
  outcome: {$ref: '#/$defs/outcome'}
$defs:
  outcome: {type: object, required: [paid], properties: {paid: {type: boolean}}}

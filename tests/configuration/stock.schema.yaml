title: Stock
type: object
required: [counts, prices]
properties:
  counts: {type: object, propertyNames: {$ref: '#/$defs/size'}, additionalProperties: {type: integer}}
  prices: {type: object, propertyNames: {$ref: '#/$defs/alias'}, additionalProperties: {type: integer}}
  hosts: {type: object, propertyNames: {enum: [north, south]}, additionalProperties: {type: string, format: ipv4}}
  notes: {type: object, propertyNames: {maxLength: 3}}
$defs:
  size: {enum: [small, large]}
  sku: {type: string, pattern: '^[a-z]+$'}
  alias: {$ref: '#/$defs/sku'}

type: object
required: [cents]
properties: {cents: {type: integer, minimum: 0}, currency: {$ref: '#/$defs/currency'}}
$defs:
  currency: {enum: [EUR, NOK]}

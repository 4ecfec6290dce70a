title: Range
type: object
required: [low, high]
properties:
  low: {type: integer}
  high: {type: integer}
  parts: {type: array, items: {$ref: "#"}}

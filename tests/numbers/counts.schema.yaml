title: Counts
type: array
items: {type: integer}
x-limits: {maxBytes: 20}

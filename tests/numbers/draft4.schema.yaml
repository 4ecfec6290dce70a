$schema: http://json-schema.org/draft-04/schema#
title: Old
type: array
items: {type: integer}
x-limits: {maxBytes: 20}

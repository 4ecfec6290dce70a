$defs:
  table:
    type: object
    additionalProperties: {anyOf: [{$ref: '#/$defs/table'}, {type: array, items: {type: string}}]}
  closed: {type: object, properties: {a: {type: string}}, additionalProperties: false}
  note:
    type: object
    properties:
      mixed: {type: string, pattern: '(?=.*[a-z])(?=.*[A-Z])(?=.*[0-9])'}
      echoes: {type: array, items: {not: {pattern: '^(a+)+\1b'}}}

$defs:
  search:
    type: object
    required: [town]
    properties:
      town: {type: string}
      limit: {type: integer, maximum: 50}
      direct: {type: boolean}
      tags: {type: array, items: {type: string}}
      days: {type: array, items: {type: integer}}
      page: {anyOf: [{type: integer}, {const: last}]}
  row:
    type: object
    additionalProperties: false
    required: [code, price, stock]
    properties:
      code: {type: string}
      price: {type: number}
      stock: {type: [integer, 'null']}
      note: {type: string}
  shelf:
    type: object
    additionalProperties: false
    required: [name, tags]
    properties:
      name: {type: string}
      tags: {type: array, items: {type: string}}
  app:
    type: object
    properties:
      code: {type: [string, integer]}
      pins: {type: array, writeOnly: true, items: {type: string}}
      server: {$ref: '#/$defs/server'}
  server:
    type: object
    properties:
      port: {type: integer, maximum: 65535}
      pin: {type: string}
      share: {anyOf: [{type: number}, {type: string, pattern: '%$'}]}
      fallback: {$ref: '#/$defs/server'}

oneOf: [{$ref: '#/$defs/ping'}, {$ref: '#/$defs/request'}]
$defs:
  request: {oneOf: [{$ref: '#/$defs/fetch'}, {$ref: '#/$defs/store'}]}
  level: {enum: [low, high]}
  ping:
    type: object
    required: [method, id, retries, validate]
    properties:
      method: {const: ping}
      id: {type: string}
      retries: {type: integer}
      validate: {type: boolean}
      level: {$ref: '#/$defs/level'}
      tags: {type: array, items: {type: string}}
      cause: {$ref: '#'}
      size: {type: string}
  fetch:
    type: object
    required: [method, id, retries, validate, tags]
    properties:
      method: {const: files/fetch}
      id: {type: string}
      retries: {type: integer}
      validate: {type: boolean}
      level: {$ref: '#/$defs/level'}
      tags: {type: array, items: {type: string}}
      cause: {$ref: '#'}
      size: {type: integer}
  store:
    type: object
    required: [method, id, retries, validate]
    properties:
      method: {enum: [files/put, files/patch]}
      id: {type: string}
      retries: {type: integer}
      validate: {type: boolean}
      level: {$ref: '#/$defs/level'}
      tags: {type: [array, 'null'], items: {type: string}}
      cause: {$ref: '#'}
  shape:
    type: object
    properties: {name: {type: string}}
    oneOf:
      - {required: [sort, side], properties: {sort: {const: square}, side: {type: integer}}}
      - {required: [sort, side], properties: {sort: {const: hexagon}, side: {type: integer}}}

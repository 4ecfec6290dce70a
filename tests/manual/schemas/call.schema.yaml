title: Call
oneOf: [{$ref: '#/$defs/ping'}, {$ref: '#/$defs/fetch'}]
$defs:
  ping:
    type: object
    required: [method, id]
    properties: {method: {const: ping}, id: {type: string}}
  fetch:
    type: object
    required: [method, id]
    properties: {method: {const: files/fetch}, id: {type: string}, path: {type: string}}

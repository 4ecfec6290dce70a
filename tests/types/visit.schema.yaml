type: object
required: [photos, weight]
properties:
  host: {type: [string, 'null'], format: ipv4}
  peer: {type: [string, boolean], format: ipv4}
  photos: {type: array, items: {type: string, format: byte}}
  weight: {type: number, minimum: 0}
  size: {type: [number, string]}
  serial: {type: string, format: int64}
  level: {type: number, enum: [1, 2]}
  guest: {$ref: '#/$defs/guest'}
$defs:
  guest: {type: object, required: [name], properties: {name: {type: string}, age: {type: integer}}}

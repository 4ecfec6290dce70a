$defs:
  transfer: {type: object, required: [from, to], properties: {from: {type: string}, to: {type: string}}}
  line: {type: object, required: [sku, count], properties: {sku: {type: string}, count: {type: integer}}}
  lines: {type: array, items: {$ref: '#/$defs/line'}}
  stock: {type: object, additionalProperties: {$ref: '#/$defs/line'}}
  name: {type: string}
  age: {type: integer, minimum: 0, maximum: 150}
  colour: {enum: [red, green]}
  model: {anyOf: [{enum: [small, large]}, {type: string}]}
  addresses:
    type: object
    properties:
      home: &address
        type: object
        properties:
          name: {$ref: '#/$defs/name'}
          street: {type: string}
          city: {type: string}
          code: {type: string}
          floors: {type: array, items: {type: integer, minimum: 1}}
      work: *address

$defs:
  size:
    oneOf: [{$ref: '#/$defs/small'}, {$ref: '#/$defs/large'}]
  small: {type: object, required: [n], properties: {n: {type: integer, maximum: 9}}}
  large: {type: object, required: [n], properties: {n: {type: integer, not: {maximum: 9}}}}
  mode:
    oneOf: [{enum: [auto]}, {type: string, pattern: '^x-'}]
  loose:
    oneOf:
      - {title: Pair, type: array, items: {type: string}, maxItems: 2}
      - {title: Rest, minItems: 3}
  list:
    oneOf:
      - {title: Short, type: array, items: {type: integer}, maxItems: 1}
      - {title: Long, type: array, items: {type: boolean}, minItems: 2}
  job:
    type: object
    properties: {id: {type: integer}}
    oneOf:
      - {title: Now, required: [run], properties: {run: {type: integer, maximum: 9}}}
      - {title: Later, required: [run], properties: {run: {type: integer, not: {maximum: 9}}}}
  tree:
    oneOf:
      - $ref: '#/$defs/size'
      - {title: Fork, type: array, items: {$ref: '#/$defs/tree'}}
  label:
    anyOf: [{$ref: '#/$defs/short'}, {$ref: '#/$defs/named'}]
  short: {type: object, required: [text], properties: {text: {type: string, maxLength: 3}}}
  named: {type: object, properties: {text: {type: string}, name: {type: string}}}
  form:
    type: object
    properties:
      mode: {$ref: '#/$defs/mode'}
      loose: {$ref: '#/$defs/loose'}
      lists: {type: array, items: {$ref: '#/$defs/list'}}

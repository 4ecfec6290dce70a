anyOf: [{$ref: '#/$defs/base'}, {$ref: '#/$defs/pending'}, {$ref: '#/$defs/tools'}, {type: object}, {type: string}]
$defs:
  base: {type: object, properties: {meta: {type: object}}}
  pending: {type: object, required: [state], properties: {state: {type: string}}}
  tools: {type: object, required: [state, tools], properties: {state: {type: string}, tools: {type: array}}}
  item: {anyOf: [{$ref: '#/$defs/call'}, {$ref: '#/$defs/question'}, {$ref: '#/$defs/answer'}]}
  call: {type: object, required: [type], properties: {type: {const: call}}}
  question: {type: object, required: [type], properties: {type: {const: message}, text: {type: string}}}
  answer: {type: object, required: [type], properties: {type: {const: message}, text: {type: string}, id: {type: string}}}
  outer: {anyOf: [{$ref: '#/$defs/either'}, {$ref: '#/$defs/both'}]}
  either: {anyOf: [{$ref: '#/$defs/left'}, {$ref: '#/$defs/right'}]}
  left: {type: object, required: [a], properties: {a: {type: integer}}}
  right: {type: object, required: [b], properties: {b: {type: integer}}}
  both: {type: object, required: [a, b], properties: {a: {type: integer}, b: {type: integer}}}

# The same two lists under each named rule, and under none.
type: object
properties:
  none: {$ref: "#/$defs/lists"}
  sorted:
    $ref: "#/$defs/lists"
    x-rules: [{id: sorted, sorted: {items: /rows, by: [/name], strict: true}}]
  unique:
    $ref: "#/$defs/lists"
    x-rules: [{id: unique, unique: {items: /rows, by: [/name]}}]
  references:
    $ref: "#/$defs/lists"
    x-rules: [{id: references, references: {from: /rows/*/parent, to: /rows/*/name, exact: true}}]
  equals:
    $ref: "#/$defs/lists"
    x-rules: [{id: equals, equals: {at: /rows, to: /copy}}]
  maxBytes:
    $ref: "#/$defs/lists"
    x-rules: [{id: max-bytes, maxBytes: {at: /rows/*/name, limit: 64}}]
additionalProperties: false
$defs:
  lists:
    type: object
    properties: {rows: {$ref: "#/$defs/rows"}, copy: {$ref: "#/$defs/rows"}}
  rows:
    type: array
    items: {type: object, properties: {name: {type: string}, parent: {type: string}}}

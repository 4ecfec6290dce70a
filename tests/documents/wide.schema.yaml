title: Wide
description: Each row takes over 16 kB as a struct, and three as `{},`.
type: object
properties:
  list: {type: array, items: {$ref: "#/$defs/row"}}
  map: {type: object, additionalProperties: {$ref: "#/$defs/row"}}
additionalProperties: {$ref: "#/$defs/row"}
$defs:
  row:
    type: object
    properties:
      cells: {type: string, x-rust-type: "crate::memory::Cells"}

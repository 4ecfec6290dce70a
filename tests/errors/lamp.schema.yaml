title: Lamp
type: object
properties:
  watts: {type: integer, maximum: 100}
  heat: {type: number, x-rust-type: f64}
  name:
    type: string
    x-rules: [{id: short-name, expr: "size(self) > 1", severity: warning}]
x-context: {type: object, properties: {fuse: {type: integer, maximum: 16}}}

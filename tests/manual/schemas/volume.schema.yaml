title: Volume
type: object
required: [zone]
properties:
  zone:
    type: string
    x-rules: [{id: zone-fixed, expr: self == oldSelf, message: is immutable}]

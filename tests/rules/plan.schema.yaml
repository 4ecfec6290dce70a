type: object
x-context:
  type: object
  properties:
    frozen: { type: boolean }
x-rules:
  - { id: frozen, expr: "!context.?frozen.orValue(false) || self == oldSelf" }
properties:
  zone:
    type: string
    x-rules:
      - id: immutable
        expr: self == oldSelf
        message: is immutable
        messageExpression: "'was ' + oldSelf + (self == 'broken' ? string(1 / 0) : '')"
  revision:
    type: integer
    x-rules:
      - { id: counts-up, expr: self == oldSelf.orValue(0) + 1 || oldSelf == optional.of(self), optionalOldSelf: true }
  quotas:
    type: object
    additionalProperties:
      type: integer
      x-rules: [{ id: quota-grows, expr: self >= oldSelf }]
  ports:
    type: array
    x-rules: [{ id: named-once, unique: { by: [/name] } }]
    items:
      type: object
      required: [name, number]
      properties:
        name: { type: string }
        number:
          type: integer
          x-rules: [{ id: port-grows, expr: self >= oldSelf }]

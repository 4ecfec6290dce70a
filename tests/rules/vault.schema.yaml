type: object
x-context:
  title: Known
  type: object
  properties:
    pins: { type: array, writeOnly: true, items: { type: integer } }
properties:
  phrase: { type: string, format: password }
  again: { type: string }
  keys: { type: array, writeOnly: true, items: { type: string } }
  tokens: { type: object, writeOnly: true, additionalProperties: { type: string } }
  pin: { type: integer, writeOnly: true }
  users:
    type: array
    items: { type: object, properties: { token: { type: string, format: password } } }
  owner: { $ref: '#/$defs/owner' }
$defs:
  owner: { type: object, properties: { code: { type: string, format: password } } }
x-rules:
  - { id: owner, function: has_code, at: /owner }
  - { id: sorted, sorted: { items: /keys } }
  - { id: unique, unique: { items: /keys } }
  - { id: unique-by, unique: { items: /users, by: [/token] } }
  - { id: unique-values, unique: { items: /tokens } }
  - { id: equals, equals: { at: /again, to: /phrase } }
  - { id: equals-back, equals: { at: /phrase, to: /again } }
  - { id: references, references: { from: /phrase, to: /keys/*, exact: true } }
  - { id: bytes, maxBytes: { at: /phrase, limit: 1 } }
  - { id: converts, expr: "!has(self.phrase) || int(self.phrase) > 0" }
  - { id: in-context, references: { from: /pin, toContext: /pins/*, exact: true } }

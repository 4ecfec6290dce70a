type: object
required: [name, limits, ids, known, groups]
x-context:
  title: Catalogue
  type: object
  required: [skus]
  properties:
    skus: { type: array, items: { type: integer } }
properties:
  name: { type: string }
  limits: { type: object, required: [top], properties: { top: { type: integer } } }
  groups: { type: object, additionalProperties: { type: array, items: { type: integer } } }
  known: { type: array, items: { type: integer } }
  ids:
    type: array
    items:
      type: integer
      x-rules:
        - { id: listed, function: noted, withContext: true }
        - { id: referred, references: { from: "", toContext: /skus/* } }
        - { id: each-in-context, expr: "self in context.skus.map(sku, sku + 0) && context.skus[self] < size(context.skus)" }
        - { id: each-in-loop, expr: "[self, 0].all(x, x in context.skus && context.skus.all(sku, sku >= 0))" }
x-rules:
  - { id: fields, expr: "self.ids.all(x, x <= self.limits.top && x <= size(self.name))" }
  - { id: among, expr: "self.ids.all(x, x in self.known && self.known[x] == x && self.known.indexOf(x) == x)" }
  - { id: keys, expr: "self.ids.all(x, 'k' + string(x) in self.limits) && self.limits.all(k, self.limits[k] >= 0)" }
  - { id: computed, expr: "self.ids.all(x, x + 1 in self.known.map(k, k + 1))" }
  - { id: nested, expr: "self.ids.all(x, x in self.groups[x % 2 == 0 ? 'even' : 'odd'])" }
  - { id: sets, expr: "sets.equivalent(self.ids, self.known) && self.ids.distinct() == self.ids" }
  - { id: in-context, expr: "self.ids.all(x, x in context.skus)" }

title: Costly
type: object
properties:
  pairs:
    type: array
    items: {type: string}
    x-rules: [{id: pairs, expr: 'self.all(a, self.exists_one(b, a == b))'}]
  parts:
    type: array
    items: {type: string}
    x-rules: [{id: parts, expr: 'self.all(a, !self[0].endsWith(a + "?"))'}]
  copies:
    type: array
    items: {type: string}
    x-rules: [{id: copies, expr: 'self.map(a, self[0] + a).size() > 0'}]
  echo:
    type: string
    x-rules: [{id: echo, expr: 'self.replace("a", self).size() > 0'}]
  doubled:
    type: integer
    x-rules:
      - id: doubled
        expr: >-
          lists.range(self).map(a, lists.range(self)).map(b, b.map(c, b)).flatten(2).size() > 0

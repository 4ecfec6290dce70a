apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: routes.example.com }
spec:
  group: example.com
  names: { kind: Route, plural: routes }
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            fixed:
              type: object
              x-kubernetes-validations: [{ rule: self == oldSelf, message: fixed }]
              properties:
                tags: { type: array, x-kubernetes-list-type: set, items: { type: string } }
                steps: { type: array, items: { type: string } }
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [number]
                  items:
                    type: object
                    required: [number]
                    properties:
                      number: { type: integer }
                      protocol: { type: string, default: TCP }
                      timeout: { type: string, format: duration }
            nulls:
              type: object
              x-kubernetes-validations:
                - rule: "has(self.note) == self.?note.hasValue() && [self].all(x, !has(x.note) || x.note != 'no')"
                  message: nulls
              properties:
                note: { type: string, nullable: true, x-kubernetes-validations: [{ rule: size(self) > 0, message: note }] }
            formats:
              type: object
              x-kubernetes-validations:
                - rule: self.day + self.spans.sum() == self.at && self.spans.all(s, s < duration('2h')) && self.data == b'hi'
                  message: formats
              properties:
                day: { type: string, format: date }
                at: { type: string, format: date-time }
                data: { type: string, format: byte }
                spans: { type: array, items: { type: string, format: duration } }
            sizes:
              type: object
              x-kubernetes-validations:
                - rule: self.low + self.low == self.high
                  messageExpression: "string(self.low) + ' of ' + string(1e6)"
                  fieldPath: ".labels['a.b/c']"
              properties:
                low: { x-kubernetes-int-or-string: true }
                high: { x-kubernetes-int-or-string: true }
                labels: { type: object, additionalProperties: { type: string } }
            merged:
              type: object
              x-kubernetes-validations:
                - rule: "false"
                  messageExpression: >-
                    '%s %s'.format([self.tags + self.steps, (self.lists[0] + self.lists[1]).map(x, x.weight)])
              properties:
                tags: { type: array, x-kubernetes-list-type: set, items: { type: string } }
                steps: { type: array, items: { type: string } }
                lists:
                  type: array
                  items:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name]
                    items: { type: object, required: [name], properties: { name: { type: string }, weight: { type: integer } } }
            sides:
              type: object
              x-kubernetes-validations: [{ rule: self.tags == self.steps && self.steps != self.tags }]
              properties:
                tags: { type: array, x-kubernetes-list-type: set, items: { type: string } }
                steps: { type: array, items: { type: string } }
            shown:
              type: object
              x-kubernetes-validations:
                - rule: "false"
                  messageExpression: "'%s %.2f %e'.format([self.at + duration('1h'), self.ratio, self.ratio])"
              properties:
                at: { type: string, format: date-time }
                ratio: { type: number }

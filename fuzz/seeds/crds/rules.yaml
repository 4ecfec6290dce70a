apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: a.io
  names: {kind: A, plural: as}
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        x-kubernetes-validations:
        - {rule: "self.l + oldSelf.l == self.l && self.t + self.d > timestamp(0)", fieldPath: ".m['k']"}
        - {rule: "self.?m.k.orValue('').find('a+') != string(self.i)", messageExpression: "'%s'.format([self.b])"}
        - {rule: "!oldSelf.hasValue() || self.l.all(x, quantity(x.k).sign() > 0)", optionalOldSelf: true, message: m}
        properties:
          t: {type: string, format: date-time}
          d: {type: string, format: duration, default: 1h}
          b: {type: string, format: byte, nullable: true}
          i: {x-kubernetes-int-or-string: true}
          m: {type: object, additionalProperties: {type: string}}
          l:
            type: array
            x-kubernetes-list-type: map
            x-kubernetes-list-map-keys: [k]
            items: {type: object, properties: {k: {type: string}}}

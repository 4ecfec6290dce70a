kind: List
items:
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  spec:
    group: a.io
    names: {kind: B, plural: bs}
    scope: Cluster
    versions:
    - {name: v1, served: true, schema: {openAPIV3Schema: {x-kubernetes-preserve-unknown-fields: true}}}
    - name: v2
      storage: true
      schema:
        openAPIV3Schema:
          required: [o]
          properties:
            metadata: {properties: {name: {pattern: '^\pL'}}}
            e: {type: object, x-kubernetes-embedded-resource: true}
            s: {type: array, x-kubernetes-list-type: set, items: {type: integer, minimum: 0}}
            o:
              nullable: true
              default: {}
              properties: {a: {enum: [x, y], default: x}}
              oneOf: [{required: [a]}, {not: {required: [b]}}]
---
kind: Namespace

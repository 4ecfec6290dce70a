---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: cats.example.com}
spec:
  group: example.com
  names: {kind: Cat, plural: cats}
  scope: Cluster
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {lives: {type: integer, maximum: 9}}}
            metadata: {type: object, properties: {name: {type: string, pattern: "^cat-"}}}
            kind: {type: string, description: What it is.}
---
# An empty document
---
apiVersion: v1
kind: List
items:
  - apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: dogs.example.com}
    spec:
      group: example.com
      names: {kind: Dog, plural: dogs}
      scope: Cluster
      versions:
        - {name: v1, served: true, schema: {openAPIV3Schema: {x-kubernetes-preserve-unknown-fields: true}}}
        - {name: v2, served: true, schema: {openAPIV3Schema: {type: object, required: [spec], properties: {spec: {type: object}}}}}

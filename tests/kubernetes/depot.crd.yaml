apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: depots.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {kind: Depot, plural: depots}
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: array
              items:
                type: object
                properties:
                  shelves:
                    type: array
                    items: {type: array, items: {type: integer}}
                    default: [&row [0, 0, 0, 0, 0, 0, 0, 0, 0, 0], *row, *row, *row, *row, *row, *row, *row, *row]

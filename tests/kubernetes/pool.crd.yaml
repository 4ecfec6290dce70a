apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: pools.example.com}
spec:
  group: example.com
  names: {kind: Pool, plural: pools}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: false
      schema:
        openAPIV3Schema:
          type: object
          properties: {spec: {type: object, properties: {replicas: {type: integer}}}}
    - name: v1alpha1
      served: false
      storage: false
      schema: {openAPIV3Schema: {type: object}}
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          x-kubernetes-validations:
            - {rule: "self.metadata.name != 'reserved' && self.kind == 'Pool'", message: is reserved}
          properties:
            spec:
              type: object
              required: [mode]
              x-kubernetes-validations:
                - {rule: "self.mode != 'Fixed' || has(self.size)", fieldPath: .size}
                - {rule: "self.limits.low <= self.limits.high"}
              properties:
                mode: {type: string, enum: [Fixed, Elastic], default: Elastic}
                size:
                  x-kubernetes-int-or-string: true
                  anyOf: [{type: integer}, {type: string}]
                  pattern: '^\d+%$'
                count: {type: integer, format: int32, minimum: 0, exclusiveMinimum: true}
                total: {type: integer}
                ratio: {type: number, format: float}
                note: {type: string, nullable: true, minLength: 2}
                level: {type: string, nullable: true, enum: [low]}
                drain: {type: string, format: duration}
                site: {type: string, format: url}
                zone: {type: string, maxLength: 63, x-kubernetes-validations: [{rule: self == oldSelf}]}
                limits:
                  type: object
                  default: {high: 10}
                  properties: {low: {type: integer, default: 1}, high: {type: integer, default: 5}}
                tags: {type: array, items: {type: string}, x-kubernetes-list-type: set}
                ports:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [number, protocol]
                  items:
                    type: object
                    required: [number]
                    properties: {number: {type: integer}, protocol: {type: string, default: TCP}}
                quotas:
                  type: object
                  additionalProperties:
                    type: object
                    minProperties: 1
                    properties: {hard: {type: boolean, default: true}, key: {type: string, format: password}}
                address:
                  type: object
                  properties: {type: {type: string, default: IP}, value: {type: string}}
                  oneOf:
                    - {required: [type], properties: {type: {enum: [IP]}, value: {format: ipv4}}}
                    - {properties: {type: {not: {enum: [IP]}}}}
                anything: {x-kubernetes-preserve-unknown-fields: true}
                kept:
                  type: array
                  x-kubernetes-preserve-unknown-fields: true
                  items: {type: object, properties: {known: {type: object}}}
                loose: {type: object, additionalProperties: true}
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    required: [lastTransitionTime, message, reason, status, type]
                    properties:
                      lastTransitionTime: {type: string, format: date-time}
                      message: {type: string}
                      observedGeneration: {type: integer, format: int64}
                      reason: {type: string}
                      status: {type: string, enum: ["True", "False", Unknown]}
                      type: {type: string}

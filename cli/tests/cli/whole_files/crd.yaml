# Uses every field of a CustomResourceDefinition. Each text that is only for people starts with "Prose".
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: docks.example.com
  labels: {team: harbour}
  annotations: {example.com/built-by: one}
spec:
  group: example.com
  names: {kind: Dock, plural: docks, singular: dock, listKind: DockList, shortNames: [dk], categories: [harbour]}
  scope: Namespaced
  preserveUnknownFields: false
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {caBundle: Y2E=, url: 'https://example.com', service: {namespace: harbour, name: convert, path: /convert, port: 443}}
  versions:
    - name: v1alpha1
      served: false
      storage: false
      schema: {openAPIV3Schema: {type: object, maxProperties: 7}}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Prose
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, properties: {depth: {type: integer, maximum: 40}}}
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: Berths, type: integer, format: int32, priority: 1, jsonPath: .spec.berths, description: Prose}]
      selectableFields: [{jsonPath: .spec.tide}]
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.berths, statusReplicasPath: .status.berths, labelSelectorPath: .status.selector}
      schema:
        openAPIV3Schema:
          type: object
          title: Prose
          description: Prose
          externalDocs: {url: Prose}
          properties:
            spec:
              type: object
              required: [berths]
              x-kubernetes-validations:
                - {rule: self.berths != 13, message: Prose}
                - {rule: '!oldSelf.hasValue() || self.berths >= oldSelf.value().berths', optionalOldSelf: true}
              properties:
                berths: {type: integer, minimum: 1, exclusiveMinimum: true, example: Prose}
                depth: {type: integer, maximum: 40}
                fee: {type: number, maximum: 90, exclusiveMaximum: true, multipleOf: 3}
                tide: {type: string, enum: [high, low], default: high}
                code: {type: string, minLength: 2, maxLength: 8, pattern: '^[a-z]+$', nullable: true}
                opened: {type: string, format: date-time}
                port: {x-kubernetes-int-or-string: true}
                notes: {type: object, x-kubernetes-preserve-unknown-fields: true}
                template: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                signs: {type: object, x-kubernetes-map-type: atomic, minProperties: 1, maxProperties: 5, additionalProperties: {type: string}}
                cranes:
                  type: array
                  minItems: 1
                  maxItems: 6
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}}}
                water:
                  type: object
                  properties: {hot: {type: string}, cold: {type: string}, salt: {type: integer}}
                  oneOf: [{required: [hot]}, {required: [cold]}]
                  anyOf: [{properties: {salt: {maximum: 3}}}, {properties: {salt: {minimum: 30}}}]
                  allOf: [{properties: {hot: {maxLength: 12}}}]
                  not: {required: [cold, salt]}
            status: {type: object, properties: {berths: {type: integer}, selector: {type: string}}}

apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.com
spec:
  group: example.com
  names: {kind: Backup, plural: backups}
  scope: Namespaced
  versions:
    - name: v1
      served: true
      storage: true
      subresources: {status: {}}
      schema:
        openAPIV3Schema:
          description: Copies one volume to other places, at an interval.
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [volume]
              x-kubernetes-validations:
                - rule: self.tier != 'Cold' || self.every >= duration('24h')
                  fieldPath: .every
                  message: cold storage takes at most one copy a day
                - rule: has(self.keyName) || !has(oldSelf.keyName)
                  message: encryption cannot be turned off
              properties:
                volume:
                  type: string
                  maxLength: 63
                  x-kubernetes-validations:
                    - {rule: self == oldSelf, message: is immutable}
                every: {type: string, format: duration, default: 24h}
                tier:
                  type: string
                  enum: [Hot, Cold]
                  default: Hot
                  x-kubernetes-validations:
                    - {rule: "self == 'Cold' || oldSelf != 'Cold'", message: cold copies stay cold}
                keyName: {type: string, maxLength: 63}
                exclude: {type: array, items: {type: string, pattern: ^/}}
                days:
                  type: array
                  x-kubernetes-list-type: set
                  items: {type: integer, minimum: 1, maximum: 7}
                retention:
                  description: Which copies are kept. Keeping none needs a reason.
                  type: object
                  oneOf: [{required: [weeks]}, {required: [count]}]
                  anyOf: [{properties: {count: {minimum: 1}}}, {required: [reason]}]
                  allOf: [{properties: {weeks: {maximum: 52}}}]
                  properties:
                    weeks: {type: integer}
                    count: {type: integer}
                    reason: {type: string}
                    isLocked: {type: boolean}
                prepare:
                  description: A container that runs before each copy.
                  type: object
                  required: [name]
                  properties:
                    name: {type: string}
                    image: {type: string}
                    args: {type: array, items: {type: string}}
                targets:
                  type: array
                  maxItems: 8
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items:
                    type: object
                    required: [name]
                    properties:
                      name: {type: string, maxLength: 63}
                      copies:
                        type: integer
                        minimum: 1
                        default: 3
                        x-kubernetes-validations:
                          - {rule: self >= oldSelf, message: may only grow}
                          - rule: oldSelf.hasValue() || self <= 5
                            optionalOldSelf: true
                            message: a new target starts with at most five copies
            status:
              type: object
              properties:
                conditions:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [type]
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

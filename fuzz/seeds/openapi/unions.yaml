openapi: 3.0.3
components:
  schemas:
    U:
      nullable: true
      oneOf: [{$ref: "#/components/schemas/A"}, {$ref: "#/components/schemas/B"}, {type: string}]
      discriminator: {propertyName: t, mapping: {a: "#/components/schemas/A", b: B}}
    A: {required: [t], properties: {t: {enum: [a, c]}, u: {$ref: "#/components/schemas/U", nullable: true}}}
    B: {allOf: [{$ref: "#/components/schemas/P"}], additionalProperties: {type: integer, format: uint64}}
    P:
      discriminator: {propertyName: t}
      properties: {t: {type: string, default: P}, s: {type: string, format: password, writeOnly: true}}

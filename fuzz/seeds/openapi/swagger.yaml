swagger: "2.0"
paths:
  /pets/{id}:
    parameters: [{$ref: "#/parameters/tags"}]
    put:
      operationId: putPet
      parameters:
        - {name: pet, in: body, required: true, schema: {$ref: "#/definitions/Pet"}}
        - {name: n, in: query, type: integer, format: int8, minimum: 0, exclusiveMinimum: true}
      responses:
        200: {schema: {type: array, items: {$ref: "#/definitions/Cat"}}}
        default: {$ref: "#/responses/Fault"}
parameters:
  tags: {name: tags, in: query, type: array, items: {type: string}, collectionFormat: pipes}
responses:
  Fault: {schema: {type: file}}
definitions:
  Pet: {discriminator: kind, required: [kind, id], properties: {kind: {type: string}, id: {readOnly: true}}}
  Cat:
    x-ms-discriminator-value: cat
    allOf: [{$ref: "#/definitions/Pet"}, {properties: {age: {type: number, format: float, x-nullable: true}}}]

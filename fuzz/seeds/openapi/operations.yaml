openapi: 3.2.0
paths:
  /a/{b}:
    post:
      parameters:
        - {name: l, in: query, style: spaceDelimited, explode: false, schema: {type: array, items: {type: boolean}}}
        - {name: o, in: query, style: deepObject, required: true, schema: {properties: {x: {type: integer}}}}
        - $ref: "#/components/parameters/P"
      requestBody: {$ref: "#/components/requestBodies/R"}
      responses:
        2XX: {content: {application/jsonl: {itemSchema: {const: 1}}}}
        404: {content: {application/problem+json: {schema: {$id: "urn:a", $anchor: a, type: [object, "null"]}}}}
webhooks:
  ping: {post: {operationId: ping, requestBody: {content: {application/json: {schema: {maxItems: 2}}}}}}
components:
  parameters:
    P: {name: p, in: query, schema: {enum: [x, y]}}
  requestBodies:
    R: {content: {application/x-www-form-urlencoded: {schema: {properties: {n: {type: number}}}}}}
  schemas:
    D:
      anyOf: [{$ref: "#/components/schemas/E"}, {properties: {t: {const: f}}}]
      discriminator: {propertyName: t, defaultMapping: E}
    E: {x-rules: [{id: r, expr: "self.n > 0"}], properties: {n: {type: integer}}}

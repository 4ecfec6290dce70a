openapi: 3.1.0
info: {title: Styles, version: '1'}
x-done: &done {'204': {description: Done.}}
paths:
  /path-simple/{text}/{list}/{object}:
    get:
      operationId: path-simple
      responses: *done
      parameters:
        - {in: path, name: text, required: true, style: simple, explode: false, schema: {type: string}}
        - {in: path, name: list, required: true, style: simple, explode: false, schema: {type: array, items: {type: string}}}
        - {in: path, name: object, required: true, style: simple, explode: false, schema: {$ref: '#/components/schemas/Color'}}
  /path-simple-exploded/{text}/{list}/{object}:
    get:
      operationId: path-simple-exploded
      responses: *done
      parameters:
        - {in: path, name: text, required: true, style: simple, explode: true, schema: {type: string}}
        - {in: path, name: list, required: true, style: simple, explode: true, schema: {type: array, items: {type: string}}}
        - {in: path, name: object, required: true, style: simple, explode: true, schema: {$ref: '#/components/schemas/Color'}}
  /path-label/{text}/{list}/{object}:
    get:
      operationId: path-label
      responses: *done
      parameters:
        - {in: path, name: text, required: true, style: label, explode: false, schema: {type: string}}
        - {in: path, name: list, required: true, style: label, explode: false, schema: {type: array, items: {type: string}}}
        - {in: path, name: object, required: true, style: label, explode: false, schema: {$ref: '#/components/schemas/Color'}}
  /path-label-exploded/{text}/{list}/{object}:
    get:
      operationId: path-label-exploded
      responses: *done
      parameters:
        - {in: path, name: text, required: true, style: label, explode: true, schema: {type: string}}
        - {in: path, name: list, required: true, style: label, explode: true, schema: {type: array, items: {type: string}}}
        - {in: path, name: object, required: true, style: label, explode: true, schema: {$ref: '#/components/schemas/Color'}}
  /path-matrix/{text}/{list}/{object}:
    get:
      operationId: path-matrix
      responses: *done
      parameters:
        - {in: path, name: text, required: true, style: matrix, explode: false, schema: {type: string}}
        - {in: path, name: list, required: true, style: matrix, explode: false, schema: {type: array, items: {type: string}}}
        - {in: path, name: object, required: true, style: matrix, explode: false, schema: {$ref: '#/components/schemas/Color'}}
  /path-matrix-exploded/{text}/{list}/{object}:
    get:
      operationId: path-matrix-exploded
      responses: *done
      parameters:
        - {in: path, name: text, required: true, style: matrix, explode: true, schema: {type: string}}
        - {in: path, name: list, required: true, style: matrix, explode: true, schema: {type: array, items: {type: string}}}
        - {in: path, name: object, required: true, style: matrix, explode: true, schema: {$ref: '#/components/schemas/Color'}}
  /query-form:
    get:
      operationId: query-form
      responses: *done
      parameters:
        - {in: query, name: text, required: true, style: form, explode: false, schema: {type: string}}
        - {in: query, name: list, required: true, style: form, explode: false, schema: {type: array, items: {type: string}}}
        - {in: query, name: object, required: true, style: form, explode: false, schema: {$ref: '#/components/schemas/Color'}}
  /query-form-exploded:
    get:
      operationId: query-form-exploded
      responses: *done
      parameters:
        - {in: query, name: text, required: true, style: form, explode: true, schema: {type: string}}
        - {in: query, name: list, required: true, style: form, explode: true, schema: {type: array, items: {type: string}}}
        - {in: query, name: object, required: true, style: form, explode: true, schema: {$ref: '#/components/schemas/Color'}}
  /query-spaceDelimited:
    get:
      operationId: query-spaceDelimited
      responses: *done
      parameters:
        - {in: query, name: list, required: true, style: spaceDelimited, explode: false, schema: {type: array, items: {type: string}}}
        - {in: query, name: object, required: true, style: spaceDelimited, explode: false, schema: {$ref: '#/components/schemas/Color'}}
  /query-pipeDelimited:
    get:
      operationId: query-pipeDelimited
      responses: *done
      parameters:
        - {in: query, name: list, required: true, style: pipeDelimited, explode: false, schema: {type: array, items: {type: string}}}
        - {in: query, name: object, required: true, style: pipeDelimited, explode: false, schema: {$ref: '#/components/schemas/Color'}}
  /query-deepObject-exploded:
    get:
      operationId: query-deepObject-exploded
      responses: *done
      parameters:
        - {in: query, name: object, required: true, style: deepObject, explode: true, schema: {$ref: '#/components/schemas/Color'}}
  /header-simple:
    get:
      operationId: header-simple
      responses: *done
      parameters:
        - {in: header, name: text, required: true, style: simple, explode: false, schema: {type: string}}
        - {in: header, name: list, required: true, style: simple, explode: false, schema: {type: array, items: {type: string}}}
        - {in: header, name: object, required: true, style: simple, explode: false, schema: {$ref: '#/components/schemas/Color'}}
  /header-simple-exploded:
    get:
      operationId: header-simple-exploded
      responses: *done
      parameters:
        - {in: header, name: text, required: true, style: simple, explode: true, schema: {type: string}}
        - {in: header, name: list, required: true, style: simple, explode: true, schema: {type: array, items: {type: string}}}
        - {in: header, name: object, required: true, style: simple, explode: true, schema: {$ref: '#/components/schemas/Color'}}
  /cookie-form:
    get:
      operationId: cookie-form
      responses: *done
      parameters:
        - {in: cookie, name: text, required: true, style: form, explode: false, schema: {type: string}}
        - {in: cookie, name: list, required: true, style: form, explode: false, schema: {type: array, items: {type: string}}}
        - {in: cookie, name: object, required: true, style: form, explode: false, schema: {$ref: '#/components/schemas/Color'}}
  /cookie-form-exploded:
    get:
      operationId: cookie-form-exploded
      responses: *done
      parameters:
        - {in: cookie, name: text, required: true, style: form, explode: true, schema: {type: string}}
        - {in: cookie, name: list, required: true, style: form, explode: true, schema: {type: array, items: {type: string}}}
        - {in: cookie, name: object, required: true, style: form, explode: true, schema: {$ref: '#/components/schemas/Color'}}
  /content/{path}:
    get:
      operationId: content
      responses: *done
      parameters:
        - {in: path, name: path, required: true, content: &json {application/json: {schema: {$ref: '#/components/schemas/Color'}}}}
        - {in: query, name: query, content: *json}
        - {in: header, name: header, content: *json}
        - {in: cookie, name: cookie, content: *json}
  /verbatim:
    get:
      operationId: verbatim
      responses: *done
      parameters:
        - {in: query, name: url, allowReserved: true, schema: {type: string}}
        - {in: query, name: urls, allowReserved: true, explode: false, schema: {type: array, items: {type: string}}}
        - {in: cookie, name: token, required: true, content: {text/plain: {schema: {type: string}}}}
components:
  schemas:
    Color: {type: object, additionalProperties: false, required: [R, G], properties: {R: {type: integer}, G: {type: number}}}

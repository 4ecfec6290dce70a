openapi: 3.2.0
info: {title: Photos, version: '1'}
x-done: &done {'204': {description: Done.}}
paths:
  /photos:
    post:
      operationId: upload
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [image]
              properties:
                image: {type: string, format: binary, minLength: 1, maxLength: 6}
                stars: {type: integer, maximum: 5}
                more: {type: array, items: {contentMediaType: image/png}}
                tags: {type: array, items: {type: string}}
                place: {$ref: '#/components/schemas/Place'}
                route: {type: array, items: {$ref: '#/components/schemas/Place'}}
            encoding: {more: {contentType: image/png}, route: {contentType: application/geo+json}, place: {contentType: text/xml}}
      responses:
        '200': {description: A preview., content: {image/png: {schema: {type: string, format: binary}}, image/jpeg: {}}}
        default: {description: Why not., content: {text/plain: {schema: {type: string, maxLength: 5}}}}
    head:
      operationId: probe
      responses: {'200': {description: There are some., content: {application/json: {schema: {type: object}}}}}
    additionalOperations:
      COPY:
        operationId: copy
        parameters: [{in: querystring, name: all, content: {application/json: {schema: {$ref: '#/components/schemas/Place'}}}}]
  /login:
    post:
      operationId: login
      requestBody:
        required: true
        content:
          application/x-www-form-urlencoded:
            schema: {$ref: '#/components/schemas/Login'}
            encoding: {deep: {style: deepObject}, spread: {explode: true}, ids: {explode: false}}
      responses:
        '204': {description: In., headers: {Set-Cookie: {schema: {type: array, items: {type: string}}}}}
    put:
      operationId: register
      requestBody:
        content:
          application/xml: &login {schema: {$ref: '#/components/schemas/Login'}}
          application/x-www-form-urlencoded: *login
          application/json; charset=utf-8: *login
          application/vnd.other+json: {schema: {type: integer}}
      responses: *done
components:
  schemas:
    Place: {type: object, additionalProperties: false, properties: {x: {type: integer}, near: {type: array, items: {type: string}}}}
    Login:
      type: object
      required: [user]
      properties:
        user: {type: string}
        days: {type: integer}
        ids: {type: array, items: {type: integer}}
        plain: {$ref: '#/components/schemas/Place'}
        deep: {$ref: '#/components/schemas/Place'}
        spread: {$ref: '#/components/schemas/Place'}

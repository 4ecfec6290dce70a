openapi: 3.1.0
info: {title: Marina, version: '1'}
paths:
  /boats:
    get:
      operationId: listBoats
      parameters:
        - {in: query, name: hull, schema: {type: array, items: {$ref: '#/components/schemas/Hull'}}}
        - {in: query, name: limit, schema: {type: integer, minimum: 1, maximum: 50, default: 20}}
      responses:
        '200':
          description: The boats with one of the hulls, or all.
          content:
            application/json:
              schema:
                type: object
                required: [boats]
                properties:
                  boats: {type: array, items: {$ref: '#/components/schemas/Boat'}}
        '400': {description: The query is wrong.}
  /boats/{id}:
    patch:
      operationId: changeBoat
      parameters:
        - {in: path, name: id, required: true, schema: {type: integer, format: uint32}}
      requestBody:
        required: true
        content:
          application/merge-patch+json:
            schema:
              type: object
              additionalProperties: false
              properties:
                name: {$ref: '#/components/schemas/Name'}
                berth: {type: [integer, 'null'], minimum: 1, maximum: 200, description: Null frees the berth.}
      responses:
        '200':
          description: The boat after the change.
          content: {application/json: {schema: {$ref: '#/components/schemas/Boat'}}}
        '404': {description: There is no such boat.}
        '422':
          description: The change is wrong.
          content: {application/json: {schema: {$ref: '#/components/schemas/Problem'}}}
components:
  schemas:
    Boat:
      type: object
      additionalProperties: false
      required: [id, name, hull]
      properties:
        id: {type: integer, format: uint32}
        name: {$ref: '#/components/schemas/Name'}
        hull: {$ref: '#/components/schemas/Hull'}
        berth: {type: integer, minimum: 1, maximum: 200}
    Name: {type: string, minLength: 1, maxLength: 40}
    Hull: {type: string, enum: [wood, steel]}
    Problem:
      type: object
      required: [errors]
      properties:
        errors:
          type: array
          items:
            type: object
            additionalProperties: false
            required: [pointer, message]
            properties:
              pointer: {type: string, description: The place of the field in the request's body.}
              message: {type: string}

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
        4XX: {$ref: '#/components/responses/Refused'}
    post:
      operationId: addBoat
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/Boat'}}}
      responses:
        '201':
          description: The boat, with its id.
          headers:
            Location: {required: true, schema: {type: string}}
          content: {application/json: {schema: {$ref: '#/components/schemas/Boat'}}}
        4XX: {$ref: '#/components/responses/Refused'}
  /boats/{id}:
    patch:
      operationId: changeBoat
      parameters:
        - {in: path, name: id, required: true, schema: {type: integer, format: uint32, minimum: 1, maximum: 4294967295}}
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
        4XX: {$ref: '#/components/responses/Refused'}
components:
  responses:
    Refused:
      description: The request is not as it is described.
      content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}
  schemas:
    Boat:
      type: object
      additionalProperties: false
      required: [id, name, hull]
      properties:
        id: {type: integer, format: uint32, readOnly: true}
        name: {$ref: '#/components/schemas/Name'}
        hull: {$ref: '#/components/schemas/Hull'}
        berth: {type: integer, minimum: 1, maximum: 200}
        lockCode: {type: string, pattern: '^[0-9]{4}$', writeOnly: true}
    Name: {type: string, minLength: 1, maxLength: 40}
    Hull: {type: string, enum: [wood, steel]}
    Problem:
      type: object
      required: [title, status, violations]
      properties:
        title: {type: string}
        status: {type: integer}
        violations:
          type: array
          items:
            type: object
            required: [pointer, message]
            properties:
              pointer: {type: string, description: 'The place in the request, such as `/body/name`.'}
              message: {type: string}

openapi: 3.0.3
info: {title: Tickets, version: '1'}
paths:
  /projects/{project}/tickets:
    parameters: [{in: path, name: project, required: true, schema: {type: string, maxLength: 8, readOnly: true}}]
    get:
      operationId: listTickets
      parameters:
        - {in: query, name: limit, schema: {type: integer, maximum: 100}}
        - {in: query, name: page, allowEmptyValue: true, schema: {type: integer}}
      responses:
        '200':
          description: A page.
          headers: {X-Total: {required: true, schema: {type: integer}}}
          content: {application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Ticket'}}}}
        '404': {description: There is no such project.}
        4XX: {description: Refused., content: {application/problem+json: {schema: {$ref: '#/components/schemas/Problem'}}}}
    post:
      operationId: createTicket
      parameters: [{in: header, name: Retry-Key, required: true, schema: {type: string}}]
      requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}}
      responses:
        '201': {description: Made., content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}}
        '409': {description: It exists.}
      callbacks:
        closed:
          '{$request.body#/url}':
            post:
              operationId: ticketClosed
              requestBody: {required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Ticket'}}}}
              responses: {'204': {description: Noted.}}
  /logins/{token}:
    put:
      operationId: putLogin
      parameters:
        - {in: path, name: token, required: true, schema: &secret {type: string, format: password, maxLength: 6}}
        - {in: header, name: token, schema: *secret}
        - {in: cookie, name: session, schema: *secret}
        - {in: query, name: key, schema: *secret}
      requestBody: {content: {application/json: {schema: {$ref: '#/components/schemas/Login'}}}}
      responses:
        '200': {description: Kept., content: {application/json: {schema: {$ref: '#/components/schemas/Login'}}}}
        default: {description: Renewed., headers: {Status: {schema: *secret}}}
  /hosts/{address}:
    get:
      operationId: getHost
      parameters: [{in: path, name: address, required: true, schema: {type: string, format: ipv4}}]
      responses: {'204': {description: It is up.}}
components:
  schemas:
    Problem: {type: object, required: [title], properties: {title: {type: string}}}
    Ticket:
      type: object
      required: [id, title]
      properties: {id: {type: integer, readOnly: true}, title: {type: string, minLength: 1}, pin: {type: string, writeOnly: true}}
    Login:
      oneOf: [{$ref: '#/components/schemas/Basic'}, {$ref: '#/components/schemas/Key'}]
      discriminator: {propertyName: kind}
    Basic:
      allOf:
        - {type: object, required: [kind, value]}
        - properties:
            kind: {type: string}
            value: {type: string, writeOnly: true}
            backups: {type: object, additionalProperties: {$ref: '#/components/schemas/Login'}}
    Key: {type: object, required: [kind, value], properties: {kind: {type: string}, value: {type: string}}}

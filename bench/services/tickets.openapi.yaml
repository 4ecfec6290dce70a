openapi: 3.1.0
info: {title: Tickets, version: "1"}
paths:
  /projects/{project}/tickets:
    parameters:
      - $ref: "#/components/parameters/project"
    get:
      operationId: listTickets
      tags: [tickets]
      parameters:
        - {name: limit, in: query, required: true, schema: {type: integer, minimum: 1, maximum: 1000}}
        - {name: search, in: query, schema: {type: string, maxLength: 100}}
      responses:
        "200":
          description: The first tickets.
          content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}
    post:
      operationId: createTicket
      tags: [tickets]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Ticket"}}}
      responses:
        "201":
          description: The ticket with its id.
          content: {application/json: {schema: {$ref: "#/components/schemas/Ticket"}}}
    put:
      operationId: importTickets
      tags: [tickets]
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: "#/components/schemas/Page"}}}
      responses:
        "204": {description: They are imported.}
components:
  parameters:
    project: {name: project, in: path, required: true, schema: {type: string, pattern: "^[a-z][a-z0-9-]*$"}}
  schemas:
    Page:
      type: object
      required: [tickets]
      properties:
        tickets: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Ticket"}}
    Ticket:
      type: object
      required: [title, priority, reporter]
      properties:
        id: {type: integer, format: int64, readOnly: true}
        title: {type: string, minLength: 1, maxLength: 200}
        text: {type: string}
        priority: {type: string, enum: [low, normal, urgent]}
        labels: {type: array, uniqueItems: true, items: {type: string, maxLength: 40}}
        reporter: {$ref: "#/components/schemas/Person"}
        hours: {type: number, minimum: 0}
    Person:
      type: object
      required: [login]
      properties:
        login: {type: string, pattern: "^[a-z0-9_]+$"}
        staff: {type: boolean}

# Uses every field of OpenAPI 3.2. Each text that is only for people starts with "Prose".
openapi: 3.2.0
$self: https://example.com/ferries.yaml
jsonSchemaDialect: https://spec.openapis.org/oas/3.1/dialect/base
info:
  title: Prose title
  summary: Prose
  description: Prose
  termsOfService: Prose
  version: Prose 1
  contact: {name: Prose, url: Prose, email: Prose}
  license: {name: Prose, identifier: Prose, url: Prose}
externalDocs: {description: Prose, url: Prose}
tags: [{name: Prose, summary: Prose, description: Prose, parent: Prose, kind: Prose, externalDocs: {url: Prose}}]
x-owner: Prose
servers:
  - url: https://{region}.example.com/v1
    name: Prose
    description: Prose
    variables: {region: {default: north, enum: [north, south], description: Prose}}
security: [{key: []}]
paths:
  /trips:
    summary: Prose
    description: Prose
    parameters:
      - {in: header, name: X-Port, required: true, schema: {type: string}}
    get:
      operationId: listTrips
      tags: [Prose]
      summary: Prose
      description: Prose
      externalDocs: {url: Prose}
      deprecated: false
      parameters:
        - {in: query, name: days, style: form, explode: false, schema: {type: array, items: {type: integer}}}
        - {in: query, name: town, allowEmptyValue: true, allowReserved: true, deprecated: true, description: Prose, example: Prose, schema: {type: string}}
        - {in: query, name: near, content: {application/json: {schema: {type: object, properties: {x: {type: number}}}}}}
        - {in: cookie, name: seat, examples: {one: {$ref: '#/components/examples/Seat'}}, schema: {type: string}}
        - {in: header, name: Authorization, schema: {type: string}}
        - $ref: '#/components/parameters/Limit'
      responses:
        '200':
          summary: Prose
          description: Prose
          headers:
            X-Total: {required: true, description: Prose, style: simple, explode: false, schema: {type: integer, maximum: 900}}
            X-Next: {$ref: '#/components/headers/Next'}
          content:
            application/json: {schema: {type: array, items: {$ref: '#/components/schemas/Trip'}}, example: Prose}
            application/jsonl: {$ref: '#/components/mediaTypes/Trips'}
          links:
            first: {$ref: '#/components/links/First'}
        '404': {description: Prose, content: {application/json: {schema: {type: object}}}}
        5XX: {$ref: '#/components/responses/Fault'}
    post:
      security: [{oauth: [write]}, {basic: [], connect: []}]
      servers: [{url: 'https://write.example.com'}]
      requestBody: {$ref: '#/components/requestBodies/Booking'}
      callbacks:
        sailed: {$ref: '#/components/callbacks/Sailed'}
      responses:
        '201': {description: Prose}
        default: {description: Prose}
  /trips/{id}:
    servers: [{url: 'https://trips.example.com'}]
    parameters:
      - {in: path, name: id, required: true, style: label, schema: {type: string, maxLength: 20}}
    put:
      requestBody:
        content:
          multipart/form-data:
            schema: {type: object, properties: {photo: {type: string, contentMediaType: image/png}, crew: {type: array, items: {type: string}}}}
            encoding:
              photo: {contentType: image/png, headers: {X-Size: {schema: {type: integer}}}}
              crew: {style: pipeDelimited, explode: false, allowReserved: false}
          multipart/mixed:
            prefixEncoding: [{contentType: application/json}]
            itemEncoding: {contentType: image/jpeg, encoding: {inner: {contentType: text/csv}}}
      responses: {'204': {description: Prose}}
    query:
      parameters:
        - {in: querystring, name: Prose, required: true, content: {application/json: {schema: {type: object, maxProperties: 4}}}}
      responses: {2XX: {description: Prose, content: {application/xml: {schema: {$ref: '#/components/schemas/Ticket'}}}}}
    additionalOperations:
      COPY: {responses: {'303': {description: Prose}}}
  /health: {$ref: '#/components/pathItems/Health'}
webhooks:
  late:
    post:
      requestBody: {required: true, content: {application/json: {schema: {type: object, required: [minutes], properties: {minutes: {type: integer}}}}}}
      responses: {'200': {description: Prose}}
components:
  schemas:
    Trip:
      type: object
      title: Prose
      description: Prose
      $comment: Prose
      externalDocs: {url: Prose}
      required: [id, port]
      properties:
        id: {type: integer, format: int64, readOnly: true}
        port: {type: string, minLength: 2, pattern: '^[a-z]+$', examples: [Prose]}
        pin: {type: string, writeOnly: true}
        day: {type: string, format: date, deprecated: false}
        deck: {enum: [upper, lower], default: upper}
        fare: {type: number, minimum: 1, exclusiveMaximum: 500, multipleOf: 2}
        stops: {type: array, prefixItems: [{const: home}], contains: {type: string}, maxContains: 9, minItems: 2, uniqueItems: true}
        plan: {type: string, contentEncoding: base64, contentMediaType: application/json, contentSchema: {type: object}}
        craft: {$ref: '#/components/schemas/Craft'}
    Craft:
      oneOf: [{$ref: '#/components/schemas/Ferry'}, {$ref: '#/components/schemas/Barge'}]
      discriminator: {propertyName: sort, mapping: {ferry: '#/components/schemas/Ferry'}, defaultMapping: '#/components/schemas/Barge'}
    Ferry: {type: object, properties: {cars: {type: integer}}}
    Barge: {type: object, additionalProperties: {type: string}, propertyNames: {maxLength: 9}}
    Ticket:
      type: object
      xml: {name: ticket, namespace: 'urn:ferries', prefix: f}
      properties:
        code: {type: string, xml: {attribute: true}}
        legs: {type: array, items: {type: string, xml: {nodeType: text}}, xml: {wrapped: true}}
  parameters:
    Limit: {in: query, name: limit, schema: {type: integer, maximum: 50}}
    Spare: {in: query, name: spare, schema: {type: boolean}}
  headers:
    Next: {content: {text/plain: {schema: {type: string, maxLength: 70}}}}
  requestBodies:
    Booking: {description: Prose, required: true, content: {application/json: {schema: {$ref: '#/components/schemas/Trip'}}}}
  responses:
    Fault: {description: Prose, content: {text/*: {schema: {type: string}}}}
  mediaTypes:
    Trips: {itemSchema: {$ref: '#/components/schemas/Trip'}}
  examples:
    Seat: {summary: Prose, description: Prose, value: Prose, dataValue: Prose, serializedValue: Prose, externalValue: Prose}
  links:
    First:
      operationId: listTrips
      operationRef: '#/paths/~1trips/get'
      description: Prose
      parameters: {title: $response.body#/0/port}
      requestBody: $request.body
      server: {url: 'https://links.example.com'}
  callbacks:
    Sailed:
      '{$request.query.hook}':
        post:
          security: [{mutual: []}]
          requestBody: {content: {text/plain: {schema: {type: string, maxLength: 30}}}}
          responses: {'202': {description: Prose}}
  pathItems:
    Health: {head: {security: [], responses: {'200': {description: Prose}}}}
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Key, description: Prose, deprecated: false}
    basic: {type: http, scheme: bearer, bearerFormat: Prose}
    connect: {type: openIdConnect, openIdConnectUrl: 'https://id.example.com'}
    mutual: {type: mutualTLS}
    oauth:
      type: oauth2
      oauth2MetadataUrl: https://id.example.com/metadata
      flows:
        implicit: {authorizationUrl: 'https://id.example.com/ask', scopes: {read: Prose}}
        password: {tokenUrl: 'https://id.example.com/password', scopes: {read: Prose}}
        clientCredentials: {tokenUrl: 'https://id.example.com/client', refreshUrl: 'https://id.example.com/again', scopes: {write: Prose}}
        authorizationCode: {authorizationUrl: 'https://id.example.com/code', tokenUrl: 'https://id.example.com/token', scopes: {write: Prose}}
        deviceAuthorization: {deviceAuthorizationUrl: 'https://id.example.com/device', tokenUrl: 'https://id.example.com/token', scopes: {write: Prose}}

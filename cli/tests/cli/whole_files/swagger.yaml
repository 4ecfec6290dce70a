# Uses the fields that only Swagger 2.0 has. Each text that is only for people starts with "Prose".
swagger: '2.0'
info: {title: Prose, version: Prose}
host: example.com
basePath: /v1
schemes: [https, wss]
consumes: [application/json]
produces: [application/json]
security: [{key: []}, {oauth: [read]}]
securityDefinitions:
  key: {type: apiKey, in: query, name: key}
  oauth: {type: oauth2, flow: accessCode, authorizationUrl: 'https://id.example.com/ask', tokenUrl: 'https://id.example.com/token', scopes: {read: Prose}}
parameters:
  Days: {in: query, name: days, type: array, collectionFormat: pipes, items: {type: array, collectionFormat: ssv, items: {type: integer}}}
responses:
  Trip: {description: Prose, schema: {$ref: '#/definitions/Trip'}, headers: {X-Age: {type: integer, maximum: 9}}, examples: {application/json: Prose}}
paths:
  /trips:
    post:
      parameters: [{$ref: '#/parameters/Days'}, {in: body, name: Prose, required: true, schema: {$ref: '#/definitions/Trip'}}]
      responses: {'200': {$ref: '#/responses/Trip'}}
    put:
      schemes: [http]
      consumes: [multipart/form-data]
      produces: [image/png]
      parameters:
        - {in: formData, name: photo, type: file, required: true}
        - {in: formData, name: crew, type: array, items: {type: string}, collectionFormat: multi, allowEmptyValue: true}
      responses: {'200': {description: Prose, schema: {type: file}}}
definitions:
  Trip: {type: object, properties: {port: {type: string, x-nullable: true}}}

# The ways in which the descriptions of chat services tell their variants apart.
openapi: 3.1.0
info: {title: Chat, version: '1'}
components:
  schemas:
    Completion:
      required: [object, choices]
      properties:
        object: {type: string, enum: [chat.completion]}
        choices:
          items:
            required: [index, finish_reason, message]
            properties:
              index: {type: integer, format: int32}
              finish_reason: {type: string, enum: [stop, tool_calls]}
              message:
                required: [content]
                properties:
                  content: {anyOf: [{type: string}, {type: 'null'}]}
                  tool_calls: {items: {$ref: '#/components/schemas/Item'}}
    Chunk:
      required: [choices]
      properties:
        choices:
          items:
            required: [delta, finish_reason]
            properties:
              delta: {properties: {content: {type: string, nullable: true}}}
              finish_reason: {type: string, enum: [stop, tool_calls], nullable: true}
              logprob: {type: number, format: double}
    Response:
      allOf:
        - properties: {model: {anyOf: [{type: string}, {type: string, enum: [small, large]}]}}
        - required: [output]
          properties: {output: {items: {$ref: '#/components/schemas/Item'}}}
    Item:
      anyOf:
        - $ref: '#/components/schemas/InputMessage'
        - $ref: '#/components/schemas/OutputMessage'
        - $ref: '#/components/schemas/ToolCall'
      discriminator: {propertyName: type}
    InputMessage:
      required: [type, content]
      properties: {type: {enum: [message]}, content: {type: string}}
    OutputMessage:
      required: [type, id, content]
      properties: {type: {enum: [message]}, id: {type: string}, content: {type: string}}
    ToolCall:
      required: [type, name]
      properties: {type: {enum: [function_call]}, name: {type: string}}
paths:
  /responses:
    get:
      operationId: listResponses
      parameters:
        - {in: query, name: ids, explode: false, schema: {type: array, items: {type: string}}}
        - {in: query, name: created, style: deepObject, schema: {properties: {after: {type: integer}}}}
      responses: {'204': {description: None.}}

openapi: 3.0.3
info: {title: Alerts, version: '1'}
paths: {}
components:
  schemas:
    Chat: {type: object, required: [via, room], properties: {via: {type: string}, room: {type: string}}}
    Hook: {type: object, properties: {via: {type: string}, url: {type: string}}}
    Mail: {type: object, properties: {to: {type: string}}}
    Call: {type: object, required: [via], properties: {via: {type: string}}}
    Target:
      oneOf:
        - $ref: '#/components/schemas/Chat'
        - $ref: '#/components/schemas/Hook'
        - $ref: '#/components/schemas/Mail'
        - $ref: '#/components/schemas/Call'
      discriminator:
        propertyName: via
        mapping: {chat: Chat, hook: Hook, phone: Call, video: Call}
    NewTarget: {allOf: [{$ref: '#/components/schemas/Target'}]}
    OwnedTarget:
      allOf:
        - $ref: '#/components/schemas/Target'
        - {required: [owner], properties: {owner: {type: string}}}

    Auth:
      required: [kind]
      properties: {kind: {type: string, enum: [Auth, Basic, Guest]}, options: {$ref: '#/components/schemas/Options'}}
      discriminator: {propertyName: kind}
    Options: {properties: {realm: {type: string}}}
    Basic:
      allOf:
        - $ref: '#/components/schemas/Auth'
        - properties:
            password: {type: string, format: password}
            options: {properties: {pin: {type: string, writeOnly: true}}}
    Guest: {allOf: [{$ref: '#/components/schemas/Auth'}]}

    Pet:
      required: [type]
      properties: {type: {type: string}}
      oneOf: [{$ref: '#/components/schemas/Cat'}, {$ref: '#/components/schemas/Dog'}]
      discriminator: {propertyName: type}
    Cat: {allOf: [{$ref: '#/components/schemas/Pet'}, {properties: {lives: {type: integer}}}]}
    Dog: {allOf: [{$ref: '#/components/schemas/Pet'}]}
    Kitten: {allOf: [{$ref: '#/components/schemas/Cat'}, {properties: {weeks: {type: integer}}}]}
    NewPet: {allOf: [{$ref: '#/components/schemas/Pet'}]}

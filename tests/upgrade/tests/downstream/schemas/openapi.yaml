openapi: 3.1.0
info: {title: Library, version: "1"}
paths:
  /books:
    get:
      responses:
        200:
          description: Every book.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
components:
  schemas:
    Book:
      type: object
      required: [title, copy]
      properties:
        title: &text {type: string, minLength: 1}
        subtitle: *text
        sequel: {$ref: "#/components/schemas/Book"}
        copy:
          oneOf:
            - $ref: "#/components/schemas/Printed"
            - $ref: "#/components/schemas/Audio"
          discriminator: {propertyName: medium}
      example: {title: Emma}
    Printed:
      type: object
      required: [medium, pages]
      properties:
        medium: {const: printed}
        pages: {type: integer, format: int32, minimum: 1}
    Audio:
      type: object
      required: [medium]
      properties:
        medium: {const: audio}
        reader: {type: [string, "null"]}

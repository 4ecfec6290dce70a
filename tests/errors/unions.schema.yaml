$defs:
  source:
    type: object
    unevaluatedProperties: false
    oneOf:
      - {required: [cvc], properties: {object: {const: card}, name: {type: string}, cvc: {type: string, maxLength: 4}}}
      - {required: [bank], properties: {object: {const: bank}, name: {type: string}, bank: {type: string}}}
  step:
    type: object
    required: [id]
    properties: {id: {type: string}, uses: {type: string}, run: {type: string}}
    dependentRequired: {shell: [run]}
    propertyNames: {maxLength: 6}
    oneOf: [{required: [uses]}, {required: [run]}, {required: [image, tag]}]
  contact:
    type: object
    anyOf:
      - {required: [mail], properties: {mail: {type: string}}}
      - {required: [phone], properties: {phone: {type: string}}}

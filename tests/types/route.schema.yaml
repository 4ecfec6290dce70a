type: object
required: [before, after]
properties:
  before:
    type: object
    required: [filters]
    properties:
      filters: {type: array, items: {description: Runs first., type: object, properties: {key: {type: string, maxLength: 3}}}}
  after:
    type: object
    required: [filters]
    properties:
      filters: {type: array, items: {description: Runs last., type: object, properties: {key: {type: string, maxLength: 3}}}}
  weight: {$ref: '#/$defs/weight'}
  fallback: {$ref: '#/$defs/spare'}
  nothing: {$ref: '#/$defs/empty'}
$defs:
  weight: {type: integer, minimum: 0, maximum: 100}
  spare: {$ref: '#/$defs/weight'}
  empty: {type: object, additionalProperties: false}
  # Formatting puts a comma after a name that has a line to itself.
  anEnumWithANameThatIsLongEnoughToGetALineOfItsOwnInTheCallOfAMacro: {enum: [a, b]}
  wide: {oneOf: [{type: integer}, {$ref: '#/$defs/anEnumWithANameThatIsLongEnoughToGetALineOfItsOwnInTheCallOfAMacro'}]}

type: object
properties:
  user: {type: string}
  phrase: {type: string, format: password}
  pin: {type: integer, writeOnly: true}
  codes: {type: array, items: {type: string, format: password}}
  vault: {type: object, additionalProperties: {type: string, writeOnly: true}}
  key: {$ref: '#/$defs/key'}
  home: {$ref: '#/$defs/place'}
  hideout: {$ref: '#/$defs/place', writeOnly: true}
  safe: {$ref: '#/$defs/place', properties: {city: {writeOnly: true}}}
  pair: {type: array, prefixItems: [{type: integer}, {type: string, format: password}], items: false}
  either: {anyOf: [{type: integer}, {type: string, format: password}]}
  named: {$ref: '#/$defs/named'}
  mood: {enum: [s3cret-a, s3cret-b], writeOnly: true}
  proof:
    type: object
    properties: {by: {type: string}}
    oneOf:
      - {required: [token], properties: {token: {type: string, format: password}}}
      - {required: [badge], properties: {badge: {type: integer}}}
patternProperties:
  '^x-': {writeOnly: true}
$defs:
  key: {type: string, format: password, minLength: 2}
  named: {anyOf: [{type: integer}, {type: string, format: password}]}
  place: {type: object, properties: {city: {type: string}}}

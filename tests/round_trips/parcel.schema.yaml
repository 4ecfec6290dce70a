title: Parcel
type: object
required: [weight]
properties:
  weight: {type: integer, minimum: 1, maximum: 30}
  label: {type: string, maxLength: 8}
$defs:
  note: {type: [string, 'null'], maxLength: 3}

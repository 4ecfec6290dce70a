title: Bill
type: object
properties:
  amount: {type: number}
  count: {type: integer}
  share: {type: number, maximum: 100}
  cents: {type: number, multipleOf: 0.01}

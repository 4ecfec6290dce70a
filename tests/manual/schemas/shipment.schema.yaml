title: Shipment
type: object
required: [order]
properties:
  order: {$ref: ../../../examples/shop/schemas/order.schema.json}

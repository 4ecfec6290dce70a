openapi: 3.1.0
info: {title: Routes, version: '1'}
x-id: &id [{in: path, name: id, required: true, schema: {type: string}}]
x-name: &name [{in: path, name: name, required: true, schema: {type: string}}]
x-said: &said {'200': {description: Who answers., content: {text/plain: {}}}}
paths:
  /jobs/{id}: {get: {operationId: job, parameters: *id, responses: *said}}
  /jobs/{id}.json: {get: {operationId: jobJson, parameters: *id, responses: *said}}
  /jobs/{name}:cancel: {post: {operationId: cancel, parameters: *name, responses: *said}}
  /jobs/mine: {get: {operationId: mine, responses: *said}}
  /jobs/mine?beta=true: {get: {operationId: mineBeta, responses: *said}}
  /:all: {get: {operationId: all, responses: *said}}
  /unserved: {delete: {operationId: unserved, responses: *said}}

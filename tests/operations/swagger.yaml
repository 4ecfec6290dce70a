swagger: '2.0'
info: {title: Old, version: '1'}
paths:
  /files/{ids}:
    post:
      operationId: store
      produces: [application/pdf]
      parameters:
        - {in: path, name: ids, required: true, type: array, collectionFormat: pipes, items: {type: integer}}
        - {in: header, name: X-Mode, type: string, enum: [fast, safe]}
        - {in: query, name: tags, type: array, collectionFormat: tsv, items: {type: string}}
        - {in: formData, name: sizes, type: array, items: {type: integer}}
        - {in: formData, name: file, required: true, type: file}
      responses: {'200': {description: A receipt., schema: {type: file}, headers: {X-Left: {type: integer}}}}

title: Job
type: object
properties: {wait: {type: integer}, budget: {type: integer}}
x-rules: [{id: fits, expr: '!has(self.wait) || (has(self.budget) || self.wait > 0) && self.wait <= self.budget'}]

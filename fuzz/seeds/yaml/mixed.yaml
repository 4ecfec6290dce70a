%YAML 1.2
---
a: [1, x, true] # a comment
b: 3
c:
  - 1
  - 'it''s'
  - []
d: &d {g: 0o7}
e: 2.5
? f
: ab: +2
h: {t: b, v: {t: a, v: 1.0}}
i: "ab\u00e9"
j: [!!int 1]
k: >-
  folded
  text
...

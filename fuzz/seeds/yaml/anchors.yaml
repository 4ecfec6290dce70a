base: &b {n: 19.90, big: 0x1F}
list:
  - <<: *b
  - !!str 1
  - |
    text

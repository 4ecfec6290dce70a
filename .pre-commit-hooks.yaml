# Hooks for https://pre-commit.com. They run the `schemabind` on your PATH; see docs/ci.md.
- id: schemabind-check
  name: schemabind check
  description: Check that the committed output is what the schemas give.
  entry: schemabind check
  language: system
  pass_filenames: false
  # A deleted file is in no list of changed files, and may break a reference.
  always_run: true
- id: schemabind-diff
  name: schemabind diff
  description: Refuse a commit whose edits to a schema break documents.
  entry: schemabind diff
  args: [--against, HEAD]
  language: system
  pass_filenames: false
  always_run: true
- id: schemabind-documents
  name: schemabind validate
  description: Check the data files that `documents` names in schemabind.toml.
  entry: schemabind validate
  language: system
  pass_filenames: false
  # An edit to a schema can break a file that has not changed.
  always_run: true
- id: schemabind-validate
  name: schemabind validate
  description: Check data files against the schema that `args` names.
  entry: schemabind validate --allow-empty
  language: system
  # This is no `files`, because the user's own `files` would replace it.
  exclude: (?i)^(?!.*\.(json|jsonc|jsonl|ndjson|ya?ml|toml)$)
  # The command uses all cores by itself.
  require_serial: true

# A tag such as v0.3.0 publishes the crates, the wheels and the archives. See CONTRIBUTING.md.
# A run by hand only builds and tries them.
name: release
on:
  push:
    tags: ['v[0-9]*']
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - {runner: ubuntu-latest, target: x86_64-unknown-linux-gnu}
          - {runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-gnu}
          - {runner: macos-15-intel, target: x86_64-apple-darwin}
          - {runner: macos-latest, target: aarch64-apple-darwin}
          - {runner: windows-latest, target: x86_64-pc-windows-msvc}
    runs-on: ${{ matrix.runner }}
    env:
      # With this, `init` depends on the published crates, and not on this checkout.
      SCHEMABIND_PUBLISHED: '1'
    steps:
      # The licences of each crate are links.
      - run: git config --global core.symlinks true
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: '2_28'
          docker-options: --env SCHEMABIND_PUBLISHED
          args: --release --manifest-path cli/Cargo.toml --out wheel
      - name: Try the wheel
        run: |
          pip install wheel/*.whl
          schemabind check
          schemabind sample examples/shop/schemas/order.schema.json > samples.jsonl
          schemabind validate examples/shop/schemas/order.schema.json samples.jsonl
          # An edit that breaks documents must be seen through git.
          perl -pi -e 's/"shipped"/"sent"/' examples/shop/schemas/order.schema.json
          schemabind diff examples/shop/schemas/order.schema.json --against HEAD || code=$?
          test "${code:-0}" = 1
      - run: cp -R wheel dist && .ci/archive dist ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist

  crates:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    environment: release
    steps:
      - uses: actions/checkout@v4
      - name: Compare the manifest with the tag and the repository
        run: |
          cargo metadata --no-deps --format-version 1 |
            jq --exit-status '.packages[] | select(.name == "schemabind-cli")
              | "v" + .version == env.GITHUB_REF_NAME and .repository == env.GITHUB_SERVER_URL + "/" + env.GITHUB_REPOSITORY'
      - run: cargo test --workspace --locked
      - run: cargo publish --workspace --locked
        env:
          CARGO_REGISTRY_TOKEN: ${{ secrets.CARGO_REGISTRY_TOKEN }}

  # These come after the crates, since their `init` depends on those.
  command:
    needs: crates
    runs-on: ubuntu-latest
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: |
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --notes 'See CHANGELOG.md.' dist/*.tar.gz
          rm dist/*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
      - uses: pypa/gh-action-pypi-publish@release/v1

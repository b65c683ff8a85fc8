name: Test and bundle

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Test, check, bundle and try the bundle
        if: runner.os == 'Linux'
        run: .ci/run
      - name: Test, bundle and try the bundle
        if: runner.os != 'Linux'
        run: |
          pip install uv
          uv run pytest
          uv run --group bundle python -m resources.bundle
          uv run python tests/bundle/smoke.py dist/fourfold/fourfold
      - uses: actions/upload-artifact@v4
        with:
          name: fourfold-${{ runner.os }}
          path: dist/fourfold-*

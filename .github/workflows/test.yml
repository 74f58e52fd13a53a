name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    # On Windows this is Git's, which brings the sh, grep and sed that some tests call.
    shell: bash

jobs:
  test:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: Linux, os: ubuntu-latest }
          - { name: macOS, os: macos-latest }
          - { name: Windows, os: windows-latest }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          # The oldest that the product runs on.
          node-version: 20
          cache: npm
      # The tests install their toolchains from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: npm ci
      - run: npm run lint
        if: runner.os == 'Linux'
      - run: xvfb-run --auto-servernum npm test
        if: runner.os == 'Linux'
      - run: npm test
        if: runner.os != 'Linux'

name: Test and publish the demos

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      # The set-up scripts take Emscripten, Bun, Redis and the linters from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: ~/.cache/carom
          key: toolchain-${{ runner.os }}-${{ hashFiles('scripts/lib/*.mjs') }}
      - run: bash .ci/run
      - run: npm run test:git-install
      - run: npm run site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  # From nothing but what the runner has: Emscripten comes from emsdk. The tests are those that need only Node.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-15, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm run build
      - run: npx vitest run web/boxes web/discs web/match web/loop
      - if: runner.os == 'macOS'
        run: node scripts/native.mjs

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4

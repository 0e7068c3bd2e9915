name: Build and test
on: [push, pull_request]
permissions:
  contents: read
defaults:
  run:
    shell: bash
jobs:
  # Debian 12 has the tools that the project is developed with, and its C library is old enough for
  # exported games to run on most systems.
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git make
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$PWD"
      - run: make test
      - run: make dist windows-tests
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: build/dist
      - uses: actions/upload-artifact@v7
        with:
          name: windows-tests
          path: |
            build/windows/dusk8.exe
            build/windows/test/*.exe

  windows:
    needs: linux
    runs-on: windows-latest
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: windows-tests
          path: build/windows
      - run: for program in build/windows/test/*.exe; do "$program"; done
      - run: build/windows/dusk8.exe test carts/8bomb carts/mushroom carts/examples test/api
      - run: tools/build/check_hashes.sh build/windows/dusk8.exe

  macos:
    runs-on: macos-latest
    steps:
      - uses: actions/checkout@v6
      - run: brew install make coreutils bash xxhash giflib jansson pkgconf sdl2 cmocka
      - run: make test
      - run: make test-determinism VARIANTS=

  action:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: ./tools/action
        with:
          path: carts/examples

  release:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [linux, windows, macos, action]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: dist
          path: dist
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --notes ""
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber

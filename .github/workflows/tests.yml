name: tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # In Debian 12, because each version of clang-format and of the compilers finds other things to say.
  linux:
    name: make ${{ matrix.target }}
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        target: [test, lint]
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - run: make ${{ matrix.target }}

  macos:
    name: the core with Apple Clang
    runs-on: macos-15
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
      - run: brew install cmocka
      - run: cmake -B build -DCAROM_TEST_ONE_UNIT=ON -DCAROM_APP=OFF -DCAROM_BENCH=OFF
      - run: cmake --build build --parallel 3 --target core_tests
      - run: ctest --test-dir build -L core --output-on-failure --no-tests=error

  windows:
    name: the core with MSVC
    runs-on: windows-2022
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: vcpkg install cmocka:x64-windows
      - run: >-
          cmake -B build -DCAROM_TEST_ONE_UNIT=ON -DCAROM_APP=OFF -DCAROM_BENCH=OFF
          --toolchain "$env:VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
      - run: cmake --build build --config Release --parallel --target core_tests
      - run: ctest --test-dir build -C Release -L core --output-on-failure --no-tests=error

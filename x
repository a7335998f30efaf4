#!/usr/bin/env bash
# Builds, runs and tests Inlay, installing what each command needs. `./x` lists the commands.
set -euo pipefail
ROOT=$(cd "$(dirname "$0")" && pwd)
cd "$ROOT"
. scripts/toolchain.sh
. scripts/test-needs.sh

usage() {
  cat <<'TEXT'
./x run [--port N]        serve the playground on loopback
./x dsh                   start DeepSeek Harness with the plugin and a scripted model
./x open-webui            start Open WebUI with the wheel and a scripted model
./x test [files]          run the native, unit and Chromium tests, or the named files
./x test-slow             run the tests in slow/ directories: other engines, the corpus, dsh, installs
./x check                 formatting, lints, types and generated files
./x build                 write dist/
./x element               write only dist/element/ and dist/host/
./x package               write all of dist/ but the playground
./x generate              rewrite generated/ from the Rust definitions
./x release               commit the built package to the dist branch
./x test-git              install main into dsh from a git URL, building it there
./x bench [names]         measure speed against the baselines
./x sheets                draw contact sheets of the corpus into .scratch/
./x fuzz <target> [s]     run a fuzz target: decoder, normaliser, streams or tables

PROFILE=debug ./x …       build quickly, with no LTO and no wasm-opt
TEXT
}

# These two crates run only in a browser, and leaving them out saves compiling Leptos again.
NATIVE="--workspace --exclude inlay-client --exclude inlay-playground"

# The arguments are those of scripts/build.ts.
build() {
  need $BUILD_TOOLS
  node scripts/build.ts "$@"
}

run_tests() {
  prepare_tests "$@"
  node tests/run.ts "$@"
}

case "${1:-}" in
  run) build playground; exec node scripts/serve.ts "${@:2}" ;;
  element) build "${@:2}" ;;
  package) build tarball mcpb ;;
  build) need $BUILD_TOOLS python; build playground tarball mcpb wheel ;;
  generate) need rust cc; cargo run --quiet --package inlay-generate ;;
  check)
    build
    cargo fmt --all --check
    cargo clippy --quiet $NATIVE --all-targets -- -D warnings
    node scripts/clippy.ts
    biome ci --error-on-warnings
    tsc
    need python
    "$INLAY_PYTHON" -m ruff format --check --quiet --no-cache
    "$INLAY_PYTHON" -m ruff check --quiet --no-cache
    "$INLAY_PYTHON" -m mypy --config-file python/pyproject.toml --cache-dir target/mypy python/inlay_widget
    cargo run --quiet --package inlay-generate -- --check
    ;;
  test)
    if [ $# -gt 1 ]; then
      run_tests "${@:2}"
    else
      files=$(find tests -name '*.test.ts' -not -path '*/slow/*')
      prepare_tests $files
      cargo test --quiet $NATIVE --exclude inlay-fuzz
      node tests/run.ts $files
    fi
    ;;
  test-slow) run_tests $(find tests -name '*.test.ts' -path '*/slow/*') ;;
  test-git) need $BUILD_TOOLS dsh; node --test tests/dsh/git-main.ts ;;
  dsh) need $BUILD_TOOLS dsh; build tarball; exec node tests/dsh/try.ts ;;
  open-webui) need $BUILD_TOOLS python open_webui; build wheel; exec node tests/open-webui/try.ts ;;
  release) build package; node scripts/release.ts ;;
  bench) need $BUILD_TOOLS chromium dsh copilotkit python; build tarball wheel; node bench/run.ts "${@:2}" ;;
  sheets) need $BUILD_TOOLS chromium; build; node bench/sheets.ts ;;
  fuzz)
    need rust cc fuzz
    # The crates forbid unsafe code, so no sanitizer is needed, and so no nightly compiler.
    cargo fuzz run --sanitizer none --features link "$2" -- -max_total_time="${3:-600}" -dict=fuzz/tokens.dict
    ;;
  *) usage && [ -z "${1:-}" ] ;;
esac

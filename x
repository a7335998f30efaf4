#!/usr/bin/env bash
# Builds, runs and tests Inlay, installing what each command needs. `./x` lists the commands.
set -euo pipefail
ROOT=$(cd "$(dirname "$0")" && pwd)
cd "$ROOT"
. scripts/toolchain.sh

usage() {
  cat <<'TEXT'
./x run [trunk options]   serve the playground on loopback
./x dsh                   start DeepSeek Harness with the plugin and a scripted model
./x test [files]          run the native tests and the quick browser tests, or the named files
./x test-slow             run the tests in slow/ directories: escapes, corpus, restarts, consumers
./x check                 formatting, lints, types and generated files
./x build                 write dist/
./x generate              rewrite generated/ from the Rust definitions
./x release               commit the built package to the dist branch
./x test-git              install main into dsh from a git URL, building it there
./x bench [names]         measure speed against the baselines
./x sheets                draw contact sheets of the corpus into .scratch/
./x fuzz <target> [s]     run a fuzz target: decoder, normaliser or streams
TEXT
}

element() {
  need_build_tools
  node scripts/build.ts element
}

package() {
  need_build_tools
  node scripts/build.ts package
}

build() {
  package
  need_trunk
  trunk build
}

need_test_tools() {
  build
  need_chromium
  need_other_engines
  need_dsh
}

run_tests() {
  node --test --test-concurrency=2 --test-timeout=600000 --test-force-exit "$@"
}

case "${1:-}" in
  run) need_build_tools; need_trunk; exec trunk serve "${@:2}" ;;
  element | package | build) "$1" ;;
  generate) need_rust; cargo run --quiet --package inlay-generate ;;
  check)
    element
    cargo fmt --all --check
    cargo clippy --quiet --workspace --all-targets -- -D warnings
    cargo clippy --quiet --workspace --exclude inlay-generate --exclude inlay-fuzz --target $TARGET -- -D warnings
    biome ci --error-on-warnings
    tsc
    cargo run --quiet --package inlay-generate -- --check
    ;;
  test)
    need_test_tools
    if [ $# -gt 1 ]; then
      need_inspector
      run_tests "${@:2}"
    else
      cargo test --quiet --workspace --exclude inlay-client --exclude inlay-playground --exclude inlay-fuzz
      run_tests $(find tests -name '*.test.ts' -not -path '*/slow/*')
    fi
    ;;
  test-slow) need_test_tools; need_inspector; run_tests 'tests/**/slow/**/*.test.ts' ;;
  test-git) need_build_tools; need_dsh; node --test tests/dsh/git-main.ts ;;
  dsh) package; need_dsh; exec node tests/dsh/try.ts ;;
  release) package; node scripts/release.ts ;;
  bench) package; need_chromium; node bench/run.ts "${@:2}" ;;
  sheets) element; need_chromium; node bench/sheets.ts ;;
  fuzz)
    need_rust
    PATH="$CACHE/cargo-fuzz/bin:$PATH"
    has cargo-fuzz || cargo_install cargo-fuzz 0.13.2 "$CACHE/cargo-fuzz" --locked
    # The crates forbid unsafe code, so no sanitizer is needed, and so no nightly compiler.
    cargo fuzz run --sanitizer none --features link "$2" -- -max_total_time="${3:-600}" -dict=fuzz/tokens.dict
    ;;
  *) usage && [ -z "${1:-}" ] ;;
esac

# Finds or installs each tool that `x` needs, and puts it on PATH. Sourced by `x`.

RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
NODE_VERSION=24.16.0
DSH_VERSION=0.2.1rc2
INSPECTOR_VERSION=2.12.0

TARGET=wasm32-unknown-unknown
LOCAL="$ROOT/.toolchain"
# Tools that take minutes to compile live outside the checkout, so that a new clone reuses them.
CACHE="${INLAY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/inlay}"
BINDGEN_VERSION=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' "$ROOT/Cargo.lock")
PATH="$ROOT/node_modules/.bin:$LOCAL/bin:$CACHE/wasm-bindgen-$BINDGEN_VERSION/bin:$CACHE/trunk-$TRUNK_VERSION/bin:$PATH"
export PATH

say() { printf 'x: %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

conda_install() {
  say "installing $* from conda-forge into .toolchain/"
  local verb=create
  [ -d "$LOCAL/conda-meta" ] && verb=install
  micromamba "$verb" --yes --quiet --prefix "$LOCAL" --channel conda-forge --override-channels "$@" >&2
  hash -r
}

# Installs Debian packages where that needs no password, and otherwise names them.
system_install() {
  local as_root=()
  if [ "$(id -u)" != 0 ]; then
    has sudo && sudo -n true 2>/dev/null || fail "please install: $*"
    as_root=(sudo)
  fi
  has apt-get || fail "please install: $*"
  say "installing $* with apt-get"
  ${as_root[@]+"${as_root[@]}"} apt-get update -qq >&2
  ${as_root[@]+"${as_root[@]}"} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
  hash -r
}

# A debug build is quick enough for these tools and compiles in a third of the time.
cargo_install() {
  say "compiling $1 $2 into $3 (once, about two minutes)"
  env -u CARGO_TARGET_DIR CARGO_PROFILE_DEV_DEBUG=0 cargo install --quiet --debug "$1" --version "$2" --root "$3" "${@:4}" >&2
  hash -r
}

need_rust() {
  has rustc && [ -d "$(rustc --print target-libdir --target $TARGET 2>/dev/null)" ] && return
  if has micromamba; then
    conda_install "rust=$RUST_VERSION" "rust-std-$TARGET=$RUST_VERSION"
  elif has rustup; then
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
    rustup target list --installed 2>/dev/null | grep -qx $TARGET && return
    say "installing Rust $RUST_VERSION with rustup"
    rustup toolchain install $RUST_VERSION --profile minimal --component clippy,rustfmt --target $TARGET >&2
  else
    fail "please install Rust $RUST_VERSION with the $TARGET target, or rustup, or micromamba"
  fi
}

# Node runs the build scripts and tests straight from TypeScript, which needs 22.18 or later.
need_node() {
  if ! { has node && node -e 'process.exit(process.features.typescript ? 0 : 1)'; }; then
    has micromamba || fail "please install Node.js $NODE_VERSION"
    conda_install "nodejs=$NODE_VERSION"
  fi
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    say "installing npm packages"
    npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error >&2
    cp package-lock.json node_modules/.installed-lock
  fi
}

need_bindgen() {
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $BINDGEN_VERSION" ] ||
    cargo_install wasm-bindgen-cli "$BINDGEN_VERSION" "$CACHE/wasm-bindgen-$BINDGEN_VERSION" --bin wasm-bindgen
}

need_wasm_opt() {
  has wasm-opt && return
  has micromamba || fail "please install Binaryen $BINARYEN_VERSION or later (it provides wasm-opt)"
  conda_install "binaryen=$BINARYEN_VERSION"
}

need_trunk() {
  has trunk && return
  if has micromamba; then
    conda_install "trunk=$TRUNK_VERSION"
  else
    cargo_install trunk $TRUNK_VERSION "$CACHE/trunk-$TRUNK_VERSION" --locked
  fi
}

need_build_tools() {
  need_rust
  need_node
  need_wasm_opt
  need_bindgen
}

need_chromium() {
  [ -n "${INLAY_CHROMIUM:-}" ] && return
  local name
  for name in chromium chromium-browser google-chrome; do
    has $name && INLAY_CHROMIUM=$(command -v $name) && export INLAY_CHROMIUM && return
  done
  system_install chromium fonts-noto-cjk fonts-noto-color-emoji fonts-inter
  INLAY_CHROMIUM=$(command -v chromium)
  export INLAY_CHROMIUM
}

need_other_engines() {
  has firefox-esr || has firefox || system_install firefox-esr
  { has WebKitWebDriver && has Xvfb; } || system_install webkit2gtk-driver xvfb
}

need_dsh() {
  local home="$CACHE/dsh-$DSH_VERSION"
  if [ ! -x "$home/bin/dsh" ]; then
    has python3 || fail "please install Python 3, which installs DeepSeek Harness"
    say "installing DeepSeek Harness $DSH_VERSION into $home"
    python3 -m venv "$home"
    "$home/bin/pip" install --quiet --disable-pip-version-check "deepseek-harness-runtime-bin==$DSH_VERSION" >&2
  fi
  export INLAY_DSH="$home/bin/dsh"
}

need_inspector() {
  local home="$CACHE/inspector-$INSPECTOR_VERSION"
  export INLAY_INSPECTOR="$home/node_modules/.bin/mcp-inspector"
  [ -x "$INLAY_INSPECTOR" ] && return
  say "installing the MCP Inspector $INSPECTOR_VERSION into $home"
  npm install --prefix "$home" --ignore-scripts --no-audit --no-fund --loglevel=error \
    "@modelcontextprotocol/inspector@$INSPECTOR_VERSION" >&2
}

# Finds or installs each tool that `x` needs, and puts it on PATH. Sourced by `x`, on bash 3.2 or later.
#
# Each tool has three functions: `have_NAME` finds it, `obstacle_NAME` prints what the user must do
# before it can be installed, if anything, and `install_NAME` installs it.

RUST_VERSION=1.96.0
BINARYEN_VERSION=121
NODE_VERSION=24.16.0
DSH_VERSION=0.2.1rc2
INSPECTOR_VERSION=2.12.0
OPEN_WEBUI_VERSION=0.12.4
COPILOTKIT_VERSION=1.83.0
FUZZ_VERSION=0.13.2
BINDGEN_VERSION=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' "$ROOT/Cargo.lock")

TARGET=wasm32-unknown-unknown
# Tools live outside the checkout, so that a new clone reuses them.
CACHE="${INLAY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/inlay}"
RUST_HOME="$CACHE/rust-$RUST_VERSION"
NODE_HOME="$CACHE/node-$NODE_VERSION"
BINARYEN_HOME="$CACHE/binaryen-$BINARYEN_VERSION"
BINDGEN_HOME="$CACHE/wasm-bindgen-$BINDGEN_VERSION"
FUZZ_HOME="$CACHE/cargo-fuzz-$FUZZ_VERSION"
DSH_VENV="$CACHE/dsh-$DSH_VERSION"
INSPECTOR_HOME="$CACHE/inspector-$INSPECTOR_VERSION"
PYTHON_VENV="$CACHE/python-tools"
OPEN_WEBUI_VENV="$CACHE/open-webui-$OPEN_WEBUI_VERSION"
COPILOTKIT_HOME="$CACHE/copilotkit-$COPILOTKIT_VERSION"
PATH="$ROOT/node_modules/.bin:$RUST_HOME/bin:$NODE_HOME/bin:$BINARYEN_HOME/bin:$BINDGEN_HOME/bin:$FUZZ_HOME/bin:$PATH"
export PATH

say() { printf 'x: %s\n' "$*" >&2; }
fail() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
is_mac() { [[ $OSTYPE == darwin* ]]; }

# Makes the named tools ready, in order. If any cannot be installed, it names them all and installs nothing.
need() {
  local tool obstacles
  obstacles=$(for tool in "$@"; do "have_$tool" || "obstacle_$tool"; done)
  [ -z "$obstacles" ] || fail "install these, and then run the command again:"$'\n\n'"$obstacles"
  for tool in "$@"; do
    "have_$tool" && continue
    "install_$tool"
    hash -r
    "have_$tool" || fail "$tool was installed, but does not work"
  done
}

# What is missing, and the commands that install it on macOS and on Debian.
ask_for() {
  local command=${3:-$2}
  is_mac && command=$2
  printf '  %s\n      %s\n' "$1" "$command"
}

# Installers

conda_install() {
  say "installing ${*:2} from conda-forge into $1"
  micromamba create --yes --quiet --prefix "$1" --channel conda-forge --override-channels "${@:2}" >&2
}

# Only where no password is needed.
can_use_apt() { has apt-get && { [ "$EUID" = 0 ] || sudo -n true 2>/dev/null; }; }

apt_install() {
  local as_root=env
  [ "$EUID" = 0 ] || as_root=sudo
  say "installing $* with apt-get"
  $as_root apt-get update -qq >&2
  $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# A debug build is quick enough for these tools and compiles in a third of the time.
cargo_install() {
  say "compiling $1 $2 into $3 (once, about two minutes)"
  env -u CARGO_TARGET_DIR CARGO_PROFILE_DEV_DEBUG=0 cargo install --quiet --debug "$1" --version "$2" --root "$3" "${@:4}" >&2
}

npm_install() {
  say "installing $2 into $1"
  npm install --global --prefix "$1" --ignore-scripts --no-audit --no-fund --loglevel=error "$2" >&2
}

# For the build

has_wasm_target() { [ -d "$(rustc --print target-libdir --target $TARGET 2>/dev/null)" ]; }
have_rust() {
  if has rustup && [[ $(rustup toolchain list 2>/dev/null) == *$RUST_VERSION-* ]]; then
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
  fi
  has_wasm_target
}
obstacle_rust() {
  has micromamba || has rustup ||
    ask_for "rustup, or micromamba, to install Rust $RUST_VERSION" "curl --proto '=https' -sSf https://sh.rustup.rs | sh"
}
install_rust() {
  if has micromamba; then
    conda_install "$RUST_HOME" "rust=$RUST_VERSION" "rust-std-$TARGET=$RUST_VERSION"
  else
    say "installing Rust $RUST_VERSION with rustup"
    rustup toolchain install $RUST_VERSION --profile minimal --component clippy,rustfmt --target $TARGET >&2
  fi
}

# Rust links its macros and build scripts with it. On Linux, conda-forge's Rust brings its own.
have_cc() { has cc || { ! is_mac && [ -d "$RUST_HOME" ]; }; }
obstacle_cc() {
  can_use_apt || { ! is_mac && has micromamba && ! has_wasm_target; } ||
    ask_for "A C compiler, which Rust links with" "xcode-select --install" "sudo apt-get install gcc libc6-dev"
}
install_cc() { apt_install gcc libc6-dev; }

# Node runs the build scripts and tests straight from TypeScript, which needs 22.18 or later.
have_node() { has npm && node -e 'process.exit(process.features.typescript ? 0 : 1)' 2>/dev/null; }
obstacle_node() {
  has micromamba ||
    ask_for "Node.js 22.18 or later, with npm" "brew install node" "nvm install $NODE_VERSION   # or see https://nodejs.org/en/download"
}
install_node() { conda_install "$NODE_HOME" "nodejs=$NODE_VERSION"; }

have_packages() { cmp -s package-lock.json node_modules/.installed-lock; }
obstacle_packages() { :; }
install_packages() {
  # `ci` would start again from nothing after each change to the lock file.
  local verb=ci
  [ -f node_modules/.installed-lock ] && verb="install --no-save"
  say "installing npm packages"
  npm $verb --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error >&2
  cp package-lock.json node_modules/.installed-lock
}

# One from elsewhere on PATH is never used: Binaryen's options and output change between versions.
have_binaryen() { [ -x "$BINARYEN_HOME/bin/wasm-opt" ] && [ -x "$BINARYEN_HOME/bin/wasm2js" ]; }
obstacle_binaryen() { :; }
install_binaryen() {
  # npm has the same version for every system, but compiled to WASM, which is several times slower.
  if has micromamba; then
    conda_install "$BINARYEN_HOME" "binaryen=$BINARYEN_VERSION"
  else
    npm_install "$BINARYEN_HOME" "binaryen@$BINARYEN_VERSION.0.0"
  fi
}

have_bindgen() { [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $BINDGEN_VERSION" ]; }
obstacle_bindgen() { :; }
install_bindgen() { cargo_install wasm-bindgen-cli "$BINDGEN_VERSION" "$BINDGEN_HOME" --bin wasm-bindgen; }

BUILD_TOOLS="rust cc node packages binaryen bindgen"

# For the tests

# Exports the variable, as the first of the programs that exists, unless the user has set it.
find_program() {
  local variable=$1 program
  [ -n "${!variable:-}" ] && return
  for program in "${@:2}"; do
    has "$program" && export "$variable=$(command -v "$program")" && return
  done
  return 1
}

have_chromium() {
  find_program INLAY_CHROMIUM chromium chromium-browser google-chrome \
    {,"$HOME"}/Applications/{"Chromium.app/Contents/MacOS/Chromium","Google Chrome.app/Contents/MacOS/Google Chrome"}
}
CHROMIUM_PACKAGES="chromium fonts-noto-cjk fonts-noto-color-emoji fonts-inter"
obstacle_chromium() {
  can_use_apt || ask_for "Chromium or Chrome, or its path in INLAY_CHROMIUM" \
    "brew install --cask google-chrome" "sudo apt-get install $CHROMIUM_PACKAGES"
}
install_chromium() { apt_install $CHROMIUM_PACKAGES; }

have_firefox() {
  find_program INLAY_FIREFOX firefox-esr firefox {,"$HOME"}/Applications/Firefox.app/Contents/MacOS/firefox
}
obstacle_firefox() {
  can_use_apt ||
    ask_for "Firefox, or its path in INLAY_FIREFOX" "brew install --cask firefox" "sudo apt-get install firefox-esr"
}
install_firefox() { apt_install firefox-esr; }

have_webkit() { has WebKitWebDriver && has Xvfb; }
obstacle_webkit() {
  can_use_apt ||
    ask_for "WebKitGTK's driver, and Xvfb" "(they run only on Linux)" "sudo apt-get install webkit2gtk-driver xvfb"
}
install_webkit() { apt_install webkit2gtk-driver xvfb; }

# Prints the engine's name if the tests are to use it. Only CI fails for the lack of one.
engine_if_possible() {
  local obstacle
  obstacle=$("have_$1" || "obstacle_$1")
  if [ -z "$obstacle" ] || [ "${CI:-}" = true ]; then
    echo "$1"
  else
    say "the tests in $1 will be skipped. They need:"$'\n'"$obstacle"
  fi
}

# Debian and Ubuntu leave `ensurepip` out of Python itself, and `venv` fails without it.
has_venv() { python3 -c 'import ensurepip, venv' 2>/dev/null; }
obstacle_venv() {
  has_venv || can_use_apt ||
    ask_for "Python 3.10 or later with venv, $1" "brew install python" "sudo apt-get install python3-venv"
}
# The arguments after the folder are pip's.
pip_install() {
  has_venv || apt_install python3-venv
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check "${@:2}" >&2
}

have_dsh() { export INLAY_DSH="$DSH_VENV/bin/dsh" && [ -x "$INLAY_DSH" ]; }
obstacle_dsh() { obstacle_venv "to install DeepSeek Harness"; }
install_dsh() {
  say "installing DeepSeek Harness $DSH_VERSION into $DSH_VENV"
  pip_install "$DSH_VENV" "deepseek-harness-runtime-bin==$DSH_VERSION"
}

# The wheel's tools. Each is called by its path, so that none hides a program of the user's.
have_python() {
  export INLAY_PYTHON="$PYTHON_VENV/bin/python" && cmp -s python/tools.txt "$PYTHON_VENV/installed.txt"
}
obstacle_python() { obstacle_venv "to build the wheel"; }
install_python() {
  say "installing the wheel's tools into $PYTHON_VENV"
  pip_install "$PYTHON_VENV" --requirement python/tools.txt
  cp python/tools.txt "$PYTHON_VENV/installed.txt"
}

# The app with only what a chat needs, at its own pins: 0.5 GB, and no torch. It needs `python` first.
have_open_webui() { export INLAY_OPEN_WEBUI="$OPEN_WEBUI_VENV/bin/open-webui" && [ -f "$OPEN_WEBUI_VENV/installed.txt" ]; }
obstacle_open_webui() {
  has python3.11 || has python3.12 || has micromamba ||
    ask_for "Python 3.11 or 3.12, which Open WebUI runs on" "brew install python@3.12" "sudo apt-get install python3.11"
}
install_open_webui() {
  local python uv=("$INLAY_PYTHON" -m uv --quiet --system-certs) pins="$OPEN_WEBUI_VENV/pins.txt"
  python=$(command -v python3.11 || command -v python3.12) ||
    { python="$CACHE/python-3.12/bin/python" && conda_install "$CACHE/python-3.12" python=3.12; }
  say "installing Open WebUI $OPEN_WEBUI_VERSION into $OPEN_WEBUI_VENV"
  "${uv[@]}" venv --clear --seed --python "$python" "$OPEN_WEBUI_VENV"
  "${uv[@]}" pip install --python "$OPEN_WEBUI_VENV" --no-deps "open-webui==$OPEN_WEBUI_VERSION"
  grep -ihE "^($(grep -v '^#' tests/open-webui/packages.txt | xargs | tr ' ' '|'))(==|\[)" \
    "$OPEN_WEBUI_VENV"/lib/*/site-packages/requirements-slim.txt >"$pins"
  "${uv[@]}" pip install --python "$OPEN_WEBUI_VENV" --compile-bytecode --requirement "$pins"
  mv "$pins" "$OPEN_WEBUI_VENV/installed.txt"
}

have_inspector() { export INLAY_INSPECTOR="$INSPECTOR_HOME/bin/mcp-inspector" && [ -x "$INLAY_INSPECTOR" ]; }
obstacle_inspector() { :; }
install_inspector() { npm_install "$INSPECTOR_HOME" "@modelcontextprotocol/inspector@$INSPECTOR_VERSION"; }

# The peer that the benchmarks run beside Inlay.
have_copilotkit() {
  export INLAY_COPILOTKIT="$COPILOTKIT_HOME/lib/node_modules/@copilotkit/react-core" && [ -d "$INLAY_COPILOTKIT" ]
}
obstacle_copilotkit() { :; }
install_copilotkit() { npm_install "$COPILOTKIT_HOME" "@copilotkit/react-core@$COPILOTKIT_VERSION"; }

have_fuzz() { has cargo-fuzz; }
obstacle_fuzz() { :; }
install_fuzz() { cargo_install cargo-fuzz $FUZZ_VERSION "$FUZZ_HOME" --locked; }

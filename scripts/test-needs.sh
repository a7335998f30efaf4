# Installs and builds what some test files need, judging by what they and their imports name. Sourced by `x`.

# Prints the path of each file, and of every file that it imports by a relative path, directly or not.
with_imports() {
  local seen=" " file name
  while [ $# -gt 0 ]; do
    file=$1
    shift
    [ -f "$file" ] || continue
    file=$(cd "$(dirname "$file")" && pwd)/${file##*/}
    file=${file#"$ROOT/"}
    [[ $seen == *" $file "* ]] && continue
    seen="$seen$file "
    echo "$file"
    for name in $(sed -nE 's/.*(from|import) ?\(?"(\.[^"]*\.ts)".*/\2/p' "$file"); do
      set -- "$@" "${file%/*}/$name"
    done
  done
}

# Arguments that are not files, such as options for Node, are ignored.
prepare_tests() {
  local sources tools="" targets="" engine file
  sources=$(with_imports "$@")
  [ -n "$sources" ] || fail "there is no such test file: $*"
  names() { grep -qE "$1" $sources; }

  names 'INLAY_CHROMIUM|cli\.js|\.mcpb' && tools="$tools chromium"
  names INLAY_DSH && tools="$tools dsh"
  names INLAY_INSPECTOR && tools="$tools inspector"
  names INLAY_PYTHON && tools="$tools python" && targets="$targets wheel"
  names INLAY_OPEN_WEBUI && tools="$tools open_webui"
  # The drivers name every engine, so only the test files themselves say which are used.
  for engine in firefox webkit; do
    for file in "$@"; do
      [ -f "$file" ] && grep -q "\"$engine\"" "$file" && tools="$tools $(engine_if_possible $engine)" && break
    done
  done
  names '"/playground/|\^playground' && targets="$targets playground"
  names 'dist/(package|cli|dsh|types)|release\.ts' && targets="$targets package"
  names 'inlay-widget\\?\.tgz' && targets="$targets tarball"
  names 'inlay-widget\\?\.mcpb' && targets="$targets mcpb"

  need $BUILD_TOOLS $tools
  node scripts/build.ts $targets
}

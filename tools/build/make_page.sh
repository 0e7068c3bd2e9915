#!/usr/bin/env bash
# Usage: make_page.sh PAGE CORE_FOLDER [LIBRARY_FOLDER...]
#
# Prints tools/web/PAGE/page.html, with each line that is {{NAME}} replaced by that part. The
# places that only a cart can fill are left for dusk8 export.
set -euo pipefail

page=tools/web/$1 core=$2/$1-core lua=$2/lua libraries=("${@:3}")

bundle() {
  esbuild --bundle --minify --target=es2020 --log-level=warning "$@"
}

pack() {
  gzip -9n | base64 -w0
}

# Bundled, since Debian 12's node cannot require an ES module.
print_resources() {
  bundle --platform=node tools/web/resources.js |
    node - "$1"/{studio,player}-core.wasm build/web/player.html |
    zstd -19 --quiet | base64 -w0
}

# Of every package that the lock file does not mark as only for development.
print_notices() {
  node --print 'Object.entries(require("./tools/web/package-lock.json").packages)
    .filter(([path, { dev }]) => path && !dev).map(([path]) => path).join("\n")' |
    while read -r path; do
      printf '\n%s\n' "${path#node_modules/}"
      cat "build/node/$path"/LICENSE*
    done
}

while IFS= read -r line; do
  case ${line// /} in
  '{{style}}') esbuild --minify --log-level=warning "$page/page.css" ;;
  '{{script}}') bundle "$page/main.js" ;;
  '{{packed-script}}') bundle "$page/main.js" | pack ;;
  '{{unpacker}}') bundle "$page/unpacker.js" ;;
  '{{worker}}') esbuild --minify --log-level=error "$core.js" && bundle "$page/worker.js" ;;
  '{{wasm}}') pack <"$core.wasm" ;;
  '{{resources}}') print_resources "$2" ;;
  '{{notices}}') print_notices ;;
  '{{icon}}') echo "<link rel=\"icon\" href=\"data:image/svg+xml;base64,$(base64 -w0 tools/desktop/dusk8.svg)\">" ;;
  '{{licences}}') cat LICENSE && echo && tools/build/licences.sh "$lua" "${libraries[@]}" ;;
  *) echo "${line#"${line%%[! ]*}"}" ;;
  esac
done <"$page/page.html"

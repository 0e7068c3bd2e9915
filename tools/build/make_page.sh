#!/usr/bin/env bash
# Usage: make_page.sh PAGE CORE_FOLDER
#
# Prints tools/web/PAGE/page.html, with each line that is {{NAME}} replaced by that part. The
# places that only a cart can fill are left for dusk8 export.
set -euo pipefail

page=tools/web/$1 core=$2/$1-core lua=$2/lua

bundle() {
  esbuild --bundle --minify --target=es2020 --log-level=warning "$@"
}

while IFS= read -r line; do
  case ${line// /} in
  '{{style}}') esbuild --minify --log-level=warning "$page/page.css" ;;
  '{{script}}') bundle "$page/main.js" ;;
  '{{worker}}') esbuild --minify --log-level=error "$core.js" && bundle "$page/worker.js" ;;
  '{{wasm}}') gzip -9n <"$core.wasm" | base64 -w0 ;;
  '{{icon}}') echo "<link rel=\"icon\" href=\"data:image/svg+xml;base64,$(base64 -w0 tools/desktop/dusk8.svg)\">" ;;
  '{{licences}}') cat LICENSE && echo && tools/build/licences.sh "$lua" ;;
  *) echo "${line#"${line%%[! ]*}"}" ;;
  esac
done <"$page/page.html"

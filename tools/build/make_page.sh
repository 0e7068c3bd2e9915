#!/usr/bin/env bash
# Usage: make_page.sh CORE_FOLDER
#
# Prints the web player: page.html, with each line that is {{NAME}} replaced by that part. The
# places that only a cart can fill are left for dusk8 export.
set -euo pipefail

core=$1 page=tools/web/page

while IFS= read -r line; do
  case ${line// /} in
  '{{style}}') esbuild --minify --log-level=warning $page/page.css ;;
  '{{script}}') esbuild --bundle --minify --target=es2020 --log-level=warning $page/main.js ;;
  '{{runtime}}') esbuild --minify --log-level=error "$core/core.js" ;;
  '{{wasm}}') gzip -9n <"$core/core.wasm" | base64 -w0 ;;
  '{{icon}}') echo "<link rel=\"icon\" href=\"data:image/svg+xml;base64,$(base64 -w0 tools/desktop/dusk8.svg)\">" ;;
  '{{licences}}') cat LICENSE && echo && tools/build/licences.sh "$core/lua" ;;
  *) echo "${line#"${line%%[! ]*}"}" ;;
  esac
done <$page/page.html

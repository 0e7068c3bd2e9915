#!/usr/bin/env bash
# Usage: DUSK8=COMMAND check_lua_types.sh SERVER SCRATCH_FOLDER FILE...
#
# Runs lua-language-server's check on a copy of the files, with the stubs and settings that a new
# cart gets. They must belong together, as one cart's modules do: paths start from their common
# folder, and each sees the others' globals and classes.
set -euo pipefail

server=$1 scratch=$(realpath -m "$2")
shift 2
top=$(dirname "$1")
for file in "$@"; do
  while [[ $top != . && $top != / && $file != "$top"/* ]]; do top=$(dirname "$top"); done
done

rm -rf "$scratch"
workspace=$scratch/workspace
mkdir -p "$workspace/.dusk8"
for file in "$@"; do install -D -m 644 "$file" "$workspace/${file#"$top"/}"; done
"$DUSK8" help --format luarc >"$workspace/.luarc.json"
"$DUSK8" help --format luals >"$workspace/.dusk8/api.lua"
if [[ $top == carts/system* ]]; then
  "$DUSK8" help --format luals-system >"$workspace/.dusk8/system.lua"
  cp carts/system/ui.lua "$workspace"
fi

if ! "$server" --check="$workspace" --checklevel=Information --logpath="$scratch/log" \
  --metapath="$scratch/meta" >"$scratch/report" 2>&1; then
  # One line a problem, with the file's own path. If there is none, the server itself failed.
  sed -E -e 's/\x1b\[[0-9;]*m//g' -e 's/.*\r//' -e "s|^.*/workspace/|$top/|" "$scratch/report" |
    grep -E '^[^ ]+:[0-9]+:[0-9]+ ' | sort -u -V >&2 || cat "$scratch/report" >&2
  exit 1
fi

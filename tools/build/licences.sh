#!/usr/bin/env bash
# Usage: licences.sh LUA_FOLDER [LIBRARY_FOLDER...]
#
# Prints the notices that must go with a copy of the compiled console, from the libraries' own files.
set -euo pipefail

xxhash=$(echo '#include <xxhash.h>' | "${HOSTCC:-cc}" -M -x c - | grep -o '[^ ]*/xxhash\.h' | sed -n 1p)

echo "Lua"
sed -n '/^\* Copyright (C)/,/^\*\*\*/s/^\*\( \|$\)//p' "$1/lua.h"
echo $'\nxxHash'
sed -n '/^ \* Copyright (C)/,${ s/^ \* \?//p; /SUCH DAMAGE/q }' "$xxhash"

for folder in "${@:2}"; do
  printf '\nlib%s\n' "${folder##*/}"
  find "$folder" -maxdepth 1 \( -name COPYING -o -name 'LICENSE*' \) -exec cat {} +
done

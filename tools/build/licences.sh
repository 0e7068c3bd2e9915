#!/usr/bin/env bash
# Usage: licences.sh LUA_FOLDER
#
# Prints the notices that must go with a copy of the compiled console, from the libraries' headers.
set -euo pipefail

echo "Lua"
sed -n '/^\* Copyright (C)/,/^\*\*\*/s/^\*\( \|$\)//p' "$1/lua.h"
echo $'\nxxHash'
sed -n '/^ \* Copyright (C)/,${ s/^ \* \?//p; /SUCH DAMAGE/q }' /usr/include/xxhash.h

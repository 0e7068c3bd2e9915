#!/usr/bin/env bash
# Usage: missing_libraries.sh LINK_COMMAND...
#
# Prints the optional libraries that this command cannot link. A cross compiler finds the build
# machine's headers, so only linking tells.
set -euo pipefail

output=$(mktemp)
trap 'rm -f "$output"' EXIT
for library in gif jansson; do
  flags=("-l$library")
  [ "$library" != jansson ] || flags+=(-lexpat -lz)
  "$@" -x c - "${flags[@]}" -o "$output" <<<'int main(void) { return 0; }' 2>/dev/null ||
    printf '%s ' "$library"
done

#!/bin/sh
# Has the bots solve every level again, then rewrites level-N.input and the golden frames.
# Usage: carts/mushroom/test/record.sh [DUSK8]
set -eu

dusk8=${1:-build/dusk8}
cart=$(dirname "$(dirname "$0")")
tests=$cart/test

moves=$("$dusk8" test "$tests/bots.lua" --verbose) || {
  printf '%s\n' "$moves" | grep -v 'log: ' >&2
  exit 1
}
for name in $(printf '%s\n' "$moves" | grep -o 'level-[0-9]*\.input' | uniq); do
  printf '%s\n' "$moves" | sed -n "s/^ *log: $name: //p" >"$tests/$name"
done
"$dusk8" test "$cart" --update

#!/usr/bin/env bash
# monkey_ratio.sh DUSK8 CART FOLDER: prints the monkey's processor time over a plain headless run's.
set -euo pipefail
dusk8=$1 cart=$2 folder=$3 frames=50000

seconds() {
  local TIMEFORMAT='%U %S'
  { time "$@" >/dev/null; } 2>&1 | awk '{ print $1 + $2 }'
}

plain=$(seconds "$dusk8" run "$cart" --headless --frames $frames)
monkey=$(seconds "$dusk8" test "$cart" --monkey $frames --filter ': monkey' --output "$folder")
awk "BEGIN { print $monkey / $plain }"

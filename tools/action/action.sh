#!/usr/bin/env bash
# Usage: action.sh key | test
#
# The steps of the GitHub Action. `key` names the build for the cache, and `test` makes it if the
# cache had none, leaves it on the PATH of later steps, and runs it.
set -euo pipefail

top=$(realpath "$(dirname "$0")/../..")
dusk8=$RUNNER_TEMP/dusk8-bin/dusk8

if [[ $1 == key ]]; then
  digest=$(cd "$top" && find Makefile api carts runtime tools -type f -exec sha256sum {} + | sort | sha256sum)
  echo "key=dusk8-$(uname -m)-${digest%% *}"
  exit
fi

if [[ ! -x $dusk8 ]]; then
  make -C "$top" static
  install -D "$top/build/static/dusk8" "$dusk8"
fi
echo "${dusk8%/*}" >>"$GITHUB_PATH"
read -rd '' -a options <<<"$DUSK8_OPTIONS" || true
exec "$dusk8" test "${options[@]}" -- "$DUSK8_PATH"

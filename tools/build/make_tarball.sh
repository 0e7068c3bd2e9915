#!/usr/bin/env bash
# Usage: make_tarball.sh OUTPUT.tar.gz LUA_TARBALL LUA_NAME [WEB_FOLDER]
#
# The files that git tracks, and in bundled/ what a build would otherwise need the network for.
set -euo pipefail

output=$1 lua=$2 lua_name=$3 web=${4-}
name=$(basename "$output" .tar.gz)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

mkdir -p "$scratch/$name/bundled"
git ls-files -z | xargs -0 cp --parents -t "$scratch/$name"
cp "$lua" "$scratch/$name/bundled/$lua_name"
if [[ -n $web ]]; then
  find "$web/" -maxdepth 1 -type f -exec install -D -m 644 -t "$scratch/$name/bundled/web" {} +
fi

# The same commit gives the same bytes.
tar -C "$scratch" --sort=name --owner=0 --group=0 --numeric-owner --mode=u+w,go=u,go-w \
  --mtime="@$(git log -1 --format=%ct)" -c "$name" | gzip -9n >"$output"

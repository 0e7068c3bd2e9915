#!/usr/bin/env bash
# Usage: write_lua_patches.sh STOCK EDITED PATCH
#
# Rewrites PATCH, and the later patches beside it, so that together they turn the folder STOCK into
# EDITED. The edits go into PATCH, which may be new. One that touches a later patch's lines goes into
# that patch. Each keeps the reasons that it opens with.
set -euo pipefail
export LC_ALL=C

stock=$1 edited=$2 chosen=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

[[ -e $chosen ]] || printf 'Say here why Lua needs this patch.\n\n' >"$chosen"
patches=("${chosen%/*}"/*.patch)
last=${#patches[@]}

# Folder N is Lua after N patches.
cp -R "$stock" "$scratch/0"
for ((n = 1; n <= last; n++)); do
  cp -R "$scratch/$((n - 1))" "$scratch/$n"
  if grep -q '^--- ' "${patches[n - 1]}"; then patch -s -p1 -d "$scratch/$n" <"${patches[n - 1]}"; fi
done

for ((n = 1; n <= last; n++)); do
  patch=${patches[n - 1]}
  [[ ! $patch < $chosen ]] || continue

  sed '/^--- /,$d' "$patch" >"$scratch/patch"
  for path in "$stock"/*; do
    name=${path##*/}
    cmp -s "$scratch/$last/$name" "$edited/$name" ||
      git merge-file --ours "$scratch/$n/$name" "$scratch/$last/$name" "$edited/$name"
    diff -U1 -p --label "a/$name" --label "b/$name" "$scratch/$((n - 1))/$name" "$scratch/$n/$name" \
      >>"$scratch/patch" || (($? == 1))
  done

  cmp -s "$scratch/patch" "$patch" || { cp "$scratch/patch" "$patch" && echo "  write $patch"; }
done

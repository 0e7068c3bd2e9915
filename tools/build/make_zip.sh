#!/usr/bin/env bash
# Usage: make_zip.sh OUTPUT.zip WINDOWS_PROGRAM LICENCES [LINUX_PLAYER] [WEB_FOLDER]
#
# dusk8 for Windows: one folder with the program, the manual and the players for `dusk8 export`.
set -euo pipefail

output=$(realpath "$1") program=$2 licences=$3 linux=${4-} web=${5-}
name=$(basename "$output" .zip)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
root=$scratch/$name

mkdir "$root"
cp -r "$program" README.md docs "$root"
cp "$licences" "$root/LICENSE.txt"
[[ -z $linux ]] || install -D "$linux" "$root/linux/dusk8"
[[ -z $web ]] || find "$web/" -maxdepth 1 -type f -exec install -D -m 644 -t "$root/web" {} +

rm -f "$output"
find "$root" -exec touch -d "@$(git log -1 --format=%ct)" {} +
cd "$scratch"
find "$name" -type f | LC_ALL=C sort | TZ=UTC zip -qX9 "$output" -@

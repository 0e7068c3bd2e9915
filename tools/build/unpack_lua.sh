#!/usr/bin/env bash
# Usage: unpack_lua.sh ARCHIVE SHA256 FOLDER
#
# Puts Lua's C files in FOLDER, from its release or from an archive of its repository. The digest is
# of those files, since the two are laid out differently and the second is packed on demand.
set -euo pipefail
export LC_ALL=C

archive=$1 sha256=$2 folder=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

refuse() {
  echo "$archive is not the expected source of Lua: its SHA-256 differs." >&2
  exit 1
}

tar -xzmf "$archive" -C "$scratch" --strip-components=1 2>/dev/null || refuse
source=$scratch
[[ ! -d $scratch/src ]] || source=$scratch/src
rm -f "$source"/{luac.c,ltests.c,ltests.h}
[[ $(cd "$source" && sha256sum l*.[ch] | sha256sum) == "$sha256 "* ]] || refuse

mkdir -p "$folder"
cp "$source"/l*.[ch] "$folder"

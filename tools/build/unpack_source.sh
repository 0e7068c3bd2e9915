#!/usr/bin/env bash
# Usage: unpack_source.sh NAME ARCHIVE SHA256 FOLDER
#
# Puts the files that we use of a library in FOLDER. The digest is of those files, since Debian's
# archive and the makers' hold different extras, and those of a repository are packed on demand.
set -euo pipefail
export LC_ALL=C

name=$1 archive=$2 sha256=$3 folder=$4
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

refuse() {
  echo "$archive is not the expected source of $name: its SHA-256 differs." >&2
  exit 1
}

tar -xmf "$archive" -C "$scratch" --strip-components=1 2>/dev/null || refuse
mkdir -p "$folder"
folder=$(realpath "$folder")
cd "$scratch"
case $name in
lua)
  [[ ! -d src ]] || cd src
  rm -f luac.c ltests.c ltests.h
  files=(l*.[ch])
  ;;
SDL2)
  rm -rf include/SDL_revision.h src/hidapi/{hidtest,testgui} src/render/{metal,direct3d12/*xbox*} src/video/os2
  mapfile -t files < <(find LICENSE.txt include src -name '*.[ch]' -o -name LICENSE.txt | sort)
  ;;
gif) files=(COPYING {dgif_lib,egif_lib,gif_err,gif_hash,gifalloc,openbsd-reallocarray}.c gif_{hash,lib,lib_private}.h) ;;
jansson) files=(LICENSE android/jansson_config.h src/*.[ch]) ;;
expat) cd expat && files=(COPYING lib/*.[ch]) ;;
z) files=(LICENSE ./*.[ch]) ;;
cmocka) files=(include/cmocka{,_private}.h src/cmocka.c) ;;
stb) files=(stb_{ds,image,image_write}.h) ;;
esac
[[ $(sha256sum "${files[@]}" | sha256sum) == "$sha256 "* ]] || refuse
tar -cf - "${files[@]}" | tar -xmf - -C "$folder"

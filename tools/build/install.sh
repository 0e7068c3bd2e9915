#!/usr/bin/env bash
# Usage: [DESTDIR=FOLDER] PREFIX=FOLDER install.sh install BINARY LUA_FOLDER [WEB_FOLDER]
#        [DESTDIR=FOLDER] PREFIX=FOLDER install.sh uninstall
#
# NATIVE_DUSK8 is a dusk8 that runs here, if BINARY does not. PLAYERS lists programs for
# `dusk8 export`, each in a folder that is named after its system.
set -euo pipefail

action=$1 binary=${2-} lua=${3-} web=${4-}
root=${DESTDIR-}$PREFIX
umask 022

# Usage: file MODE PATH COMMAND..., where the command prints what the file holds.
file() {
  local mode=$1 path=$root/$2
  shift 2
  # A running program cannot be written to, but it can be replaced.
  rm -f "$path"
  [[ $action == install ]] || return 0
  mkdir -p "${path%/*}"
  "$@" >"$path"
  chmod "$mode" "$path"
}

generate() { "${NATIVE_DUSK8:-$binary}" help --format "$1"; }

# A desktop's PATH need not have the prefix.
desktop_entry() {
  local entry
  entry=$(<tools/desktop/dusk8.desktop)
  echo "${entry/Exec=dusk8/"Exec=\"$PREFIX/bin/dusk8\""}"
}

rm -rf "$root/share/dusk8" "$root/share/doc/dusk8"
file 755 bin/dusk8 cat "$binary"
file 644 share/man/man1/dusk8.1 generate man
file 644 share/bash-completion/completions/dusk8 generate bash
file 644 share/zsh/"${ZSH_FOLDER:-site-functions}"/_dusk8 generate zsh
file 644 share/fish/vendor_completions.d/dusk8.fish generate fish
file 644 share/applications/dusk8.desktop desktop_entry
file 644 share/icons/hicolor/scalable/apps/dusk8.svg cat tools/desktop/dusk8.svg
file 644 share/mime/packages/dusk8.xml cat tools/desktop/dusk8.xml
file 644 share/doc/dusk8/LICENSE.libraries.txt tools/build/licences.sh "$lua"
while read -r page; do
  file 644 "share/doc/dusk8/$page" cat "$page"
done < <(find LICENSE ./*.md docs -type f)
for part in ${web:+"$web"/*}; do
  if [[ -f $part ]]; then file 644 "share/dusk8/web/${part##*/}" cat "$part"; fi
done
for player in ${PLAYERS-}; do
  file 644 "share/dusk8/$(basename "${player%/*}")/${player##*/}" cat "$player"
done

# Under DESTDIR this is the package manager's job, on the machine where the files end up.
if [[ -z ${DESTDIR-} ]]; then
  if command -v update-mime-database >/dev/null && [[ -d $root/share/mime/packages ]]; then
    XDG_DATA_DIRS=$root/share update-mime-database "$root/share/mime"
  fi
  if command -v update-desktop-database >/dev/null && [[ -d $root/share/applications ]]; then
    update-desktop-database "$root/share/applications"
  fi
fi

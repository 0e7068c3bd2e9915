#!/usr/bin/env bash
# Usage: make_deb.sh VERSION OUTPUT_FOLDER BINARY LUA_FOLDER [WEB_FOLDER]
set -euo pipefail

version=$1 output=$2
shift 2
architecture=$(dpkg --print-architecture)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
umask 022
root=$scratch/root
documents=$root/usr/share/doc/dusk8

DESTDIR=$root PREFIX=/usr ZSH_FOLDER=vendor-completions "$(dirname "$0")/install.sh" install "$@"
strip "$root/usr/bin/dusk8"
gzip -9n "$root/usr/share/man/man1/dusk8.1"
cat "$documents/LICENSE" - "$documents/LICENSE.libraries.txt" <<<'' >"$documents/copyright"

# dpkg-shlibdeps expects to be in a source package.
mkdir "$scratch/debian" "$root/DEBIAN"
touch "$scratch/debian/control"
depends=$(cd "$scratch" && dpkg-shlibdeps -O root/usr/bin/dusk8)

cat >"$root/DEBIAN/control" <<END
Package: dusk8
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-dusk8} <${DEBEMAIL:-dusk8@example.invalid}>
Installed-Size: $(du -sk "$root/usr" | cut -f 1)
Depends: ${depends#shlibs:Depends=}, libsdl2-2.0-0
Section: games
Priority: optional
Description: fantasy console for Lua games
 dusk8 plays, tests and packs small games: 128x128 pixels and eight colours,
 with physics against pixels, flood fill and marching squares built in.
END
(cd "$root" && find usr -type f -exec md5sum {} + | sort -k 2 >DEBIAN/md5sums)
dpkg-deb --root-owner-group --build "$root" "$output/dusk8_${version}_$architecture.deb" >/dev/null

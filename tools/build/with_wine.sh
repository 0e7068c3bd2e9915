#!/usr/bin/env bash
# Usage: with_wine.sh PROGRAM.exe COMMAND...
#
# Runs the command with a Wine of its own, beside the program, and with DUSK8 a script that runs the
# program in it.
set -euo pipefail

program=$(realpath "$1")
shift
export WINEPREFIX=${program%/*}/wine WINEDEBUG=-all DUSK8=${program%/*}/under-wine
# No offers to download anything, no menu entries, no debugger, and names in UTF-8.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' LC_ALL=C.UTF-8
# Debian's `wine` is a script that asks for a 32-bit Wine at every start.
WINE=$(PATH=$PATH:/usr/lib/wine command -v wine64 || command -v wine)
export WINE DUSK8_EXE=$program
server=$(PATH=$PATH:/usr/lib/wine command -v wineserver)

# All of a Wine's programs share one display, which is not the user's.
exec {xvfb}< <(exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x960x24 2>/dev/null)
xvfb_process=$!
read -r number <&"$xvfb"
export WINE_DISPLAY=:$number DISPLAY=:$number
unset WAYLAND_DISPLAY

# shellcheck disable=SC2016
printf '#!/bin/sh\nDISPLAY=$WINE_DISPLAY exec "$WINE" "$DUSK8_EXE" "$@"\n' >"$DUSK8"
chmod +x "$DUSK8"

# A server that stays spares each start a few seconds.
mkdir -p "$WINEPREFIX"
"$server" --persistent
trap '"$server" --kill; kill "$xvfb_process"' EXIT
HOME=$WINEPREFIX "$WINE" wineboot >"$WINEPREFIX/boot.log" 2>&1
"$@"

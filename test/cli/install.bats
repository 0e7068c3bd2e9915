#!/usr/bin/env bats
# What make install and make uninstall run.

setup() {
  web=$BATS_TEST_TMPDIR/web
  mkdir "$web"
  echo player >"$web/player.wasm"
}

install_dusk8() {
  tools/build/install.sh install "$DUSK8" "$(dirname "$DUSK8")/lua" "$web"
}

@test "under DESTDIR, install writes its files and uninstall takes away only those" {
  export DESTDIR="$BATS_TEST_TMPDIR/stage area" PREFIX=/opt/games
  root=$DESTDIR$PREFIX
  install -D /dev/null "$root/bin/other"
  (umask 077 && install_dusk8)
  for path in man/man1/dusk8.1 bash-completion/completions/dusk8 zsh/site-functions/_dusk8 \
    fish/vendor_completions.d/dusk8.fish icons/hicolor/scalable/apps/dusk8.svg \
    mime/packages/dusk8.xml dusk8/web/player.wasm doc/dusk8/docs/api.md; do
    [ -s "$root/share/$path" ]
  done
  [ -z "$(find "$root/share" ! -perm -o=r)" ]
  grep -q "Lua.org, PUC-Rio" "$root/share/doc/dusk8/LICENSE.libraries.txt"
  grep -q "Yann Collet" "$root/share/doc/dusk8/LICENSE.libraries.txt"
  grep -qx 'Exec="/opt/games/bin/dusk8" %f' "$root/share/applications/dusk8.desktop"
  desktop-file-validate "$root/share/applications/dusk8.desktop"

  tools/build/install.sh uninstall
  [ "$(find "$DESTDIR" -type f)" = "$root/bin/other" ]
}

@test "an installed dusk8 plays from an empty folder, and opens .cart files" {
  export PREFIX=$BATS_TEST_TMPDIR/prefix
  install_dusk8
  grep -qx '50:application/x-dusk8-cart:\*.cart' "$PREFIX/share/mime/globs2"
  grep -qx 'application/x-dusk8-cart=dusk8.desktop;' "$PREFIX/share/applications/mimeinfo.cache"
  mkdir "$BATS_TEST_TMPDIR/empty"
  env -C "$BATS_TEST_TMPDIR/empty" "$PREFIX/bin/dusk8" 8bomb --headless --frames 2

  tools/build/install.sh uninstall
  run grep -rl dusk8 "$PREFIX"
  [ -z "$output" ]
}

#!/usr/bin/env bats
# The scripts that set up a fresh machine, against stand-ins for the package managers.

bats_require_minimum_version 1.5.0

setup() {
  tools=$BATS_TEST_TMPDIR/bin
  mkdir "$tools"
  ln -s -t "$tools" "$(command -v bash)"
  for name in cat cp dirname env flock gzip id mkdir mktemp mv realpath rm sed sha256sum tar curl; do
    if path=$(command -v "$name"); then ln -s -t "$tools" "$path"; fi
  done
  fake sudo 'exec "$@"'
  export PACKAGE_TABLE=$BATS_TEST_TMPDIR/packages.txt CALLS=$BATS_TEST_TMPDIR/calls
  cat >"$PACKAGE_TABLE" <<'END'
one   bash    bash          bash      bash
one   gadget  gadget,extra  gadgets   gadget-git
two   widget  widget        widget    widget
END
  pack_lua right lua/src "Lua's source"
  sha256=$(cd "$BATS_TEST_TMPDIR/right.d/lua/src" && sha256sum lua.h | sha256sum | cut -d ' ' -f 1)
  tarball=$BATS_TEST_TMPDIR/out/lua.tar.gz
}

# An archive NAME whose FOLDER holds a lua.h with that TEXT.
pack_lua() {
  mkdir -p "$BATS_TEST_TMPDIR/$1.d/$2"
  echo "$3" >"$BATS_TEST_TMPDIR/$1.d/$2/lua.h"
  tar -czf "$BATS_TEST_TMPDIR/$1" -C "$BATS_TEST_TMPDIR/$1.d" lua
}

fake() {
  printf '#!%s\n%s\n' "$BASH" "$2" >"$tools/$1"
  chmod +x "$tools/$1"
}

fake_apt_that_installs() {
  fake apt-get "echo \"\$*\" >>\$CALLS; [[ \$* != *install* ]] || cp '$tools/sudo' '$tools/gadget'"
}

install_packages() { PATH=$tools tools/build/install_packages.sh "$@"; }
fetch_lua() { PATH=$tools tools/build/fetch_source.sh lua "$tarball" lua5.4 "$sha256" "${@/#/file://$BATS_TEST_TMPDIR/}"; }

@test "apt installs only what the group lacks, once, even for two at a time" {
  fake_apt_that_installs
  install_packages one &
  install_packages one
  wait $!
  install_packages one
  [ "$(grep -c install "$CALLS")" -eq 1 ]
  grep -q -- '--no-install-recommends gadget extra$' "$CALLS"
}

@test "an install that does not bring what was missing is a failure" {
  fake_apt_that_installs
  run -1 install_packages two
  [[ $output == *"Missing: widget"* ]]
}

@test "with AUTO_INSTALL=no, or without apt, the command is only printed" {
  fake dnf 'exit 9'
  run -1 install_packages one two
  [[ $output == *"Run: "*"dnf install gadgets widget" ]]
  fake_apt_that_installs
  AUTO_INSTALL=no run -1 install_packages one
  [[ $output == *"apt-get install gadget extra" ]]
  [ ! -e "$CALLS" ]
}

@test "on a Mac, its own make prints the command for what is missing, and then hands over" {
  unset PACKAGE_TABLE
  ln -s -t "$tools" "$(command -v make)"
  mac_make() { OSTYPE=darwin24 PATH=$tools make MAKE_VERSION=3.81 "$@"; }
  fake cc 'exit 1'
  run -2 mac_make run
  [[ $output == *"Run: xcode-select --install"*brew.sh* ]]
  [[ $output == *$'Run: brew install make coreutils xxhash giflib jansson pkgconf sdl2\n'* ]]

  fake brew 'echo /opt/homebrew'
  # shellcheck disable=SC2016
  fake cc '[[ $* == *"-isystem /opt/homebrew/include"* && $(cat) != *gif_lib* ]]'
  for name in gnproc pkg-config; do fake $name ''; done
  fake gmake 'echo "gmake $*"'
  run -2 mac_make run
  [[ $output == $'Missing: <gif_lib.h>\nRun: brew install giflib\n'* ]]

  fake cc ''
  [ "$(mac_make run)" = "gmake run" ]
}

@test "Lua's source is kept only if its digest is right" {
  pack_lua wrong lua/src "something else"
  run -1 fetch_lua wrong
  [[ $output == *"SHA-256 differs"*"save it as $tarball"* ]]
  [ -z "$(ls "${tarball%/*}")" ]
  fetch_lua right
  cmp "$tarball" "$BATS_TEST_TMPDIR/right"
}

@test "without its site or Debian, Lua's source comes from an archive of its repository" {
  pack_lua repository lua "Lua's source"
  echo "a page of apology" >"$BATS_TEST_TMPDIR/page"
  fetch_lua missing page repository
  cmp "$tarball" "$BATS_TEST_TMPDIR/repository"
}

@test "edits of the patched Lua go back into the named patch, or a later one that they touch" {
  write=$PWD/tools/build/write_lua_patches.sh
  cd "$BATS_TEST_TMPDIR"
  mkdir stock edited patches
  seq 30 >stock/lvm.c
  sed 's/^20$/later/' stock/lvm.c >edited/lvm.c
  printf 'Its reasons.\n\n' >patches/2-later.patch
  "$write" stock edited patches/2-later.patch
  sed 's/^5$/five/; s/^20$/last/' stock/lvm.c >edited/lvm.c
  "$write" stock edited patches/1-new.patch

  [ "$(grep '^+[a-z]' patches/1-new.patch)" = +five ]
  [ "$(grep '^+[a-z]\|reasons' patches/2-later.patch)" = $'Its reasons.\n+last' ]
  cat patches/*.patch | patch -s -p1 -d stock
  cmp stock/lvm.c edited/lvm.c
}

@test "when its site is out of reach, Lua's source comes from the Debian mirror" {
  fake apt-get "case \$* in
    *indextargets*) echo file:/mirror ;;
    *download-only*) cp '$BATS_TEST_TMPDIR/right' lua5.4_5.4.7.orig.tar.gz ;;
  esac"
  fetch_lua missing
  cmp "$tarball" "$BATS_TEST_TMPDIR/right"
  [ "$(ls "${tarball%/*}")" = lua.tar.gz ]
}

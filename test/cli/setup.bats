#!/usr/bin/env bats
# The scripts that set up a fresh machine, against stand-ins for the package managers.

bats_require_minimum_version 1.5.0

setup() {
  tools=$BATS_TEST_TMPDIR/bin
  mkdir "$tools"
  ln -s -t "$tools" "$(command -v bash)"
  for name in cat cp dirname env flock id mkdir mktemp mv realpath rm sed sha256sum curl; do
    if path=$(command -v "$name"); then ln -s -t "$tools" "$path"; fi
  done
  fake sudo 'exec "$@"'
  export PACKAGE_TABLE=$BATS_TEST_TMPDIR/packages.txt CALLS=$BATS_TEST_TMPDIR/calls
  cat >"$PACKAGE_TABLE" <<'END'
one   bash    bash          bash      bash
one   gadget  gadget,extra  gadgets   gadget-git
two   widget  widget        widget    widget
END
  echo "Lua's source" >"$BATS_TEST_TMPDIR/right"
  sha256=$(sha256sum <"$BATS_TEST_TMPDIR/right" | cut -d ' ' -f 1)
  tarball=$BATS_TEST_TMPDIR/out/lua.tar.gz
}

fake() {
  printf '#!%s\n%s\n' "$BASH" "$2" >"$tools/$1"
  chmod +x "$tools/$1"
}

fake_apt_that_installs() {
  fake apt-get "echo \"\$*\" >>\$CALLS; [[ \$* != *install* ]] || cp '$tools/sudo' '$tools/gadget'"
}

install_packages() { PATH=$tools tools/build/install_packages.sh "$@"; }
fetch_lua() { PATH=$tools tools/build/fetch_lua.sh "file://$BATS_TEST_TMPDIR/$1" "$sha256" "$tarball"; }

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

@test "Lua's source is kept only if its digest is right" {
  echo "something else" >"$BATS_TEST_TMPDIR/wrong"
  run -1 fetch_lua wrong
  [[ $output == *"SHA-256 differs"*LUA_TARBALL=FILE* ]]
  [ -z "$(ls "${tarball%/*}")" ]
  fetch_lua right
  cmp "$tarball" "$BATS_TEST_TMPDIR/right"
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

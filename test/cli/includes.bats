#!/usr/bin/env bats
# The check that keeps includes running in the layers' direction.

# Checks a file at $1 that includes $2.
check() {
  local script=$PWD/tools/build/check_includes.sh
  mkdir -p "$BATS_TEST_TMPDIR/$(dirname "$1")"
  printf '// A comment.\n#include %s\n' "$2" >"$BATS_TEST_TMPDIR/$1"
  run env -C "$BATS_TEST_TMPDIR" "$script" "$1"
}

refused() {
  check "$1" "$2"
  [ "$status" -eq 1 ]
  [[ $output == "$1:"[12]": "*"$3"* ]]
}

allowed() {
  check "$1" "$2"
  [ "$status" -eq 0 ]
}

@test "a layer may include itself and those below" {
  allowed runtime/gfx/a.c '"runtime/gfx/b.h"'
  allowed runtime/machine/a.h '"runtime/fill/b.h"'
  allowed runtime/host/a.c '<SDL.h>'
  allowed api/topics/a.c '<lua.h>'
  allowed tools/a.c '"api/api.h"'
}

@test "an include upwards or of a sibling is refused" {
  refused runtime/base/a.c '"runtime/gfx/b.h"' "base may not include"
  refused runtime/gfx/a.h '"runtime/fill/b.h"' "gfx may not include"
  refused runtime/host/a.c '"api/api.h"' "host may not include"
  refused api/a.c '<tools/command.h>' "api may not include"
}

@test "SDL and Lua stay in their layers" {
  refused tools/a.c '<SDL2/SDL.h>' "only runtime/host sees SDL"
  refused runtime/console/a.c '<lua.h>' "see Lua"
  refused tools/a.c '"runtime/script/binding.h"' "see Lua"
}

@test "the internals of Lua stay in three folders" {
  allowed runtime/reload/a.c '<ltable.h>'
  refused api/topics/a.c '<ltable.h>' "internals of Lua"
  refused api/topics/a.c '"runtime/script/vm.h"' "internals of Lua"
  refused api/topics/a.c '<lua.h> int x = ttisnil(value);' "internals of Lua"
  refused api/topics/a.c '<lua.h> void *x = L->top.p;' "internals of Lua"
}

@test "a relative path or an unknown folder does not get round the check" {
  refused runtime/base/a.c '"../gfx/b.h"' "from the top"
  refused runtime/base/a.c '"runtime/base/../gfx/b.h"' "from the top"
  refused runtime/other/a.c '<stdio.h>' "not a layer"
}

@test "system headers stay in runtime/os" {
  allowed runtime/os/a.c '<unistd.h>'
  allowed runtime/cart/a.c '<string.h>'
  allowed runtime/cart/a.c '<stb_image.h>'
  refused runtime/cart/a.c '<strings.h>' "only runtime/os sees the system"
  refused runtime/host/a.c '<windows.h>' "only runtime/os sees the system"
  refused tools/a.c '<sys/stat.h>' "only runtime/os sees the system"
  refused api/a.c '"unistd.h"' "from the top"
}

@test "code for one platform stays in runtime/os and host" {
  allowed runtime/host/a.c $'<stdio.h>\n#ifdef _WIN32'
  check tools/a.c $'<stdio.h>\n#if defined(__APPLE__)'
  [[ $status == 1 && $output == "tools/a.c:3: only runtime/os and host"* ]]
}

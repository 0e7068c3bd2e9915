#!/usr/bin/env bats
# dusk8.exe under Wine, beside the Linux command, which is NATIVE_DUSK8.

bats_require_minimum_version 1.5.0
load ../cli/testing

setup() {
  top=$PWD
  mkdir "$BATS_TEST_TMPDIR/Zoë's 遊戲"
  cd "$BATS_TEST_TMPDIR/Zoë's 遊戲" || return
}

@test "the pinned hashes are those of Linux" {
  env -C "$top" tools/build/check_hashes.sh "$DUSK8"
}

@test "it needs only Windows's own libraries" {
  libraries=$(x86_64-w64-mingw32-objdump -p "$DUSK8_EXE" | sed -n 's/.*DLL Name: //p')
  [[ $libraries == *KERNEL32* ]]
  run -1 grep -iE '^(lib|sdl|zlib)' <<<"$libraries"
}

@test "what it writes and prints is byte for byte what Linux does" {
  write_all() {
    mkdir "$1"
    cd "$1" || return
    "$2" new fresh
    "$2" unpack mushroom -o mushroom
    "$2" import "$top/test/inputs/script8" -o imported
    "$2" pack "$top/test/released/keeper" -o keeper.cart
    "$2" 8bomb --headless --input "$top/carts/8bomb/test/demo.input" --frames 120 \
      --record run.input --screenshot run.png --gif run.gif --wav run.wav
    "$2" keeper.cart --headless --input "$top/test/released/keeper.input" --record keeper.input
    "$2" ../numbers.cart --headless --frames 1
    "$2" help --format markdown
  }
  cat >numbers.cart <<'LUA'
for _, x in ipairs({ 0.1, -0.0, 0.5, 2.5, 1e15, 1e100, 2 ^ -1074, 1 / 3, 1 / 0, 0 / 0 }) do
  log(x, ("%g %.20f %e %.0f %a %.2a %q %10.3G"):format(x, x, x, x, x, x, x, x), x % 0.3)
end
log(tonumber("0x1.8p1"), tonumber("1e400"), tonumber("2.2250738585072011e-308") == 2 ^ -1022 - 2 ^ -1074)
log(("é"):upper(), #string.pack("lT", 1, 1), ("%5d %x"):format(1 << 40, -1))
function draw() end
LUA
  (write_all linux "$NATIVE_DUSK8" >linux.log)
  (write_all windows "$DUSK8" >windows.log)
  diff linux.log windows.log
  diff -r linux windows
}

@test "paths may have any letters, backslashes, a drive, wildcards and over 260 letters" {
  long=$(printf 'é%.0s' {1..100})
  "$DUSK8" new "$long\\$long\\$long\\gäme"
  "$DUSK8" pack "Z:${PWD//\//\\}\\$long\\$long\\$long\\gäme\\" -o '.\ø.cart'
  write_cart second.cart
  run -0 "$DUSK8" test '*.cart' --frames 2 --junit 'out\ß.xml'
  [[ $output == *"ø.cart: no input"*"4 passed"* && -s out/ß.xml ]]
  "$DUSK8" ø.cart --headless --frames 1 --gif NUL
  run -2 "$DUSK8" ø.cart --headless --record SECOND.CART
  [[ $output == *"refusing to overwrite"* ]]
}

@test "it returns its status, and tests carts in several jobs with the same report" {
  for name in a b c d e; do write_cart "carts/$name é.cart"; done
  write_cart carts/f.cart 'error("wrong")'
  run -1 "$NATIVE_DUSK8" test carts --frames 5 --jobs 1
  expected=$output
  run -1 "$DUSK8" test carts --frames 5 --jobs 3
  [ "$output" = "$expected" ]
  run -2 "$DUSK8" absent.cart --headless
}

@test "a rerun command works in cmd.exe" {
  write_cart "my game.cart"
  echo 'test.case([[says "a&b" c\]], function() error("wrong") end)' >"my game.test.lua"
  run -1 "$DUSK8" test "my game.cart" --frames 1
  cp "$DUSK8_EXE" .
  noted rerun >again.bat
  run "$WINE" cmd /c again.bat
  [[ $output == *"0 passed, 1 failed"* ]]
}

@test "backslashes lead a test neither out of its tree nor out of its folder" {
  write_cart tree/game/main.lua
  mkdir tree/game/test
  echo 'return 1' >outside.lua
  cat >tree/game/test/game.lua <<'LUA'
test.case("load", function() test.load([[..\..\..\outside.lua]]) end)
test.case("golden", function() test.golden([[..\new.png]]) end)
LUA
  run -1 "$DUSK8" test 'tree\game\test\game.lua' --update
  [[ $(grep -c ': refused: ' <<<"$output") == 2 && ! -e tree/game/new.png ]]
}

@test "bench finds where the time goes" {
  printf 'local function spin() for i = 1, 1e6 do end end\nfunction update() spin() end\n' >spin.cart
  run -0 "$DUSK8" bench spin.cart --frames 10 --top 1
  [[ $output == *"% "*" spin "*"spin.cart:1"* ]]
}

@test "either system exports for the other, and for itself, with the same bytes" {
  mkdir -p bin/linux bin/windows
  cp "$NATIVE_DUSK8" "$DUSK8_EXE" bin
  cp "$DUSK8_EXE" bin/windows
  cp "${NATIVE_DUSK8%/*}/linux/dusk8" bin/linux
  bin/dusk8 export dig -o one.exe
  bin/dusk8 export dig --for linux -o one
  rm -r bin/windows
  "$WINE" bin/dusk8.exe export dig -o two.exe
  "$WINE" bin/dusk8.exe export dig --for linux -o two
  cmp one.exe two.exe
  cmp one two

  hash=$("$NATIVE_DUSK8" dig --headless --frames 30 --hash)
  [ "$("$WINE" two.exe --headless --frames 30 --hash)" = "$hash" ]
  [ "$(./one --headless --frames 30 --hash)" = "$hash" ]
  run -1 grep -E 'lib(gif|jansson|expat|z)\.' <(ldd one)
  grep -q "Lua.org, PUC-Rio" one one.exe
}

@test "a game's program has its title and icon, and no terminal" {
  printf -- '-- title: Zoë 🎮\nfunction draw() clear(3) rectFill(0, 0, 128, 64, 0) end\n' >game.cart
  "$DUSK8" export game.cart -o game.exe
  x86_64-w64-mingw32-objdump -p game.exe | grep 'Subsystem.*Windows GUI'
  [ "$(wrestool -x --raw -t 16 game.exe | iconv -c -f UTF-16LE -t UTF-8 | grep -aoc 'Zoë 🎮')" = 1 ]
  "$NATIVE_DUSK8" game.cart --headless --frames 1 --screenshot screen.png
  wrestool -x -t 14 game.exe >game.ico
  compare -metric AE 'game.ico[4]' screen.png null:

  convert -size 8x16 xc:red xc:none +append icon.png
  "$DUSK8" export game.cart -o game.exe --icon icon.png
  wrestool -x -t 14 game.exe >game.ico
  compare -metric AE 'game.ico[0]' icon.png null:
}

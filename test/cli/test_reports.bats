#!/usr/bin/env bats
# dusk8 test: the terminal, JUnit, LCOV and the HTML page.

bats_require_minimum_version 1.5.0
load testing

setup() {
  enter_empty_folder
}

write_hostile_cart() {
  {
    echo '-- title: </script><b>"bold"'
    printf '%s\n' 'function draw() log("\27[31m\0<i>") error("]]><x a=\"\27[2J\xff\u{ffff}\nreplay: no") end'
  } >'<a&b>.cart'
}

@test "a JUnit parser reads the results, whatever text a cart puts in them" {
  write_hostile_cart
  write_cart good.cart
  run -1 dusk8 test . --junit reports/junit.xml
  /usr/bin/python3 - <<'PYTHON'
from junitparser import JUnitXml
xml = JUnitXml.fromfile("reports/junit.xml")
assert (xml.tests, xml.failures) == (4, 2)
bad, good = xml
assert [(case.classname, case.name, case.is_passed) for case in good] == [
    ("good.cart", "no input", True), ("good.cart", "random input", True)]
failure = list(bad)[0].result[0]
assert bad.name == "<a&b>.cart"
assert failure.message.startswith('<a&b>.cart:2: ]]><x a="\\x1b[2J\\xff'), failure.message
assert "watch: dusk8 run '<a&b>.cart' --input" in failure.text
PYTHON
}

@test "a cart's text stays text in a pipe and on the page" {
  write_hostile_cart
  run -1 dusk8 test .
  [[ $output != *$'\e'* && $output != *$'\nreplay:'* && $output == *'log: \x1b[31m\x00<i>'* ]]
  page=$(<"$(noted report)")
  [[ $page == *'&#60;/script&#62;&#60;b&#62;'* && $page == *'<img src="data:image/png;base64,'* ]]
  [[ $page != *'<x '* && $page != *'<i>'* && $page != *'<a&'* && $page != *$'\e'* ]]
}

@test "the page has each cart's picture, and links to each failure's input" {
  write_cart a.cart 'assert(state.x < 9)'
  write_cart b.cart
  run -1 dusk8 test . -o out
  cmp "$(noted frame)" <(grep -oP '<figure><img src="[^,]*,\K[^"]*' out/index.html | base64 -d)
  [ "$(grep -c '<div class="cart"><img' out/index.html)" = 2 ]
  [ "out/$(grep -oP 'href="\K[^#"]+' out/index.html)" = "$(noted input)" ]
}

@test "a terminal gets colour and progress, unless NO_COLOR is set" {
  write_cart a.cart
  in_terminal() { /usr/bin/python3 -c 'import pty; pty.spawn(["dusk8", "test", "."])' </dev/null; }
  TERM=xterm NO_COLOR='' run -0 in_terminal
  [[ $output == *"[0/1] a.cart"*$'\e[32mok'*"a.cart: 2 passed"* ]]
  TERM=xterm NO_COLOR=1 run -0 in_terminal
  [[ $output == *"ok   a.cart: 2 passed"* && $output != *$'\e[32m'* ]]
}

@test "tests pass where the page cannot be written" {
  write_cart a.cart
  touch build
  run -0 dusk8 test a.cart
  [ "${lines[-1]}" = "2 passed, 0 failed" ]
  run -2 dusk8 test a.cart -o build/out
}

@test "coverage counts each line, those that never ran too, and genhtml reads it" {
  mkdir game
  cat >game/main.lua <<'LUA'
local sign = require("sign")

function draw()
  -- a comment
  for i = 1, 3 do
    sign(i)
  end
end
LUA
  cat >game/sign.lua <<'LUA'
return function(x)
  if x < 0 then
    return -1
  end
  return 1
end
LUA
  echo 'log("never required")' >game/unused.lua
  dusk8 pack game -o packed.cart
  run -0 dusk8 test . --frames 5 --coverage lcov.info
  counts() { sed -n "\|^SF:$1\$|,/^end/ s/^DA://p" lcov.info | xargs; }
  [[ " $(counts game/main.lua) " == " 1,2 3,2 "*" 6,30 "* && $(counts game/main.lua) != *,0* ]]
  [ "$(counts game/sign.lua)" = "2,30 3,0 5,30 6,2" ]
  [ "$(counts game/unused.lua)" = "1,0" ]
  [[ " $(counts packed.cart) " == *" $(grep -n 'return -1' packed.cart | cut -d: -f1),0 "* ]]
  run -0 genhtml lcov.info --output-directory html
  [ -f html/index.html ]
}

@test "a report never replaces the author's files" {
  write_cart game/main.lua
  write_cart first.cart
  write_cart other.txt
  mkdir game/test site
  echo '..' >game/map.txt
  echo '9 a' | tee game/test/run.input >keys
  echo '<h1>My site</h1>' >site/index.html
  ln -s first.cart link.xml
  files=(game/main.lua game/map.txt game/test/run.input first.cart other.txt keys link.xml)
  before=$(cat "${files[@]}" site/index.html)
  for option in --junit --coverage; do
    for file in "${files[@]}"; do
      run -2 dusk8 test game other.txt --input keys "$option" "$file"
      [[ $output == "$file: refusing to overwrite"* ]]
    done
  done
  run -2 dusk8 test game --junit both --coverage both
  [[ $output == *"need a file each" ]]
  run -2 dusk8 test game --output site
  [[ $output == "site/index.html: refusing to overwrite"* ]]
  [[ $(cat "${files[@]}" site/index.html) == "$before" ]]
}

@test "a report replaces an earlier one" {
  write_cart game.cart
  dusk8 test game.cart --junit junit.xml --coverage lcov.info --output results
  write_cart game.cart 'error("newer")'
  run -1 dusk8 test game.cart --junit junit.xml --coverage lcov.info --output results
  [[ $(<junit.xml) == *newer* && $(<results/index.html) == *newer* ]]
}

#!/usr/bin/env bats
# dusk8 help, and the manual page.

bats_require_minimum_version 1.5.0

@test "help lists the commands, the built-in carts and the topics" {
  run -0 "$DUSK8" help
  [[ $output == *"dusk8 run CART"*"dusk8 help [NAME]"*8bomb*shapes* ]]
  [ "$output" = "$("$DUSK8" --help)" ]
}

@test "a command shows its options, and wins over a topic of that name" {
  run -0 "$DUSK8" help run
  [[ $output == "Usage: dusk8 run CART"*"--frames N"* ]]
  [ "$output" = "$("$DUSK8" run --help)" ]
  run -0 "$DUSK8" help test
  [[ $output == "Usage: dusk8 test"* ]]
}

@test "a function shows every form and its example" {
  run -0 "$DUSK8" help colorSwap
  [[ ${lines[0]} == "colorSwap(from: number"* ]]
  [ "${lines[1]}" = "colorSwap()" ]
  [[ $output == *$'Example:\n  '* ]]
}

@test "letter case, punctuation and a method's type may be left out" {
  [ "$("$DUSK8" help circfill)" = "$("$DUSK8" help circFill)" ]
  for name in grid:flood Grid.flood flood; do
    run -0 "$DUSK8" help "$name"
    [[ ${lines[0]} == "Grid:flood("* ]]
  done
}

@test "types, fields, options, callbacks, topics and the test API have help" {
  [[ $("$DUSK8" help Grid) == *"width: integer"*"Grid:get"* ]]
  [[ $("$DUSK8" help input.mouseX) == "Input.mouseX: integer"* ]]
  [[ $("$DUSK8" help World.new) == *"gravity?: number"* ]]
  [[ $("$DUSK8" help update) == "update: fun(state"* ]]
  [[ $("$DUSK8" help sprites) == "Sprites and images"*Grid.image* ]]
  [[ $("$DUSK8" help test.golden) == "test.golden("* ]]
}

@test "an unknown name is a usage error that offers near misses" {
  run -2 --separate-stderr "$DUSK8" help circleFill
  [ -z "$output" ]
  run -2 "$DUSK8" help circleFill
  [[ $output == *"Did you mean circFill"* ]]
  run -2 "$DUSK8" help stroke
  [[ $output == *rectStroke*circStroke* ]]
  for name in "" : qqqqqq "$(printf 'x%.0s' {1..5000})" $'\e[2J\xff'; do
    run -2 "$DUSK8" help "$name"
    [[ $output == "There is no help on"* && $output != *$'\e'* ]]
  done
}

@test "an unknown format, or one with a name, is a usage error" {
  run -2 "$DUSK8" help --format pdf
  [[ $output == *"no format 'pdf'"* ]]
  run -2 "$DUSK8" help line --format man
}

@test "running text fits 80 columns" {
  for name in run test Grid World shapes; do
    "$DUSK8" help "$name" | LC_ALL=C.UTF-8 grep -E '.{81}' && return 1
  done
  [ "$("$DUSK8" help | wc -L)" -le 80 ]
}

@test "the manual page is well formed and has every option of run" {
  "$DUSK8" help --format man >"$BATS_TEST_TMPDIR/dusk8.1"
  mandoc -T lint -W warning "$BATS_TEST_TMPDIR/dusk8.1"
  page=$(mandoc -T ascii "$BATS_TEST_TMPDIR/dusk8.1" | sed 's/.\x08//g')
  for option in $("$DUSK8" help run | grep -oE -- '--[a-z]+'); do [[ $page == *"$option"* ]]; done
  [[ $page == *"dusk8 run CART"*"EXIT STATUS"* ]]
}

@test "the cheat sheet fits on two printed pages of 66 lines" {
  [ "$("$DUSK8" help --format cheat-sheet | wc -l)" -le 132 ]
}

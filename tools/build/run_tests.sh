#!/usr/bin/env bash
# Usage: DUSK8=COMMAND run_tests.sh LOG_FOLDER SUITE...
#
# Runs suites side by side, prints a line for each and the output of those that fail, and ends with
# the total. A suite is a bats file, a test for node, a cmocka program, or else a path for
# `dusk8 test`.
set -uo pipefail

logs=$1
shift
jobs=${JOBS:-$(nproc)}
time_limit=(timeout --kill-after=10 "${TEST_TIMEOUT:-600}")

# A sanitizer's usual status, 1, would pass for a cart's error.
export ASAN_OPTIONS=exitcode=99:${ASAN_OPTIONS-}
export UBSAN_OPTIONS=exitcode=99:print_stacktrace=1:${UBSAN_OPTIONS-}

# Xvfb picks a free display itself and reports it, so suites that start together cannot collide.
with_display() {
  local number server status
  exec {server}< <(exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 1280x960x24 2>/dev/null)
  local process=$!
  if ! read -r number <&"$server"; then
    echo "Xvfb did not start"
    return 1
  fi
  DISPLAY=:$number "$@"
  status=$?
  kill "$process"
  return $status
}

# `dusk8 test` leaves what shows a failure in the folder $2.
run_suite() {
  local bats=("${time_limit[@]}" bats --tap --print-output-on-failure)
  case $1 in
  */window/*.bats) with_display "${bats[@]}" "$1" ;;
  *.bats) "${bats[@]}" "$1" ;;
  *.test.js) "${time_limit[@]}" node --test-reporter=tap "$1" ;;
  *_test.exe) CMOCKA_MESSAGE_OUTPUT=TAP "${time_limit[@]}" ${WINE:+"$WINE"} "$1" ;;
  *_test) CMOCKA_MESSAGE_OUTPUT=TAP "${time_limit[@]}" "$1" ;;
  *) "${time_limit[@]}" "$DUSK8" test "$1" --output "$2" ;;
  esac
}

# Prints "PASSED FAILED SKIPPED" from TAP, or from the last line of `dusk8 test`.
count_results() {
  case $1 in
  *.bats | *.test.js | *_test | *_test.exe)
    awk '/^(not )?ok [0-9]+ .*# (skip|SKIP)/ { skipped++; next }
      /^ok [0-9]/ { passed++ }
      /^not ok [0-9]/ { failed++ }
      END { print passed + 0, failed + 0, skipped + 0 }' "$2"
    ;;
  *)
    awk '/^[0-9]+ passed, [0-9]+ failed/ { passed = $1; failed = $3; skipped = $5 }
      END { print passed + 0, failed + 0, skipped + 0 }' "$2"
    ;;
  esac
}

# Tests never see the user's display, sound device, settings or saves.
isolate() {
  unset DISPLAY WAYLAND_DISPLAY XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME
  unset MAKEFLAGS MFLAGS MAKELEVEL
  export HOME=$1 SDL_AUDIODRIVER=dummy
  mkdir -p "$HOME"
}

report_suite() {
  local suite=$1 name=$logs/${1//\//-} start=$SECONDS status passed failed skipped note=
  (isolate "$name.home" && run_suite "$suite" "$name.results") >"$name.log" 2>&1 </dev/null
  status=$?
  rm -rf "$name.home"
  read -r passed failed skipped < <(count_results "$suite" "$name.log")
  if ((failed == 0 && status != 0)); then
    failed=1 note=", exit status $status"
    ((status != 124)) || note=", out of time"
  elif ((passed + failed + skipped == 0)); then
    failed=1 note=", no tests"
  fi
  echo "$passed $failed $skipped" >"$name.count"
  if ((failed == 0)); then
    printf 'ok    %-44s %4d tests %3d s\n' "$suite" "$passed" $((SECONDS - start))
  else
    printf 'FAIL  %s (%d of %d tests%s)\n%s\n' "$suite" "$failed" $((passed + failed)) "$note" \
      "$(sed -e '/^ok [0-9]/d' -e 's/^/      /' "$name.log")" | tee "$name.failure"
  fi
}

rm -rf "$logs"
mkdir -p "$logs"
logs=$(realpath "$logs")
running=0
for suite in "$@"; do
  if ((running++ >= jobs)); then wait -n; fi
  report_suite "$suite" &
done
wait

shopt -s nullglob
for failure in "$logs"/*.failure; do head -n 1 "$failure"; done
cat /dev/null "$logs"/*.count | awk -v suites=$# '
  { passed += $1; failed += $2; skipped += $3 }
  END {
    failed += suites - NR
    printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
    exit failed > 0 || passed == 0
  }'

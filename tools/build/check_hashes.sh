#!/usr/bin/env bash
# Usage: check_hashes.sh COMMAND...
#        check_hashes.sh --pin COMMAND
#
# Replays every input file under carts/, and runs every cart in test/determinism/, with each
# COMMAND: a dusk8, perhaps after an emulator. Their hashes must be the pinned ones.
set -euo pipefail

pinned=test/determinism/hashes.txt

# The cart is the folder above test/, or NAME.cart beside NAME.input or NAME.MORE.input.
cart_of() {
  local name=${1##*/}
  case $1 in
  carts/*/test/*) echo "${1%%/test/*}" ;;
  *) echo "${1%/*}/${name%%.*}.cart" ;;
  esac
}

print_hash() {
  local name=$1 output
  shift
  output=$("${dusk8[@]}" run "$@" --headless --hash) || output=failed
  echo "$name ${output##*[$'\n' ]}"
}

print_hashes() {
  local dusk8 path
  read -ra dusk8 <<<"$1"
  while read -r path; do
    case $path in
    *.input) print_hash "$path" "$(cart_of "$path")" --input "$path" ;;
    *) print_hash "$path" "$path" ;;
    esac
  done < <(find carts test/determinism -name '*.input' -o -path 'test/*.cart' | LC_ALL=C sort)
}

if [[ $1 == --pin ]]; then
  hashes=$(print_hashes "$2")
  if grep ' failed$' <<<"$hashes"; then exit 1; fi
  echo "$hashes" >"$pinned"
  exit
fi

results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
commands=("$@")
for index in "${!commands[@]}"; do print_hashes "${commands[index]}" >"$results/$index" & done
wait

passed=0 failed=0
for index in "${!commands[@]}"; do
  if difference=$(diff --label pinned --label actual -U 0 "$pinned" "$results/$index"); then
    echo "ok    ${commands[index]}: $(wc -l <"$pinned") hashes"
    passed=$((passed + 1))
  else
    printf 'FAIL  %s\n%s\n' "${commands[index]}" "$difference"
    failed=$((failed + 1))
  fi
done
((failed < $#)) || echo "No build agrees with $pinned. If that is meant, run make pin-hashes."
echo "$passed passed, $failed failed"
((failed == 0))

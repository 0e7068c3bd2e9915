#!/usr/bin/env bats
# What the README and docs/ show and point to is real.

load markdown

pages() {
  find ./*.md docs -name '*.md' 2>/dev/null
}

@test "every complete cart in the README and docs runs" {
  # The reference's examples have a test of their own.
  for page in $(pages | grep -v docs/api.md); do extract_lua_blocks "$page" "$BATS_TEST_TMPDIR"; done
  mapfile -t carts < <(grep -rlE '^function (update|draw)\(' "$BATS_TEST_TMPDIR")
  [ "${#carts[@]}" -gt 0 ]
  "$DUSK8" test "${carts[@]}" -o "$BATS_TEST_TMPDIR/results"
}

@test "every link and picture leads to a file" {
  for page in $(pages); do
    while read -r target; do
      [[ -e $(dirname "$page")/$target ]] || broken+=" $page:$target"
      links=$((${links:-0} + 1))
    done < <(sed -E '/^\x60{3}/,/^\x60{3}/d' "$page" | grep -oP '(\]\(|<img src=")\K(?!https?:)[^#)"]+')
  done
  [ "$links" -gt 0 ]
  echo "broken:${broken-}"
  [ -z "${broken-}" ]
}

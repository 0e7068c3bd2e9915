#!/usr/bin/env bats
# The stubs and settings that authors get: they accept good carts and report mistakes.

bats_require_minimum_version 1.5.0
load ../cli/markdown

check_types() {
  tools/build/check_lua_types.sh "$LUALS" "$BATS_TEST_TMPDIR/scratch" "$@"
}

check_names() {
  "$DUSK8" help --format luacheck >"$BATS_TEST_TMPDIR/.luacheckrc"
  env -C "$BATS_TEST_TMPDIR" luacheck --formatter plain "$@"
}

# Writes main.lua from standard input. `marked` is the numbers of its lines that end with "-- $1".
write_cart() {
  cat >"$BATS_TEST_TMPDIR/main.lua"
  marked=$(grep -n -- "-- .*$1" "$BATS_TEST_TMPDIR/main.lua" | cut -d : -f 1)
}

reported_lines() { grep -oP 'main.lua:\K[0-9]+' <<<"$output" | sort -nu; }

mistakes() {
  cat <<'END'
local ground = Grid.new(8, 8)
local world = World.new { gravity = 0.1 }
local ball = world:circle { x = 1, y = 2, radius = 3 }
ball.fuse = 60
screen.owner = ball.fuse
initialState = { names = { "a" } }

---@param input Input
function update(_, input)
  if input.leftPressed or input.p2.a then ball.vx = random(2) + random(1, 2) end
  if input.lefft then world:step() end -- types
  circFil(1, 2, 3) -- types, names
  circFill(1, "2", 3) -- types
  circFill(1, 2) -- types
  ground:set(1, 1, "rock") -- types
  ground:flod(1, 1, 2) -- types
  ball:wak() -- types
  Grid.neww(1, 1) -- types, names
  world:circle { x = 1 } -- types
  ball.x = "left" -- types
end

function draw()
  print(1, 2, "score", 3)
  print("score") -- types
  colorSwap()
  colorSwap(1, 2)
  for _, name in ipairs { "a" } do clear(name) end -- types
  os.time() -- types, names
  collectgarbage() -- types, names
  test.step() -- names
end

function drawActors() end
END
}

@test "lua-language-server reports the mistakes and nothing else" {
  write_cart types < <(mistakes)
  run -1 check_types "$BATS_TEST_TMPDIR/main.lua"
  [ "$(reported_lines)" = "$marked" ]
}

@test "luacheck reports the unknown names and nothing else" {
  write_cart names < <(mistakes)
  run -1 check_names main.lua
  [ "$(reported_lines)" = "$marked" ]
}

@test "every example in the reference suits the stubs" {
  "$DUSK8" help --format markdown >"$BATS_TEST_TMPDIR/api.md"
  extract_lua_blocks "$BATS_TEST_TMPDIR/api.md" "$BATS_TEST_TMPDIR"
  run check_types "$BATS_TEST_TMPDIR"/api-*.cart
  grep -oP '^[^:]+\.cart' <<<"$output" | sort -u | xargs -r tail -v -n +1
  [ "$status" -eq 0 ]
}

@test "the base library's stubs and luacheck know every global that a cart has" {
  echo 'for name in pairs(_G) do log(name) end' >"$BATS_TEST_TMPDIR/globals.cart"
  "$DUSK8" run "$BATS_TEST_TMPDIR/globals.cart" --headless --frames 1 |
    sed 's/.*/log(&)/' >"$BATS_TEST_TMPDIR/main.lua"
  grep -q pairs "$BATS_TEST_TMPDIR/main.lua"
  check_types "$BATS_TEST_TMPDIR/main.lua"
  check_names main.lua
}

-- Distances against libtcod's Dijkstra map, and the flow against its own rule in plain Lua.

local GRIDS = "$TIME_CART test/bench/primitives/grids.cart --window 1 --set input=%s --set size=%d"
local FLOW = "$TIME_CART test/bench/primitives/flow.cart --set scene="
local BUILD = "cc -O2 -I. test/bench/peers/tcod.c $BENCH_BUILD/../libdusk8.a -ltcod -lm"
  .. " -o $BENCH_BUILD/tcod"

-- An input, its size, and libtcod's time in yardsticks.
local SEARCHES = { { "caves", 128 }, { "caves", 1024 }, { "maze", 128 }, { "maze", 1024 } }

local rows = {}
for _, search in ipairs(SEARCHES) do
  local input, size, yardsticks = table.unpack(search)
  local cart = GRIDS:format(input, size)
  rows[#rows + 1] = {
    name = ("distances %s %d"):format(input, size),
    ours = cart .. " --set job=distances --frames " .. (size <= 128 and 50 or 10),
    peer = {
      name = "libtcod",
      build = BUILD,
      command = cart .. " --set job=print --frames 1 | $BENCH_BUILD/tcod " .. size,
      yardsticks = yardsticks,
    },
    target = 5,
  }
end

for _, downpour in ipairs { { "full", 1 }, { "half", 0.5 } } do
  rows[#rows + 1] = {
    name = "flow 256, " .. downpour[1],
    ours = FLOW .. downpour[1] .. " --frames 30 --window 1",
    peer = { name = "Lua 5.4", command = "lua5.4 test/bench/peers/flow.lua " .. downpour[2] },
    target = 20,
  }
end

for _, scene in ipairs {
  { "settled", "settled", 5 },
  { "stream of 200", "stream --set height=200", 50 },
  { "stream of 1000", "stream --set height=1000", 50 },
} do
  rows[#rows + 1] = {
    name = "flow 4096, " .. scene[1],
    ours = FLOW .. scene[2] .. " --frames 2000 --skip 2 --report mean",
    unit = "µs",
    limit = scene[3],
  }
end
return rows

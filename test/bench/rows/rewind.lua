-- What a long run and its history cost. Each cart is played once, and its rows share the figures.

local MINUTE, HOUR = 3600, 216000
local FRAME_MS = 1000 / 60

---@param cart string
---@param frames integer
---@return fun(figure: string): string command
local function played(cart, frames)
  local file = ("%s/rewind-%s.txt"):format(os.getenv("BENCH_BUILD"), cart:match("([%w-]+)[^/]*$"))
  os.remove(file)
  local play = ("$BENCH_BUILD/time_rewind %s %d > %s"):format(cart, frames, file)
  return function(figure)
    return ("{ test -f %s || %s; } && sed -n 's/^%s //p' %s"):format(file, play, figure, file)
  end
end

local bomb = played("carts/8bomb", HOUR)
local mushroom = played("carts/mushroom", HOUR)
local large = played("test/bench/rewind/large-heap.cart", 2 * MINUTE)
local dropped = played("test/bench/rewind/dropped.cart", 2 * MINUTE)
local plain = played("test/bench/rewind/never-large.cart", 2 * MINUTE)

return {
  { name = "8bomb hour: worst seek", ours = bomb("seek"), unit = "ms", limit = 100 },
  { name = "8bomb hour: history", ours = bomb("memory"), unit = "MiB", limit = 64 },
  { name = "8bomb hour: upkeep", ours = bomb("upkeep"), unit = "us", limit = 50 },
  { name = "8bomb hour: worst rewind", ours = bomb("backwards"), unit = "ms", limit = FRAME_MS },
  -- The machine's most memory in the second half of the hour, over its most in the first.
  { name = "8bomb hour: growth", ours = bomb("growth"), unit = "x", limit = 1.1 },
  { name = "mushroom hour: growth", ours = mushroom("growth"), unit = "x", limit = 1.1 },
  { name = "32 MiB heap: worst frame", ours = large("frame"), unit = "ms", limit = FRAME_MS },
  { name = "32 MiB heap: worst rewind", ours = large("backwards"), unit = "ms", limit = FRAME_MS },
  { name = "32 MiB heap: history", ours = large("memory"), unit = "MiB", limit = 144 },
  {
    name = "40 MiB dropped: history",
    ours = dropped("memory"),
    unit = "MiB",
    peer = { name = "never taken", command = plain("memory") },
    target = 0.95,
  },
}

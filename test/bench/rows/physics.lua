-- A step of a pile of circles against Chipmunk, once both have settled for five seconds.

-- How many circles, and Chipmunk's time in yardsticks.
local PILES = { { 100, 0.123 }, { 1000, 2.08 }, { 10000, 32 } }
local OURS = "$TIME_CART test/bench/primitives/pile.cart --frames 360 --skip 300 --set count="
local BUILD = "cc -O2 -I. test/bench/peers/chipmunk.c -lchipmunk -lm -o $BENCH_BUILD/chipmunk"

---@param results string
---@return number
local function deepest(results)
  local overlap = 0
  for figure in results:gmatch("overlap (%S+)") do
    overlap = math.max(overlap, tonumber(figure))
  end
  return overlap
end

---@param ours string
---@param peer string
---@return boolean, string
local function noMoreOverlap(ours, peer)
  local why = ("overlap of %.3f, against %.3f"):format(deepest(ours), deepest(peer))
  return ours:find("overlap") ~= nil and deepest(ours) <= deepest(peer), why
end

local rows = {}
for i, pile in ipairs(PILES) do
  local count, yardsticks = table.unpack(pile)
  rows[i] = {
    name = "pile " .. count,
    ours = OURS .. count,
    peer = {
      name = "Chipmunk",
      build = BUILD,
      command = "$BENCH_BUILD/chipmunk " .. count,
      yardsticks = yardsticks,
    },
    target = 5,
    check = noMoreOverlap,
  }
end
return rows

-- A step of a pile of circles against Chipmunk, once both have settled for five seconds; and of
-- piles and chains against Box2D, from the drop on.

-- How many circles, and Chipmunk's time in yardsticks.
local PILES = { { 100, 0.123 }, { 1000, 2.08 }, { 10000, 32 } }
local OURS = "$TIME_CART test/bench/primitives/pile.cart --frames 360 --skip 300 --set count="
local BUILD = "cc -O2 -I. test/bench/peers/chipmunk.c $BENCH_BUILD/../libdusk8.a -lchipmunk -lm"
  .. " -o $BENCH_BUILD/chipmunk"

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
    target = 3,
    check = noMoreOverlap,
  }
end

-- A kind, how many, their size, the steps, Box2D 3.1.1's time in yardsticks, and our target.
local SCENES = {
  { "circles", 1000, 6, 200, 0.89, 3 },
  { "boxes", 100, 8, 400, 0.107, 2 },
  { "boxes", 500, 8, 300, 0.55, 2 },
  { "pieces", 100, 8, 400, 0.107, 1 },
  { "pieces", 500, 8, 300, 0.55, 1 },
  { "pieces", 100, 32, 400, 0.098, 1 },
  { "pieces", 100, 8, 900, 0.020, 1, sleep = true },
  { "beads", 500, 25, 400, 0.39, 2 },
  { "planks", 500, 25, 300, 0.37, 2 },
  { "ragged", 100, 12, 400 },
}
local SCENE = "$TIME_CART test/bench/primitives/physics.cart --report mean --repeat 3"
  .. " --set kind=%s --set count=%d --set size=%d --frames %d --set sleep=%s"

for _, scene in ipairs(SCENES) do
  local kind, count, size, steps, yardsticks, target = table.unpack(scene)
  rows[#rows + 1] = {
    name = ("%d %s of %d%s"):format(count, kind, size, scene.sleep and ", sleep" or ""),
    ours = SCENE:format(kind, count, size, steps, scene.sleep),
    peer = yardsticks and { name = "Box2D", yardsticks = yardsticks },
    target = target,
    limit = not yardsticks and 0.6 or nil,
  }
end

local EDITS = "$TIME_CART test/bench/primitives/far_edits.cart --frames 2000 --skip 100"
  .. " --report mean --repeat 3 --set edits="
rows[#rows + 1] = {
  name = "terrain, two far edits",
  ours = EDITS .. 2,
  peer = { name = "one edit", command = EDITS .. 1 },
  target = 1 / 3,
}
return rows

local bombs = require("bombs")
local ground = require("ground")
local strata = require("strata")
local stage = test.load("helpers/stage.lua")

-- Craters that leave a slab at x = 64 hanging by its right side, and one that cuts it off.
local UNDERCUT = { { 24, 75 }, { 30, 105 }, { 64, 118 }, { 104, 75 } }
local LAST_CUT = { 96, 102 }

local function cutSlab(game, shift)
  for _, crater in ipairs(UNDERCUT) do
    ground.crater(game.ground, (crater[1] + shift) % 128, crater[2])
  end
  test.step(5)
  test.equal(game.chunks, {})
  ground.crater(game.ground, (LAST_CUT[1] + shift) % 128, LAST_CUT[2])
  local solid = stage.firm(game):count()
  test.step(2)
  test.equal(#game.chunks, 1)
  return solid
end

local function pixelsInChunks(game)
  local total = 0
  for _, chunk in ipairs(game.chunks) do
    total = total + chunk.body.count
  end
  return total
end

local function waitForChunks(game)
  test.waitUntil(function()
    return #game.chunks == 0
  end, 900)
end

test.case("starts at y = 70 in colour 1, with a lit top, a shaded underside and stones", function()
  local game = stage.quiet()
  local pixels, top = game.ground.pixels, game.ground.top
  test.equal(pixels:count(nil, 0, 0, 128, 70 - top), 0)
  test.equal(screen:count(0, 8, 70, 48, 1), 48)
  assert(screen:count(1, 0, 71, 128, 40) > 0.8 * 128 * 40)
  assert(screen:count(4, 0, 71, 128, 40) > 0 and screen:count(5, 0, 71, 128, 40) > 0)
  ground.crater(game.ground, 64, 110)
  test.step()
  assert(screen:count(2, 60, 84, 9, 1) > 4)
end)

test.case("the strata change with depth, and never end", function()
  local seen, count = {}, 0
  for y = 70, 1000, 10 do
    count, seen[strata.at(y)] = count + (seen[strata.at(y)] and 0 or 1), true
  end
  test.equal(count, 6)
  assert(seen[strata.at(1e9)])
end)

for _, shift in ipairs({ 0, 64 }) do
  test.case("a slab cut loose at x = " .. (64 + shift) .. " falls and becomes ground", function()
    local game = stage.withoutPlayer()
    local solid = cutSlab(game, shift)
    local body = game.chunks[1].body
    test.equal(body.count + stage.firm(game):count(), solid, "no pixel is lost as it breaks off")
    assert(not ground.isSolid(game.ground, 64 + shift, 75))
    waitForChunks(game)
    test.near(stage.firm(game):count(), solid, 40)
    assert(ground.isSolid(game.ground, 64 + shift, 135), "it lies in the crater")
    test.step(60)
    test.equal(game.chunks, {})
    test.equal(stage.floatingPieces(game), 0)
  end)
end

test.case("a layer that goes right round the world falls", function()
  local game = stage.withoutPlayer()
  for x = 0, 127, 32 do
    ground.crater(game.ground, x, 115)
  end
  test.step(2)
  assert(pixelsInChunks(game) > 128 * 18)
  waitForChunks(game)
  local pixels, top = game.ground.pixels, game.ground.top
  test.equal(pixels:count(nil, 0, 70 - top, 128, 20), 0)
  assert(pixels:count(nil, 0, 100 - top, 128, 30) > 128 * 15)
  test.equal(stage.floatingPieces(game), 0)
end)

test.case("a tower cracks into chunks that cannot reach round the world", function()
  local game = stage.withoutPlayer()
  for y = 70, 290, 10 do
    stage.carve(game, { { 0, y }, { 24, y }, { 104, y } })
  end
  ground.crater(game.ground, 64, 290)
  test.step(3)
  assert(#game.chunks >= 3 and pixelsInChunks(game) > 24 * 150)
  for _, chunk in ipairs(game.chunks) do
    assert(chunk.body.radius < 60)
  end
  waitForChunks(game)
  test.equal(stage.floatingPieces(game), 0)
end)

test.case("a blast breaks a chunk that is still falling", function()
  local game = stage.withoutPlayer()
  cutSlab(game, 0)
  local before = game.chunks[1].body.count
  bombs.blast(game, 64, 55)
  local after = pixelsInChunks(game)
  assert(after > 0 and after < before - 100, after)
  waitForChunks(game)
end)

test.case("ground falls exactly when its drawn outline is cut off", function()
  local cuts, holds = 0, 0
  for _ = 1, 12 do
    local game = require("game").new()
    for _ = 1, 25 do
      ground.crater(game.ground, math.random() * 128, 70 + math.random() * 220)
      local floating, solid = stage.floatingPieces(game), stage.firm(game):count()
      local lumps = ground.takeLoose(game.ground, math.maxinteger)
      test.equal(#lumps, floating)
      test.equal(stage.floatingPieces(game), 0)
      test.equal(stage.firm(game):count() < solid, floating > 0)
      cuts, holds = cuts + floating, holds + (floating == 0 and 1 or 0)
    end
  end
  assert(cuts > 20 and holds > 20, "both outcomes must be tried")
end)

for seed = 1, 3 do
  test.case("every chunk settles after a bombardment, seed " .. seed, { seed = seed }, function()
    local game = stage.withoutPlayer()
    for _ = 1, 30 do
      bombs.blast(game, math.random() * 128, 80 + math.random() * 200)
      test.step(8)
    end
    waitForChunks(game)
    test.step(30)
    waitForChunks(game)
    test.equal(stage.floatingPieces(game), 0)
  end)
end

test.case("pixels that are updated in bands equal those made all at once", function()
  local game = stage.withoutPlayer()
  cutSlab(game, 0)
  waitForChunks(game)
  local land = game.ground
  ground.follow(land, 200)
  local whole = require("soil").render(land.density, land.paint, 0, true)
  test.equal(whole:copy(stage.firm(game)), 0)
end)

test.case("a bomb that falls far out of sight cannot dig out the bottom", function()
  local game = stage.withoutPlayer()
  for y = 70, ground.bottom(game.ground) - 50, 15 do
    ground.crater(game.ground, 20, y)
  end
  bombs.add(game, 20, 60)
  test.step(200)
  test.equal(game.bombs, {})
end)

test.case("memory stays flat, however deep the player goes", function()
  local game, body = stage.quiet()
  -- With all but 2 MiB taken, keeping even half of the ground that goes by would run out.
  local ballast = {}
  while pcall(function()
    table.insert(ballast, Grid.new(1024, 256))
  end) do
    assert(#ballast < 1000)
  end
  for _ = 1, 8 do
    table.remove(ballast)
  end

  body.fixed = true
  for y = 100, 20000, 20 do
    body.y = y
    if y % 100 == 0 then
      bombs.blast(game, random(127), y + 40)
    end
    test.step()
  end
  assert(game.score > 19000 and #ballast > 200)
  assert(ground.bottom(game.ground) > body.y + 128)
  assert(game.ground.pixels:count(nil, 0, 400, 128, 100) > 128 * 30)
end)

local bombs = require("bombs")
local ground = require("ground")
local materials = require("materials")
local stage = test.load("helpers/stage.lua")

-- Fills a crater at x = 30 with something loose.
local function pool(game, value, depth)
  ground.crater(game.ground, 30, 70)
  game.ground.pixels:copy(Grid.new(60, depth, value), 0, 95 - depth - game.ground.top, {
    mode = "under",
  })
  test.step(30)
end

local function repaint(game, value)
  game.ground.paint:fill(value, 0, 60 - game.ground.top, 128, 100)
  ground.crater(game.ground, 64, 44)
end

test.case("each deeper stratum holds its own material, and the topsoil none", function()
  local game, body = stage.quiet()
  body.fixed = true
  local function holds(top, value)
    return game.ground.pixels:count(value, 0, top - game.ground.top, 128, 128) > 100
  end
  local expected = {
    materials.SAND,
    materials.WATER,
    materials.STONE + 4,
    materials.ICE,
    materials.LAVA,
  }
  for number, value in ipairs(expected) do
    assert(number > 1 or not holds(56, value))
    ground.follow(game.ground, 64 + 128 * number)
    assert(holds(64 + 128 * number, value), number)
  end
end)

test.case("no caves bring down the world above them", function()
  for _ = 1, 20 do
    local land = require("game").new().ground
    for depth = 0, 900, 64 do
      ground.follow(land, depth)
      for _, lump in ipairs(ground.takeLoose(land, math.maxinteger)) do
        assert(lump.paint.width < 128 or lump.y < land.top + 64, depth)
      end
    end
  end
end)

test.case("sand pours into a crater that opens its cave", function()
  local game = stage.withoutPlayer()
  local pixels, top = game.ground.pixels, game.ground.top
  pool(game, materials.SAND, 20)
  ground.crater(game.ground, 56, 108)
  test.step(200)
  assert(pixels:count(materials.SAND, 0, 110 - top, 128, 30) > 200)
end)

test.case("a jump frees a player who is covered in sand", function()
  local game, body = stage.quiet(30)
  ground.crater(game.ground, 30, 70)
  test.step(200)
  for _ = 1, 40 do
    game.ground.pixels:fill(materials.SAND, 20, 60 - game.ground.top, 20, 1)
    test.step()
  end
  test.step(100)
  assert(ground.isSolid(game.ground, body.x, body.y - 8))
  for _ = 1, 8 do
    test.press("a")
    test.step(25)
  end
  assert(not game.world:ray(body.x, body.y, body.x, 0, 0))
end)

test.case("a bomb floats on water, and lights and goes off there", function()
  local game = stage.withoutPlayer()
  pool(game, materials.WATER, 22)
  local bomb = bombs.add(game, 30, 60)
  test.step(300)
  assert(bomb.lit and not bomb.body.grounded and bomb.body.y < 78)
  test.step(200)
  test.equal(game.bombs, {})
  assert(not ground.isSolid(game.ground, 30, 96))
end)

test.case("stone takes two blasts", function()
  local game = stage.withoutPlayer()
  repaint(game, materials.STONE + 4)
  game.ground.stone:fill(255)
  bombs.blast(game, 64, 70)
  test.equal(ground.at(game.ground, 64, 85), 3)
  test.equal(ground.at(game.ground, 20, 85), materials.STONE + 4)
  bombs.blast(game, 64, 70)
  test.equal(ground.at(game.ground, 64, 85), 0)
end)

test.case("on ice the ball is slow to start, and slides much further", function()
  local game, body = stage.quiet()
  local function pushAndCoast()
    body.x, body.vx = 10, 0
    test.hold("right", 10)
    local speed = body.vx
    test.step(40)
    return speed, body.vx / speed
  end
  local speed, kept = pushAndCoast()
  repaint(game, materials.ICE)
  local iceSpeed, iceKept = pushAndCoast()
  assert(iceSpeed < speed * 0.6 and iceKept > 0.75 and kept < 0.2)
end)

test.case("lava kills a player who stays in it, but not one who jumps out", function()
  local game, body = stage.quiet(100)
  pool(game, materials.LAVA, 22)
  body.x, body.y = 50, 72
  test.step(20)
  assert(game.player.heat > 0)
  test.hold("right a", 60)
  assert(game.player.alive and game.player.heat == 0)
  body.x, body.y, body.vx = 30, 74, 0
  test.step(70)
  assert(not game.player.alive)
end)

test.case("lava in the open crusts over", function()
  local game = stage.withoutPlayer()
  pool(game, materials.LAVA, 6)
  test.step(8000)
  test.equal(game.ground.pixels:count(materials.LAVA, 0, 0, 128, 100 - game.ground.top), 0)
end)

local bombs = require("bombs")
local ground = require("ground")
local stage = test.load("helpers/stage.lua")

for seed = 1, 3 do
  test.case("a bomb lands within three seconds, seed " .. seed, { seed = seed }, function()
    test.press("a")
    test.waitUntil(function()
      return state.game.bombs[1].lit
    end, 178)
  end)
end

for score, percent in pairs({ [0] = 0.25, [800] = 1.25, [4000] = 5.25 }) do
  test.case("at a score of " .. score .. " the chance is " .. percent .. "%", function()
    local game, frames = state.game, 40000
    test.near(bombs.chance(score), percent / 100)
    game.score, game.dropped = score, 10
    bombs.add(game, 0, 0)
    for _ = 1, frames do
      bombs.drop(game)
    end
    local expected = frames * percent / 100
    test.near(#game.bombs - 1, expected, 4 * math.sqrt(expected))
  end)
end

test.case("bombs drop from x = 8 to 120, 300 above the player", function()
  local game, least, most = state.game, math.huge, -math.huge
  game.score = 80000
  for i = 1, 1500 do
    bombs.drop(game)
    local body = game.bombs[i].body
    least, most = math.min(least, body.x), math.max(most, body.x)
    test.near(body.y, game.player.body.y - 300)
  end
  test.equal({ least, most }, { 8, 120 })
end)

test.case("a bomb is owed after a second with none falling or in sight", function()
  local game = state.game
  bombs.chance = function()
    return 0
  end
  game.dropped, game.lull = 10, 0
  bombs.add(game, 20, -100).lit = true
  for frame = 1, 200 do
    bombs.drop(game)
    test.equal(#game.bombs, frame < 60 and 1 or 2)
  end
end)

test.case("the fuse is lit on landing, and each interval is 0.75 of the last", function()
  local game = stage.withoutPlayer()
  local bomb = bombs.add(game, 20, -600)
  test.step(120)
  assert(not bomb.lit and bomb.countdown == 100)
  test.waitUntil(function()
    return bomb.body.grounded
  end)

  local intervals, waited, last = {}, 0, bomb.interval
  while #game.bombs > 0 do
    test.step()
    waited = waited + 1
    if bomb.interval ~= last then
      assert(bomb.flash > 0)
      table.insert(intervals, waited)
      waited, last = 0, bomb.interval
    end
  end
  test.equal(intervals, { 100, 75, 57, 43, 32, 24, 18, 14, 11, 8, 6, 5, 4, 3, 2, 2, 2 })
  assert(not ground.isSolid(game.ground, 20, 80))
end)

test.case("a bomb whose time is up waits for the ground", function()
  local game = stage.withoutPlayer()
  local bomb = bombs.add(game, 20, -100)
  bomb.lit, bomb.interval = true, 0.9
  test.step(60)
  test.equal(#game.bombs, 1)
  test.step(30)
  test.equal(#game.bombs, 0)
end)

for _, x in ipairs({ 64, 3, 126.5 }) do
  test.case("a blast at x = " .. x .. " leaves a round crater of radius 25", function()
    local game = stage.withoutPlayer()
    bombs.blast(game, x, 120)
    for degrees = 0, 355, 5 do
      local dx, dy = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
      assert(not ground.isSolid(game.ground, x + 24 * dx, 120 + 24 * dy), degrees)
      assert(ground.isSolid(game.ground, x + 26 * dx, 120 + 26 * dy), degrees)
    end
  end)
end

for _, x in ipairs({ 64, 120 }) do
  test.case("a blast kills a player at x = " .. x .. " within 18.75", function()
    local game, body = stage.quiet(x)
    bombs.blast(game, (x + 18.8) % 128, body.y)
    assert(game.player.alive)
    bombs.blast(game, (x + 18.7) % 128, body.y)
    assert(not game.player.alive)
  end)

  test.case("a blast knocks bodies at x = " .. x .. " back by offset * 30 / distance^2", function()
    local game, body = stage.quiet(x)
    local bomb = bombs.add(game, x, body.y - 80).body
    bombs.blast(game, (x + 30) % 128, body.y - 40)
    test.near(body.vx, -30 * 30 / 50 ^ 2, 1e-4)
    test.near(body.vy, 40 * 30 / 50 ^ 2, 1e-4)
    test.near(bomb.vx, -30 * 30 / 50 ^ 2)
    test.near(bomb.vy, -40 * 30 / 50 ^ 2)
  end)
end

test.case("the ground caves in under a player who is walled in", function()
  local game, body = stage.quiet()
  require("game").provoke = require("tremor").update
  ground.crater(game.ground, 64, 130)
  body.y = 130
  test.step(require("rules").PATIENCE - 120)
  local score = game.score
  test.step(100)
  test.equal(game.score, score)
  test.step(200)
  assert(game.player.alive and game.score > score + 20)
end)

test.case("a player who waits in the open is not aimed at", function()
  local game = stage.quiet()
  test.step(1300)
  test.equal(game.bombs, {})
  test.equal(game.ground.pixels:count(nil, 0, 70 - game.ground.top, 128, 1), 128)
end)

test.case("the explosion shrinks by 0.8 and darkens a shade every 4 frames", function()
  local game = stage.withoutPlayer()
  bombs.blast(game, 64, 40)
  local disc = game.effects.explosions[1]
  for shade = 0, 6 do
    test.step(3)
    test.near(disc.radius, 20 * 0.8 ^ shade)
    test.equal(disc.color, shade)
    test.step()
  end
  test.equal(game.effects.explosions, {})
end)

test.case("an explosion shows on both sides of the seam", function()
  local game = stage.quiet()
  bombs.blast(game, 0, 30)
  game.view.shake = 0
  test.step()
  test.equal({ screen:get(17, 30), screen:get(111, 30) }, { 0, 0 })
end)

test.case("the screen shakes by 20, falling by 0.7 a frame", function()
  local game = stage.quiet()
  bombs.blast(game, 0, 30)
  local moved = false
  for frame = 0, 5 do
    test.near(game.view.shake, 20 * 0.7 ^ frame)
    test.step()
    moved = moved or game.view.shakeX ~= 0
  end
  test.step(10)
  assert(moved)
  test.equal({ game.view.shakeX, game.view.shakeY }, { 0, 0 })
end)

local bombs = require("bombs")
local ground = require("ground")
local rules = require("rules")
local stage = test.load("helpers/stage.lua")

test.case("rests on the ground at y = 70, with a radius of 4", function()
  local _, body = stage.quiet()
  test.equal(body.radius, 4)
  test.near(body.y, 66, 0.05)
end)

for button, sign in pairs({ left = -1, right = 1 }) do
  test.case(button .. " accelerates by 0.08 on the ground, which keeps 0.95", function()
    local _, body = stage.quiet()
    test.hold(button)
    test.near(body.vx, sign * 0.08 * 0.95)
    test.step()
    test.near(body.vx, sign * 0.08 * 0.95 * 0.95)
  end)

  test.case(button .. " accelerates by 0.02 in the air", function()
    local _, body = stage.quiet()
    test.press("a")
    test.hold(button, 10)
    test.near(body.vx, sign * 0.2)
  end)
end

for _, button in ipairs({ "a", "up" }) do
  test.case(button .. " jumps at 2, against a gravity of 0.06", function()
    local _, body = stage.quiet()
    test.hold(button)
    test.near(body.vy, -2 + 0.06)
    test.step(10)
    test.near(body.vy, -2 + 11 * 0.06)
  end)
end

test.case("touching the ground banks one jump, and only one", function()
  local _, body = stage.quiet()
  body.y = 10
  test.step(10)
  test.press("a")
  test.near(body.vy, -2 + 2 * 0.06)
  test.press("a")
  test.near(body.vy, -2 + 4 * 0.06)
end)

test.case("no body falls faster than 5", function()
  local game, body = stage.quiet()
  local bomb = bombs.add(game, 10, -900)
  body.y = -900
  test.step(120)
  test.near(body.vy, 5)
  test.near(bomb.body.vy, 5)
end)

test.case("gravity and the jump can be changed in mid-game", function()
  local _, body = stage.quiet()
  rules.GRAVITY, rules.JUMP_SPEED = 0.1, 3
  test.hold("a")
  test.near(body.vy, -3 + 0.1)
end)

test.case("pushes bombs, across the seam too", function()
  local game = stage.quiet(110)
  local bomb = bombs.add(game, 122, 65)
  test.hold("right", 50)
  assert(bomb.body.x > 4 and bomb.body.x < 64, "the bomb is at " .. bomb.body.x)
end)

test.case("is pushed by bombs", function()
  local game, body = stage.quiet()
  bombs.add(game, 50, 65).body.vx = 2
  test.step(30)
  assert(body.x > 68)
end)

test.case("rolls across the seam, and shows on both sides of it", function()
  local _, body = stage.quiet(120)
  test.waitUntil(function()
    return body.x < 64
  end, 60, "right")
  test.equal({ screen:get(1, 63), screen:get(127, 63) }, { 0, 0 })
end)

test.case("the camera is still while the player is between y = 32 and 96", function()
  local game, body = stage.quiet()
  body.fixed = true
  for _, y in ipairs({ 32, 96 }) do
    body.y = y
    test.step(5)
    test.equal(game.view.y, 0)
  end
end)

for y, excess in pairs({ [22] = -10, [106] = 10 }) do
  test.case("the camera follows to y = " .. y .. " with a pull of 0.2, momentum 0.8", function()
    local game, body = stage.quiet()
    body.fixed, body.y = true, y
    test.step()
    local first = excess * 0.2
    test.near(game.view.y, first)
    test.step()
    test.near(game.view.y, first + first * 0.8 + (excess - first) * 0.2)
  end)
end

test.case("the score is the greatest depth below the first landing", function()
  local game, body = stage.quiet()
  test.equal(game.score, 0)
  ground.crater(game.ground, 64, 70)
  test.step(120)
  local score = game.score
  test.near(score, 25, 1)
  test.press("a")
  test.step(20)
  assert(body.y < 70)
  test.equal(game.score, score)
end)

test.case("the score is marked at both edges of the screen", function()
  local game = stage.quiet()
  ground.crater(game.ground, 64, 70)
  test.step(120)
  local row = math.floor(game.landing + 4 + game.score - math.floor(game.view.y))
  test.equal({ screen:get(0, row), screen:get(3, row) }, { 0, 7 })
  test.equal({ screen:get(127, row), screen:get(124, row) }, { 0, 7 })
end)

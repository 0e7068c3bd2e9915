local curtain = require("curtain")
local ground = require("ground")
local stage = test.load("helpers/stage.lua")

local function digAndDie()
  local game = stage.quiet()
  ground.crater(game.ground, 64, 70)
  test.step(120)
  stage.die()
  stage.waitFor("result")
  return game.score
end

test.case("the title waits, with no bombs", { save = { best = 412 } }, function()
  test.step(300)
  test.equal({ state.scene, state.game.bombs }, { "title", {} })
  test.golden("title")
end)

test.case("the music loops until death stops it", function()
  assert(isSongPlaying())
  stage.quiet()
  test.step(4500)
  assert(isSongPlaying())
  stage.die()
  assert(not isSongPlaying())
end)

test.case("each stratum has its own look", function()
  local game, body = stage.quiet()
  body.fixed, require("rules").LAVA_FRAMES = true, math.huge
  for depth = 1, 5 do
    body.y = 150 + 128 * depth
    ground.follow(game.ground, body.y)
    stage.carve(game, { { 64, body.y - 21 }, { 50, body.y - 50 }, { 76, body.y - 80 } })
    test.step(100)
    test.golden("stratum" .. depth)
  end
end)

test.case("the result shows the score", function()
  digAndDie()
  test.step(90)
  test.golden("result")
end)

test.case("the result comes to a standstill, so that a rewind skips it", function()
  local function colors()
    local all = {}
    for index = 0, screen.width * screen.height - 1 do
      all[index + 1] = getPixel(index % screen.width, index // screen.width)
    end
    return table.concat(all)
  end
  digAndDie()
  test.step(require("hud").RESULT_FRAMES)
  local first = colors()
  for _ = 1, 6 do
    test.step(7)
    assert(colors() == first)
  end
end)

test.case("a player who keeps tapping jump still sees the result for a second", function()
  stage.quiet()
  stage.die()
  local shown = 0
  while state.scene ~= "playing" do
    test.hold(test.frame() % 2 == 0 and "a" or "")
    shown = shown + (state.scene == "result" and 1 or 0)
  end
  assert(shown > 60)
end)

for _, button in ipairs({ "a", "up", "start", "select", "mouseLeft" }) do
  test.case(button .. " starts the game, and starts it again", function()
    test.press(button)
    test.equal(state.scene, "playing")
    stage.die()
    stage.waitFor("result")
    test.step(90)
    test.press(button)
    test.equal(state.scene, "playing")
  end)
end

test.case("prompts name the player's own keys", function()
  local printed = {}
  _G.print = function(_, _, text)
    printed[text] = true
  end
  test.hold('name.a="Q" name.rewind="Tab"')
  assert(printed.Q and not printed.Z)
  digAndDie()
  test.step(5)
  assert(printed.Tab)
end)

test.case("the game-over circles leave no pixel", function()
  local UNCOVERED = 0
  for _ = 1, 30 do
    local circles = curtain.new()
    repeat
      curtain.close(circles)
    until circles.closed
    clear(UNCOVERED)
    curtain.draw(circles)
    test.equal(screen:count(4) + screen:count(5) + screen:count(6), 128 * 128)
  end
end)

test.case("one circle starts a frame, where none will cover, and grows by a tenth", function()
  local circles, covered = curtain.new(), Grid.new(128, 128)
  local smallest, largest = math.huge, 0
  while covered:count(0) > 0 do
    local count = #circles.circles
    curtain.close(circles)
    test.equal(#circles.circles, count + 1)
    local first, newest = circles.circles[1], circles.circles[count + 1]
    test.equal(covered:get(newest.x, newest.y), 0)
    test.near(first.radius, first.target * (1 - 0.9 ^ (count + 1)))
    smallest, largest = math.min(smallest, newest.target), math.max(largest, newest.target)
    drawTo(covered)
    circFill(newest.x, newest.y, newest.target, 1)
  end
  test.equal({ smallest, largest }, { 5, 20 })
end)

test.case("a jump restarts only once the result shows, and the circles shrink by 0.8", function()
  local first = stage.quiet()
  stage.die()
  test.press("a")
  test.equal(state.scene, "dying")
  stage.waitFor("result")
  test.step(require("hud").RESULT_FRAMES)
  test.hold("up")
  assert(state.scene == "playing" and state.game ~= first and state.game.score == 0)
  local circle = state.curtain.circles[1]
  local radius = circle.radius
  test.step(2)
  test.near(circle.radius, radius * 0.8 * 0.8)
  test.step(20)
  test.equal(state.curtain, nil)
end)

test.case("a best score is saved as it is made", function()
  local game = stage.quiet()
  ground.crater(game.ground, 64, 70)
  test.step(120)
  assert(game.score > 20)
  test.equal(loadRecord("best"), game.score)
end)

test.case("passing the best score plays its fanfare once", { save = { best = 10 } }, function()
  local fanfares = 0
  _G.playPhrase = function(phrase)
    fanfares = fanfares + (phrase == "best" and 1 or 0)
  end
  ground.crater(stage.quiet().ground, 64, 70)
  test.step(120)
  test.equal(fanfares, 1)
end)

test.case("a best score is the one to beat in the next game", { save = { best = 3 } }, function()
  test.equal(state.best, 3)
  local score = digAndDie()
  stage.restart()
  test.equal(state.best, score)
end)

test.case("a lower score leaves the best alone", { save = { best = 500 } }, function()
  digAndDie()
  test.equal(loadRecord("best"), 500)
end)

test.case("a record from a rewound future is the one to beat", function()
  stage.quiet()
  test.hold('record="best",37')
  test.equal(state.best, 37)
end)

for name, save in pairs({ text = "best", empty = {}, fractional = { best = 0.5 } }) do
  test.case("a save that is " .. name .. " counts as none", { save = save }, function()
    test.step()
    test.equal(state.best, 0)
  end)
end

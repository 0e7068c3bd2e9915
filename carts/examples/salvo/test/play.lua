local duel = require("duel")
local ground = require("ground")

test.invariant("the tanks stay above the bedrock", function(state)
  return state.duel.tanks[1].y <= 124 and state.duel.tanks[2].y <= 124
end)

local function waitForTurn(number)
  test.waitUntil(function()
    return state.duel.turn == number
  end)
end

test.case("a shot straight up with no power hurts the gunner and leaves a crater", function()
  test.press("start")
  local round = state.duel
  local cells = round.land.cells:count()
  round.tanks[1].angle = 90
  test.press("a")
  waitForTurn(2)
  assert(round.tanks[1].health < duel.HEALTH)
  test.equal(round.tanks[2].health, duel.HEALTH)
  assert(round.land.cells:count() < cells)
end)

test.case("ground that is cut loose falls, and none is lost", function()
  test.press("start")
  local land = state.duel.land
  local top = ground.floor(land, 64, 0)
  land.cells:fill(0, 0, 118, 128, 4)
  local cells = land.cells:count()
  test.step(60)
  test.equal({ ground.floor(land, 64, 0), land.cells:count() }, { top + 4, cells })
end)

test.case("the second pad plays east", function()
  test.press("up")
  test.press("start")
  test.press("a")
  waitForTurn(2)
  test.hold("p2.right", 20)
  test.equal(state.duel.tanks[2].angle, 110)
  test.press("p2.a")
  test.equal(state.duel.phase, "fly")
end)

test.case("the computer beats a player who fires off the screen", function()
  test.press("down")
  test.press("start")
  while not state.champion do
    assert(test.frame() < 12000, "the match goes on too long")
    state.duel.tanks[1].angle = 120
    test.hold("a", 101)
    test.step()
  end
  test.equal({ state.champion, state.wins }, { 2, { 0, 2 } })
end)

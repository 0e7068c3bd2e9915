-- `dusk8 test` runs each case on a fresh machine, just after init.

test.invariant("the hero stays on the screen", function(state)
  return state.x >= 0 and state.x <= 120
end)

test.case("right moves the hero right", function()
  local start = state.x
  test.hold("right", 10)
  assert(state.x > start)
end)

test.case("a caught star scores, and the best score is saved", function()
  state.stars = { { x = state.x, y = 90 } }
  test.waitUntil(function()
    return state.score == 1
  end, 60)
  test.equal(loadRecord("best"), 1)
end)

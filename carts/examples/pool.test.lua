local function shoot(words, frames)
  test.hold(words, frames)
  test.step()
  test.waitUntil(function()
    return state.still
  end)
end

test.invariant("the cue ball stays on the table", function(state)
  return math.abs(state.cue.x - 64) < 62 and math.abs(state.cue.y - 66) < 38
end)

test.case("a longer draw hits harder", function()
  test.step()
  shoot("a", 2)
  local gentle = state.cue.x - 34
  shoot("a", 4)
  assert(gentle > 5 and state.cue.x - 34 - gentle > 1.8 * gentle)
  test.equal({ state.shots, state.left }, { 2, 10 })
end)

test.case("the cue ball comes back from a pocket", function()
  test.hold("mouse=1,1")
  shoot("mouseLeft mouse=8,35", 20)
  test.equal({ state.cue.x, state.cue.y, state.left }, { 34, 66, 10 })
end)

test.case("enough wild shots clear the table, and a click racks again", function()
  test.step()
  while state.left > 0 do
    assert(state.shots < 400)
    state.aim = math.random() * 2 * math.pi
    shoot("a", 50)
  end
  test.press("mouseLeft")
  test.equal(state.left, 10)
end)

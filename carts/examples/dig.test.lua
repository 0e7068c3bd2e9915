local function land()
  test.step(120)
  assert(state.ball.grounded)
  return state.ball
end

test.case("the ball falls to the floor below row 10", function()
  test.equal({ state.ball.x, state.ball.y, state.ball.radius }, { 20, 20, 3.75 })
  test.near(land().y, 84 - 3.75, 1)
end)

test.case("the walls hold it in", function()
  test.hold("left", 200)
  assert(state.ball.x >= 4 + 3.75 and state.ball.x < 12)
  test.hold("right", 300)
  assert(state.ball.x <= 124 - 3.75 and state.ball.x > 116)
end)

test.case("up jumps at 1", function()
  local ball = land()
  test.hold("up")
  test.near(ball.vy, -1 + 0.07)
end)

test.case("A digs, but never through the bottom", function()
  local ball = land()
  test.press("a")
  test.step(60)
  assert(ball.y > 86)
  test.golden("hole")
  for _ = 1, 10 do
    test.press("a")
    test.step(40)
  end
  test.near(ball.y, 124 - 3.75, 1)
end)

test.case("it stands on its springs until it is driven", function()
  test.step(200)
  assert(state.car.asleep and math.abs(state.car.x - 60) < 8)
end)

test.case("it drives right round the world, and back a little", function()
  test.waitUntil(function()
    return state.car.x > 1000
  end, 1200, "right")
  test.waitUntil(function()
    return state.car.x < 100
  end, 200, "right")
  test.waitUntil(function()
    return state.car.vx < -0.5
  end, 200, "left")
end)

test.case("it falls into the ground that is dug from under it, and can be set upright", function()
  test.step(100)
  local y = state.car.y
  for _, place in ipairs({ "52,82", "64,82", "76,82", "58,92", "70,92" }) do
    test.hold("mouseLeft mouse=" .. place)
  end
  test.step(120)
  assert(state.car.y > y + 8)

  state.car.spin = 30
  test.press("b")
  test.near(state.car.angle, 0, 1)
end)

test.case("it wades through the pond", function()
  test.waitUntil(function()
    return state.car.submerged > 0.5
  end, 900, "right")
  test.waitUntil(function()
    return state.car.x > 640
  end, 400, "right")
end)

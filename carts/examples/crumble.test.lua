local function bricksAbove(y)
  return screen:count(2, 0, 0, 128, y) + screen:count(3, 0, 0, 128, y)
end

test.case("the wall stands until it is shot", function()
  test.step(1)
  local bricks = bricksAbove(60)
  test.step(120)
  assert(bricks > 800 and bricksAbove(60) == bricks)
end)

test.case("shooting out its legs brings it down", function()
  for _, aim in ipairs({ "60,98", "85,98", "112,100", "112,90" }) do
    test.hold("mouseLeft mouse=" .. aim, 300)
  end
  test.step(200)
  test.equal(bricksAbove(40), 0)
end)

local SAND, WATER, CRATE = 1, 5, 2

local function choose(number)
  test.press(("mouse=%d,4 mouseLeft"):format(number * 21 - 10))
end

test.case("the first crate floats, and all comes to rest", function()
  test.step(900)
  local before = screen:clone()
  assert(screen:count(CRATE, 8, 78, 64, 10) > 20 and screen:count(CRATE, 8, 96, 64, 20) == 0)
  test.step(30)
  test.equal(before:copy(screen), 0)
end)

test.case("sand sinks to the bottom of the pond", function()
  test.hold("mouse=50,30 mouseLeft", 60)
  test.step(300)
  assert(screen:count(SAND, 8, 96, 64, 16) > 100)
end)

test.case("a channel lets the pond into the lava, which turns to rock", function()
  test.step(1)
  local water = screen:count(WATER)
  choose(6)
  for x = 60, 100, 4 do
    test.hold(("mouse=%d,100 mouseLeft"):format(x), 2)
  end
  test.step(600)
  assert(screen:count(WATER) < water and screen:count(WATER, 80, 96, 30, 10) > 50)
end)

test.case("the keys work as the mouse does", function()
  test.press("b")
  test.hold("right", 10)
  test.hold("a", 20)
  assert(screen:count(WATER, 70, 26, 20, 30) > 10)
end)

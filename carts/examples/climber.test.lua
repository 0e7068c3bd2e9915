local function feet()
  return state.hero.y + state.hero.height / 2
end

local function walkTo(x)
  local right = x > state.hero.x
  test.waitUntil(function()
    return (state.hero.x > x) == right
  end, 300, right and "right" or "left")
end

local function jump(words)
  test.hold("a " .. words)
  test.waitUntil(function()
    return state.hero.grounded
  end, 100, words)
end

local function reachPlanks()
  test.step(20)
  walkTo(115)
  test.step(20)
  jump("")
  jump("")
  test.near(feet(), 80, 0.1)
end

test.case("it walks over the hill and up the steps without leaving the ground", function()
  test.step(20)
  test.invariant("is grounded", function(state)
    return state.hero.grounded
  end)
  walkTo(115)
  test.near(feet(), 105, 0.1)
end)

test.case("it jumps up through planks, and drops through them", function()
  reachPlanks()
  test.hold("down", 6)
  test.step(40)
  test.near(feet(), 92, 0.1)
end)

test.case("the lift and the rope lead to the star", function()
  reachPlanks()
  walkTo(70)
  jump("left")
  walkTo(30)
  test.waitUntil(function()
    return math.cos(state.frame / 50) > 0.97
  end)
  jump("left")
  test.waitUntil(function()
    return feet() < 43
  end)
  walkTo(44)

  test.hold("a right")
  test.waitUntil(function()
    return state.grip
  end, 60, "right up")
  for _ = 1, 600 do
    if state.hero.x > 88 and state.hero.vx > 0 then
      break
    end
    test.hold(state.hero.vx < 0 and "left" or "right")
  end
  jump("right")
  walkTo(116)
  assert(state.won)
end)

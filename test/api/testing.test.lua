local function rollOfSeed(seed)
  math.randomseed(seed)
  return random(1000000)
end

test.invariant("x never goes back past the start", function(game)
  return game.x >= 0
end)

test.case("steps, holds and presses", function(game)
  assert(game == state)
  test.equal(test.frame(), 0)
  test.hold("right p2.left", 5)
  test.equal({ state.x, state.other }, { 5, true })
  test.step(3)
  test.press("a")
  test.press("a")
  test.equal({ state.x, state.presses, test.frame() }, { 5, 2, 12 })
end)

test.case("starts afresh", function()
  test.equal({ state.x, state.presses, state.saved }, { 0, 0 })
end)

test.case("leaves the mouse where it was", function()
  test.hold("mouse=64,40 mouseLeft")
  test.equal(state.mouse, { 64, 40, true })
  test.step()
  test.equal(state.mouse, { 64, 40, false })
end)

test.case("waits for a condition", function()
  local function arrived()
    return state.x == 20
  end
  test.errors(function()
    test.waitUntil(arrived, 5)
  end, "still false after 5 frames")
  test.equal(test.waitUntil(arrived, 20, "right"), 20)
  test.equal(test.waitUntil(arrived), 0)
end)

test.case("takes a seed and a save", { seed = 3, save = { best = 9 } }, function()
  test.equal(state.roll, rollOfSeed(3))
  test.equal(state.saved, { best = 9 })
end)

test.case("plays a file with its seed", function()
  test.play("testing.walk.input")
  test.equal({ state.x, state.presses, test.frame() }, { 10, 1, 12 })
  test.equal(state.roll, rollOfSeed(7))
end)

test.case("prefers its own seed to the file's", { seed = 3 }, function()
  test.play("testing.walk.input")
  test.equal(state.roll, rollOfSeed(3))
end)

test.case("plays a file from the current frame", function()
  test.hold("right", 2)
  test.play("testing.walk.input")
  test.equal({ state.x, test.frame(), state.roll }, { 12, 14, rollOfSeed(0) })
end)

test.case("gives each log line once", function()
  test.press("a")
  test.press("a")
  local lines = test.logs()
  test.equal(#lines, 2)
  assert(lines[2]:match("^press%s2$"))
  test.equal(test.logs(), {})
end)

test.case("keeps its globals from the cart", function()
  private = true -- luacheck: ignore
  test.step()
  test.equal(state.seesTest, false)
end)

test.case("counts a frame's work", function()
  test.step()
  local idle = test.work()
  rawset(_G, "update", function()
    for _ = 1, 10000 do
      clamp(1, 2, 3)
    end
  end)
  test.step()
  assert(test.work() > idle + 10000)
end)

test.case("says where two values part", function()
  local function message(...)
    local arguments = table.pack(...)
    return test
      .errors(function()
        test.equal(table.unpack(arguments, 1, arguments.n))
      end)
      :match("test.equal: (.*)")
  end
  test.equal(message(1, 2), "expected 2, got 1")
  test.equal(message("1", 1, "lives"), 'lives: expected 1, got "1"')
  test.equal(message(0.1 + 0.2, 0.3), "expected 0.3, got 0.30000000000000004")
  test.equal(message({ a = { 1, 2 } }, { a = { 1, 3 } }), "at .a[2]: expected 3, got 2")
  test.equal(message({ ["a b"] = false }, {}), 'at ["a b"]: expected nil, got false')
  test.equal(message({}, { { 1, x = 2 } }), "at [1]: expected {1, x = 2}, got nil")
  test.equal(message("a\0b", "a\nb"), 'expected "a\\nb", got "a\\0b"')
  test.equal(message({}, { a = false }), "at .a: expected false, got nil")
  test.equal(message(range(20), nil), "expected nil, got {0, 1, 2, 3, 4, 5, 6, 7, ...}")
end)

test.case("compares cycles, shared tables and NaN", function()
  local a, b, shared = {}, {}, { 1 }
  a.next, b.next = a, b
  test.equal(a, b)
  test.equal({ 0 / 0, 1 }, { 0 / 0, 1.0 })
  test.errors(function()
    test.equal({ shared, shared }, { { 1 }, { 2 } })
  end, "at [2][1]")
end)

test.case("compares numbers within a tolerance", function()
  test.near(1, 1.5, 0.5)
  test.near(math.huge, math.huge)
  for _, far in ipairs({ 1.00001, 0 / 0, math.huge }) do
    test.errors(function()
      test.near(far, 1)
    end, "expected 1 within 1e-06")
  end
end)

test.case("wants the error that was named", function()
  local _, message = pcall(test.errors, function() end)
  assert(message:find("expected an error, and got none"))
  _, message = pcall(test.errors, function()
    error("other")
  end, "th.s")
  assert(message:find('with "th.s" in it, got: .*other'))
end)

test.case("refuses wrong calls", function()
  test.errors(function()
    test.hold("jump")
  end, "jump")
  test.errors(function()
    test.step(-1)
  end, "argument 'frames'")
  test.errors(coroutine.wrap(test.step), "body of a test.case")
  test.errors(function()
    test.case("inner", test.step)
  end, "do not nest")
  test.equal(test.frame(), 0)
end)

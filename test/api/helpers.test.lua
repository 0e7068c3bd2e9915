local function refuses(message, call, ...)
  local arguments = table.pack(...)
  test.errors(function()
    call(table.unpack(arguments, 1, arguments.n))
  end, message)
end

test.case("log writes one line, with tabs between values", function()
  local named = setmetatable({}, {
    __tostring = function()
      return "bat"
    end,
  })
  log("a", 1, 2.5, nil, true, named)
  log()
  log(("x"):rep(5000), "y")
  test.equal(test.logs(), { "a\t1\t2.5\tnil\ttrue\tbat", "", ("x"):rep(5000) .. "\ty" })
end)

test.case("log charges enough to stop a flood within 10 MB", function()
  _G.update = function()
    log(("x"):rep(10000))
  end
  test.step()
  assert(test.work() > 2e9 / 1000)
end)

test.case("range leaves out its end", function()
  test.equal(range(4), { 0, 1, 2, 3 })
  test.equal(range(2, 5), { 2, 3, 4 })
  test.equal(range(0, 11, 5), { 0, 5, 10 })
  test.equal(range(2.5), { 0, 1, 2 })
  test.equal(range(0, 1, 0.25), { 0, 0.25, 0.5, 0.75 })
  test.equal(#range(1, 1.3, 0.1), 3)
  test.equal(range(0), {})
  test.equal(range(1, 5, -1), {})
end)

test.case("range counts down", function()
  test.equal(range(-3), { 0, -1, -2 })
  test.equal(range(3, 0), { 3, 2, 1 })
  test.equal(range(10, 0, -4), { 10, 6, 2 })
  test.equal(range(5, 1, 1), {})
end)

test.case("range gives integers when it can, of any size", function()
  local top = math.maxinteger
  test.equal(math.type(range(4 / 2, 8 / 2)[1]), "integer")
  test.equal(range(top - 2, top), { top - 2, top - 1 })
  test.equal(range(top, top - 2), { top, top - 1 })
  test.equal(range(math.mininteger, top, 1 << 62), { math.mininteger, -(1 << 62), 0, 1 << 62 })
  test.equal(range(0, (1 << 60) + 1, 1 << 60), { 0, 1 << 60 })
  test.equal(range(0, 1e-300, 1e300), { 0 })
end)

test.case("range refuses what has no end", function()
  refuses("'step' must not be 0", range, 0, 1, 0)
  refuses("'to' must be a finite number", range, math.huge)
  refuses("would not fit in memory", range, 1e15)
  refuses("would not fit in memory", range, -1e308, 1e308, 1e-300)
  refuses("'to' is missing", range)
end)

test.case("flatten goes one level deep and keeps records", function()
  local bat = { x = 1 }
  local list = { 1, { 2, { 3 } }, {}, bat, { bat }, false, "ab" }
  local flat = flatten(list)
  test.equal(flat, { 1, 2, { 3 }, bat, bat, false, "ab" })
  assert(flat[4] == bat and #list == 7)
  test.equal(flatten({ 1, nil, { 2, nil, 3 } }), { 1, 2, 3 })
  refuses("'list' must be a table", flatten, 1)
end)

test.case("clamp returns one of its arguments", function()
  test.equal({ clamp(-1, 0, 9), clamp(4.5, 0, 9), clamp(math.huge, 0, 9) }, { 0, 4.5, 9 })
  test.equal(math.type(clamp(10.5, 0, 9)), "integer")
  test.equal(clamp(5, 9, 0), 9)
  test.equal(clamp(math.maxinteger, 0, math.maxinteger - 1), math.maxinteger - 1)
  test.equal({ clamp(-5, 2), clamp(2.5, 2), clamp(1.5, 2) }, { -5, 2, 1.5 })
  refuses("'high' must be a number", clamp, 1, 2, nil)
  refuses("is missing", clamp, 1)
  refuses("'x' must be a number", clamp, "1", 2, 3)
end)

test.case("random with whole bounds is even and includes both", function()
  for _, case in ipairs({ { 0, 2 }, { 1, 1, 3 }, { 1, 3, 1 }, { -2, -2 }, { 4, 4.0, 6.0 } }) do
    local counts = { 0, 0, 0 }
    for _ = 1, 900 do
      local value = random(case[2], case[3])
      assert(math.type(value) == "integer")
      counts[value - case[1] + 1] = counts[value - case[1] + 1] + 1
    end
    for _, count in ipairs(counts) do
      test.near(count, 300, 60)
    end
  end
  test.equal(math.type(random(math.mininteger, math.maxinteger)), "integer")
end)

test.case("random with a fraction is a float between the bounds", function()
  local sum = 0
  for _ = 1, 1000 do
    local value = random(1, 2.5)
    assert(math.type(value) == "float" and value >= 1 and value <= 2.5)
    sum = sum + value
  end
  test.near(sum / 1000, 1.75, 0.06)
  test.equal(random(0.1, 0.1), 0.1)
  assert(math.abs(random(-1e308, 1e308)) < 1e308)
  refuses("must be a finite number", random, 0 / 0)
  refuses("'high' must be a number", random, nil)
end)

test.case("random without bounds is 0 or 1", function()
  local seen = {}
  for _ = 1, 50 do
    seen[tostring(random())] = true
  end
  test.equal(seen, { ["0"] = true, ["1"] = true })
end)

test.case("random follows the seed", function()
  math.randomseed(7)
  local first = random(1 << 40)
  assert(random(1 << 40) ~= first)
  math.randomseed(7)
  test.equal(random(1 << 40), first)
end)

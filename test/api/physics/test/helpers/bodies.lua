-- What the property tests of physics share.
local bodies = {}

-- "ring" is a piece that is not a plain rectangle, and so collides by its outline.
bodies.SHAPES = { "circle", "wheel", "box", "piece", "ring" }
bodies.FLAT = { "box", "piece", "ring" }

function bodies.between(low, high)
  return low + (high - low) * math.random()
end

-- From 2 to 64, as often small as large.
function bodies.anySize(low, high)
  low, high = low or 2, high or 64
  return math.floor(low * ((high + 1) / low) ^ math.random())
end

function bodies.shuffled(count)
  local order = {}
  for i = 1, count do
    table.insert(order, math.random(i), i)
  end
  return order
end

-- Over its mass. A plain circle's spin is only for show.
local function inertiaOf(body, width, height)
  if not body.grid then
    return body.width and (width ^ 2 + height ^ 2) / 12 or body.rolls and height ^ 2 / 8 or 0
  end

  -- The whole rectangle's, less its hole's.
  local area, hole = width * height, width * height - body.count
  local holeSides = (2 - width % 2) ^ 2 + (2 - height % 2) ^ 2
  return (area * (width ^ 2 + height ^ 2) - hole * holeSides) / 12 / body.count
end

-- Adds a body with its centre at x, y.
function bodies.add(world, shape, x, y, width, height, fields)
  local body
  if shape == "circle" or shape == "wheel" then
    body = world:circle({ x = x, y = y, radius = height / 2, rolls = shape == "wheel" })
  elseif shape == "box" then
    body = world:box({ x = x, y = y, width = width, height = height })
  else
    local grid = Grid.new(width, height, 1)
    if shape == "ring" and width > 2 and height > 2 then
      grid:fill(0, (width - 1) // 2, (height - 1) // 2, 2 - width % 2, 2 - height % 2)
    end
    body = world:piece({ grid = grid, x = x - width / 2, y = y - height / 2 })
  end

  body.inertia = inertiaOf(body, width, height)
  body.fixed = fields and fields.fixed or false
  for name, value in pairs(fields or {}) do
    body[name] = value
  end
  return body
end

function bodies.run(world, frames, each)
  for frame = 1, frames do
    world:step()
    if each then
      each(frame)
    end
  end
end

-- A world whose floor is at y = 0, from x = -1024 to 1024.
function bodies.floor(options)
  local world, ground = World.new(options), Grid.new(2048, 8, 1)
  world:terrain(ground, { x = -1024 })
  return world, ground
end

function bodies.atMost(value, most, what)
  assert(value <= most, ("%s is %g, not at most %g"):format(what, value, most))
end

-- What a step in free flight keeps exactly.
function bodies.energy(world)
  local sum, gravity = 0, world.gravity
  for _, body in ipairs(world:bodies()) do
    if not body.fixed then
      local speed = body.vx ^ 2 + (body.vy + gravity / 2) ^ 2
      local turning = (body.inertia or 0) * math.rad(body.spin) ^ 2
      sum = sum + body.mass * ((speed + turning) / 2 - gravity * body.centerY)
    end
  end
  return sum
end

-- Raise it to search more widely. Each round repeats the trials with other seeds.
local ROUNDS = 1

-- A case that tries each shape `trials` times, and says which seeds failed. `missed` lists, by
-- shape, the seeds of later rounds that have found a fault.
function bodies.property(name, shapes, trials, check, missed)
  test.case(name, function()
    local failures = {}
    local function try(shape, seed)
      local facts, words = {}, { shape, "seed " .. seed }
      math.randomseed(seed * 1000 + #shape + shape:byte())
      local ok, why = pcall(check, shape, facts, (seed - 1) % trials + 1)
      for key, value in pairs(facts) do
        table.insert(words, ("%s %.4g"):format(key, value))
      end
      if not ok then
        table.insert(failures, table.concat(words, ", ") .. ": " .. why)
      end
      test.step()
    end

    for _, shape in ipairs(shapes) do
      for seed = 1, trials * ROUNDS do
        try(shape, seed)
      end
      for _, seed in ipairs(missed and missed[shape] or {}) do
        try(shape, seed)
      end
    end

    for _, failure in ipairs(failures) do
      log(failure)
    end
    assert(#failures == 0, failures[1])
  end)
end

return bodies

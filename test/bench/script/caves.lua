-- A new cave: rows built from nothing, smoothed, and searched with a queue.
local SIZE, seed = 28, 1
local STEPS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

local function rowsOf(isWall)
  local rows = {}
  for y = 1, SIZE do
    rows[y] = {}
    for x = 1, SIZE do
      rows[y][x] = isWall(x, y)
    end
  end
  return rows
end

local function noise()
  seed = seed * 16807 % 2147483647
  return seed % 100 < 40
end

return function()
  local rough = rowsOf(noise)
  local cave = rowsOf(function(x, y)
    local walls = 0
    for dy = -1, 1 do
      for dx = -1, 1 do
        local row = rough[y + dy]
        walls = walls + ((not row or row[x + dx] ~= false) and 1 or 0)
      end
    end
    return walls > 4
  end)

  local queue, reached = { { 14, 14 } }, 0
  while #queue > 0 do
    local cell = table.remove(queue, 1)
    reached = reached + 1
    for _, step in ipairs(STEPS) do
      local x, y = cell[1] + step[1], cell[2] + step[2]
      if cave[y] and cave[y][x] == false then
        cave[y][x] = true
        table.insert(queue, { x, y })
      end
    end
  end
  return reached
end

-- A first-person view of a maze: floats, and a table of rows.
local maze, angle = {}, 0
for y = 1, 32 do
  maze[y] = {}
  for x = 1, 32 do
    local isEdge = x == 1 or y == 1 or x == 32 or y == 32
    maze[y][x] = (isEdge or (x * 7 + y * 13) % 23 == 0) and 1 or 0
  end
end

local function cast(x, y, dx, dy)
  local column, row = math.floor(x), math.floor(y)
  local spanX, spanY = math.abs(1 / dx), math.abs(1 / dy)
  local nextX = (dx < 0 and x - column or column + 1 - x) * spanX
  local nextY = (dy < 0 and y - row or row + 1 - y) * spanY
  local distance
  repeat
    if nextX < nextY then
      distance, nextX, column = nextX, nextX + spanX, column + (dx < 0 and -1 or 1)
    else
      distance, nextY, row = nextY, nextY + spanY, row + (dy < 0 and -1 or 1)
    end
  until maze[row][column] > 0
  return distance
end

return function()
  angle = angle + 0.03
  local sum = 0
  for column = 1, 512 do
    local ray = angle + column / 500
    local distance = cast(16.3, 15.6, math.cos(ray), math.sin(ray))
    sum = sum + math.min(128, math.ceil(128 / distance))
  end
  return sum
end

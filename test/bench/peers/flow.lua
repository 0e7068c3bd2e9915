-- lua5.4 flow.lua SHARE: the downpour of test/bench/primitives/flow.cart, by the same local rule in
-- plain Lua. Prints how many cells the first step moves, then a step's microseconds.

local SIZE, STEPS, SIGHT = 256, 30, 64
local SAND, WATER = 1, 2

---@type integer[] row after row, from index 0
local cells = {}

---@param value integer
---@param x integer
---@param y integer
---@return boolean
local function canEnter(value, x, y)
  local other = x >= 0 and x < SIZE and cells[y * SIZE + x]
  return other == 0 or (value == SAND and other == WATER)
end

---@param value integer
---@param x integer
---@param y integer
---@return integer? place that a cell which cannot fall goes to
local function sideways(value, x, y)
  local first = math.random(2) * 2 - 3
  for dx = first, -first, -2 * first do
    for distance = 1, value == WATER and SIGHT or 1 do
      if not canEnter(value, x + dx * distance, y) then
        break
      elseif canEnter(value, x + dx * distance, y + 1) then
        return (distance == 1 and y + 1 or y) * SIZE + x + dx
      end
    end
  end
end

---@return integer moved
local function step()
  local moved = 0
  for y = SIZE - 2, 0, -1 do
    for place = y * SIZE, y * SIZE + SIZE - 1 do
      local value = cells[place]
      if value ~= 0 then
        local below = cells[place + SIZE]
        local falls = below == 0 or (value == SAND and below == WATER)
        local target = falls and place + SIZE or sideways(value, place - y * SIZE, y)
        if target then
          cells[place], cells[target] = cells[target], value
          moved = moved + 1
        end
      end
    end
  end
  return moved
end

local number = 1
for place = 0, SIZE * SIZE - 1 do
  number = number * 48271 % 0x7fffffff
  cells[place] = number % 1000 < tonumber(arg[1]) * 1000 and SAND + number // 1000 % 2 or 0
end

local best = math.huge
for frame = 1, STEPS do
  for x = 0, SIZE - 1 do
    cells[x], cells[SIZE * (SIZE - 1) + x] = cells[SIZE * (SIZE - 1) + x], 0
  end
  local start = os.clock()
  local moved = step()
  best = math.min(best, os.clock() - start)
  if frame == 1 then
    io.write(moved, "\n")
  end
end
io.write(best * 1e6, "\n")

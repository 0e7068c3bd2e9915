-- A rectangle of pixels or of map cells, in a Grid. 0 is empty. A map's cell takes two bytes, and
-- neither is 0 unless it is empty, so that a Grid's own copies can leave empty cells out.

---@class Cells
---@field grid Grid
---@field size integer bytes to a cell
---@field width integer
---@field height integer
local Cells = {}
Cells.__index = Cells

-- Comparisons take this many rows at a time, so that the largest map needs little memory.
local BASE, BAND = 255, 32

---@param grid Grid
---@param size? integer
---@return Cells
function Cells.of(grid, size)
  size = size or 1
  local cells = { grid = grid, size = size, width = grid.width // size, height = grid.height }
  return setmetatable(cells, Cells)
end

---@param width integer
---@param height integer
---@param size? integer
---@return Cells
function Cells.new(width, height, size)
  return Cells.of(Grid.new(width * (size or 1), height), size)
end

---@param x integer
---@param y integer
---@return integer
function Cells:get(x, y)
  if self.size == 1 then
    return self.grid:get(x, y)
  end
  local low = self.grid:get(2 * x, y)
  return low == 0 and 0 or low - 1 + (self.grid:get(2 * x + 1, y) - 1) * BASE
end

---@param x integer
---@param y integer
---@param value integer
function Cells:set(x, y, value)
  if self.size == 1 then
    self.grid:set(x, y, value)
  else
    self.grid:set(2 * x, y, value == 0 and 0 or value % BASE + 1)
    self.grid:set(2 * x + 1, y, value == 0 and 0 or value // BASE + 1)
  end
end

---@param box? Box all of it by default
---@return Cells
function Cells:clone(box)
  if not box then
    return Cells.of(self.grid:clone(), self.size)
  end
  local size = self.size
  return Cells.of(self.grid:clone(box.x * size, box.y, box.width * size, box.height), size)
end

---@param source Cells
---@param x integer
---@param y integer
---@param showsThrough? boolean whether its empty cells leave what is under them
function Cells:paste(source, x, y, showsThrough)
  self.grid:copy(source.grid, x * self.size, y, { transparent = showsThrough and 0 or nil })
end

---@param box Box
function Cells:clear(box)
  self.grid:fill(0, box.x * self.size, box.y, box.width * self.size, box.height)
end

---@return Box? around the cells that are not empty
function Cells:bounds()
  local left, y, width, height = self.grid:bounds()
  if not left then
    return nil
  end
  local x, right = left // self.size, (left + width - 1) // self.size
  return { x = x, y = y, width = right - x + 1, height = height }
end

---What lies outside either counts as empty.
---@param other Cells
---@param box Box
---@return boolean
function Cells:matches(other, box)
  local size = self.size
  local area = { x = box.x * size, y = box.y, width = box.width * size, height = box.height }
  local isInside = box.x + box.width <= other.width and box.y + box.height <= other.height
  local own = self:clone(box).grid
  return (isInside and own:copy(other.grid, 0, 0, area) or own:copy(other:clone(box).grid)) == 0
end

---@param other Cells
---@return Box[] bands in which the two differ
function Cells:bandsThatDiffer(other)
  local width, height = math.max(self.width, other.width), math.max(self.height, other.height)
  local bands = {}
  for y = 0, self.grid == other.grid and -1 or height - 1, BAND do
    local band = { x = 0, y = y, width = width, height = math.min(BAND, height - y) }
    bands[#bands + 1] = not self:matches(other, band) and band or nil
  end
  return bands
end

---@param other Cells
---@return boolean
function Cells:equals(other)
  local isAlike = self.width == other.width and self.height == other.height
  return isAlike and #self:bandsThatDiffer(other) == 0
end

---@param other Cells
---@return Box? around the cells that differ
function Cells:difference(other)
  local left, top, right, bottom = math.maxinteger, nil, 0, 0
  for _, band in ipairs(self:bandsThatDiffer(other)) do
    local own, others = self:clone(band), other:clone(band)
    local gap = own:clone()
    gap.grid:copy(others.grid, 0, 0, { mode = "subtract" })
    others.grid:copy(own.grid, 0, 0, { mode = "subtract" })
    gap.grid:copy(others.grid, 0, 0, { mode = "max" })

    local box = assert(gap:bounds())
    left, right = math.min(left, box.x), math.max(right, box.x + box.width)
    top, bottom = top or band.y + box.y, band.y + box.y + box.height
  end
  return top and { x = left, y = top, width = right - left, height = bottom - top }
end

---@param other Cells
---@return integer[] rows those in which the two differ
function Cells:rowsThatDiffer(other)
  local rows = {}
  for _, band in ipairs(self:bandsThatDiffer(other)) do
    for y = band.y, band.y + band.height - 1 do
      local row = { x = 0, y = y, width = band.width, height = 1 }
      rows[#rows + 1] = not self:matches(other, row) and y or nil
    end
  end
  return rows
end

---@alias Transform "flipH"|"flipV"|"turn"

---A mirrored copy, or one turned a quarter clockwise.
---@param turn Transform
---@param turnValue? fun(value: integer, turn: Transform): integer for cells that have a way up
---@return Cells
function Cells:turned(turn, turnValue)
  local width, height = self.width, self.height
  local result = turn == "turn" and Cells.new(height, width, self.size)
    or Cells.new(width, height, self.size)

  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local value = self:get(x, y)
      value = value ~= 0 and turnValue and turnValue(value, turn) or value
      if turn == "flipH" then
        result:set(width - 1 - x, y, value)
      elseif turn == "flipV" then
        result:set(x, height - 1 - y, value)
      else
        result:set(height - 1 - y, x, value)
      end
    end
  end
  return result
end

return Cells

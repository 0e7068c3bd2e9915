-- A rectangle of pixels or of map cells, in a Grid. 0 is empty. A map's cell takes two bytes, and
-- neither is 0 unless it is empty, so that a Grid's own copies can leave empty cells out.

---@class Cells
---@field grid Grid
---@field size integer bytes to a cell
---@field width integer
---@field height integer
local Cells = {}
Cells.__index = Cells

local BASE = 255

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

---@param other Cells
---@return boolean
function Cells:equals(other)
  return self.grid == other.grid
    or self.width == other.width
      and self.height == other.height
      and self.grid:clone():copy(other.grid) == 0
end

---What lies outside either counts as empty.
---@param other Cells
---@return Box? around the cells that differ
function Cells:difference(other)
  if self:equals(other) then
    return nil
  end
  local width, height = math.max(self.width, other.width), math.max(self.height, other.height)
  local both = { x = 0, y = 0, width = width, height = height }
  local more, less = self:clone(both), other:clone(both)
  more.grid:copy(other.grid, 0, 0, { mode = "subtract" })
  less.grid:copy(self.grid, 0, 0, { mode = "subtract" })
  more.grid:copy(less.grid, 0, 0, { mode = "max" })
  return more:bounds()
end

---@param other Cells
---@return integer[] rows those in which the two differ
function Cells:rowsThatDiffer(other)
  local rows, box = {}, self:difference(other)
  if box then
    for y = box.y, box.y + box.height - 1 do
      local row = { x = box.x, y = y, width = box.width, height = 1 }
      rows[#rows + 1] = not self:clone(row):equals(other:clone(row)) and y or nil
    end
  end
  return rows
end

---@alias Turn "flipH"|"flipV"|"turn"

---A mirrored copy, or one turned a quarter clockwise.
---@param turn Turn
---@param turnValue? fun(value: integer, turn: Turn): integer for cells that have a way up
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

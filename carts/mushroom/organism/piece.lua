-- One connected part of the organism: a rigid body, and a dynamic flood fill on the same grid.

local CELL = 3 -- pixels to a side
local MARGIN = 4 -- empty cells left round a piece when its grid is refitted

---@class Cell
---@field x integer With `y`, its place in the piece's grid.
---@field y integer
---@field worldX number With `worldY`, its centre in the level.
---@field worldY number
---@field age integer In frames.
---@field parent? Cell The cell that it is budding from.

---@class Piece
---@field body Body
---@field grid Grid
---@field fill DynamicFill
---@field cells Cell[]
---@field healed number Frames since it last lost a cell.
---@field airborne number Frames since it last touched a surface.
local Piece = { CELL = CELL }
Piece.__index = Piece

---@param body Body
---@param cells Cell[]
---@return Piece
function Piece.new(body, cells)
  local piece = { body = body, grid = body.grid, cells = cells }
  piece.healed, piece.airborne = 0, math.huge
  piece.fill = DynamicFill.new(body.grid)
  return setmetatable(piece, Piece)
end

---@param x integer
---@param y integer
---@return number x
---@return number y
function Piece:centerOf(x, y)
  return self.body:toWorld(x + 0.5, y + 0.5)
end

---Ages the cells and notes where the body has carried them.
function Piece:follow()
  local originX, originY = self:centerOf(0, 0)
  local nextX, nextY = self:centerOf(1, 0)
  local stepX, stepY = nextX - originX, nextY - originY
  local cells = self.cells
  for index = 1, #cells do
    local cell = cells[index]
    cell.worldX = originX + cell.x * stepX - cell.y * stepY
    cell.worldY = originY + cell.x * stepY + cell.y * stepX
    cell.age = cell.age + 1
  end
end

---The last cell of the list takes its place, so walk the list backwards when removing.
---@param index integer
function Piece:remove(index)
  local cells = self.cells
  self.fill:erase(cells[index].x, cells[index].y)
  cells[index].parent = nil
  cells[index] = cells[#cells]
  cells[#cells] = nil
  self.healed = 0
end

---Fits the grid round the cells, so that it stays small however far the piece creeps.
---The body and the fill follow a resize by themselves.
function Piece:refit()
  local left, top, width, height = self.grid:bounds()
  local dx, dy = MARGIN - left, MARGIN - top
  self.grid:resize(width + 2 * MARGIN, height + 2 * MARGIN, dx, dy)
  for _, cell in ipairs(self.cells) do
    cell.x, cell.y = cell.x + dx, cell.y + dy
  end
end

---Grows a cell in an empty place beside another.
---@param parent Cell
---@param dx integer
---@param dy integer
function Piece:bud(parent, dx, dy)
  local x, y = parent.x + dx, parent.y + dy
  if x < 0 or y < 0 or x >= self.grid.width or y >= self.grid.height then
    self:refit()
    x, y = parent.x + dx, parent.y + dy
  end
  self.fill:grow(x, y)
  local worldX, worldY = self:centerOf(x, y)
  local cell = { x = x, y = y, worldX = worldX, worldY = worldY, age = 0, parent = parent }
  table.insert(self.cells, cell)
end

---Makes a piece of its own from cells that the fill has found to be cut off.
---@param world World
---@param cut GridPiece
---@return Piece
function Piece:detach(world, cut)
  local kept, taken = {}, {}
  for _, cell in ipairs(self.cells) do
    if cut.grid:get(cell.x - cut.x, cell.y - cut.y) == 0 then
      table.insert(kept, cell)
    else
      cell.x, cell.y = cell.x - cut.x, cell.y - cut.y
      table.insert(taken, cell)
    end
  end
  self.cells = kept
  return Piece.new(world:piece({ grid = cut.grid, x = cut.x, y = cut.y, from = self.body }), taken)
end

return Piece

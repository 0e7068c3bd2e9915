-- The organism: a fixed total of cells, shared by all of its pieces.

local Piece = require("organism.piece")

local TOTAL = 100
local FRICTION, DRAG, MAX_SPEED = 1.2, 0.01, 4.5
local LAYER = 2
local SURFACES = { 0, 1, 3 } -- the layers of the terrain and of props
local LEADING_SHARE = 0.2 -- of the largest piece's cells, below which a piece is only a crumb

---@class Organism
---@field world World
---@field pieces Piece[]
---@field wound? Cell The one that was erased last.
local Organism = { TOTAL = TOTAL }
Organism.__index = Organism

---Starts as a single spore, which grows once it has landed.
---@param world World
---@param x number
---@param y number
---@return Organism
function Organism.new(world, x, y)
  local body = world:piece({
    grid = Grid.new(1, 1, 1),
    x = x,
    y = y,
    cell = Piece.CELL,
    layer = LAYER,
    friction = FRICTION,
    drag = DRAG,
    maxSpeed = MAX_SPEED,
  })
  local spore = Piece.new(body, { { x = 0, y = 0, worldX = x, worldY = y, age = 0 } })
  return setmetatable({ world = world, pieces = { spore } }, Organism)
end

---@return integer
function Organism:count()
  local count = 0
  for _, piece in ipairs(self.pieces) do
    count = count + #piece.cells
  end
  return count
end

---@param x number
---@param y number
---@return number distance 0 before the first wound.
function Organism:distanceToWound(x, y)
  if not self.wound then
    return 0
  end
  local dx, dy = x - self.wound.worldX, y - self.wound.worldY
  return math.sqrt(dx * dx + dy * dy)
end

---Catches up with the world's step.
function Organism:follow()
  for _, piece in ipairs(self.pieces) do
    local body = piece.body
    local touching = body.grounded or body:touching(SURFACES) or body.submerged > 0
    piece.airborne = touching and 0 or piece.airborne + 1
    piece.healed = piece.healed + 1
    piece:follow()
  end
end

---Removes the cells that `isDoomed` picks, but leaves the organism at least `spared`.
---@param isDoomed fun(x: number, y: number): boolean
---@param spared integer
---@return Cell[] lost
function Organism:kill(isDoomed, spared)
  local lost, most = {}, self:count() - spared
  for number = #self.pieces, 1, -1 do
    local piece = self.pieces[number]
    local cells = piece.cells
    for index = #cells, 1, -1 do
      local cell = cells[index]
      if isDoomed(cell.worldX, cell.worldY) and #lost < most then
        table.insert(lost, cell)
        piece:remove(index)
      end
    end
    if #cells == 0 then
      self.world:remove(piece.body)
      table.remove(self.pieces, number)
    end
  end
  return lost
end

---Lets each piece's flood fill visit up to `budget` cells, and frees whatever is cut off.
---@param budget integer
---@return integer visited
---@return integer detached
function Organism:search(budget)
  local visited, before = 0, #self.pieces
  for number = 1, before do
    local piece = self.pieces[number]
    local visitedBefore = piece.fill.visited
    for _, cut in ipairs(piece.fill:step(budget)) do
      table.insert(self.pieces, piece:detach(self.world, cut))
    end
    visited = visited + piece.fill.visited - visitedBefore
  end
  return visited, #self.pieces - before
end

---@return boolean
function Organism:isSearching()
  for _, piece in ipairs(self.pieces) do
    if piece.fill:busy() then
      return true
    end
  end
  return false
end

---The piece farthest to the right, crumbs aside.
---@return Piece?
function Organism:leader()
  local largest = 0
  for _, piece in ipairs(self.pieces) do
    largest = math.max(largest, #piece.cells)
  end
  local leader
  for _, piece in ipairs(self.pieces) do
    local isAhead = not leader or piece.body.centerX > leader.body.centerX
    if isAhead and #piece.cells >= largest * LEADING_SHARE then
      leader = piece
    end
  end
  return leader
end

---How many cells have their centres in a rectangle of the level.
---@param left number
---@param top number
---@param width number
---@param height number
---@return integer
function Organism:countIn(left, top, width, height)
  local count, right, bottom = 0, left + width, top + height
  for _, piece in ipairs(self.pieces) do
    for _, cell in ipairs(piece.cells) do
      local x, y = cell.worldX, cell.worldY
      if x >= left and x < right and y >= top and y < bottom then
        count = count + 1
      end
    end
  end
  return count
end

return Organism

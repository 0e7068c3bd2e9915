-- What the map's cells mean, and how a box moves among them.

local tiles = {
  SIZE = 8,
  -- The types that sprites.txt gives.
  WALL = 1,
  PLANK = 2,
  SPIKES = 3,
  SPRING = 4,
  LOOSE = 5,
  LAMP = 6,
  DOOR = 7,
  START = 8,
  BEETLE = 9,
}

local SOLID = { [tiles.WALL] = true, [tiles.LOOSE] = true, [tiles.SPRING] = true }
local SLIVER = 0.01 -- a box that ends on a cell's edge is not in that cell

---@class Box
---@field x number
---@field y number
---@field width number
---@field height number

---The type of the tile under a point, or 0.
---@param x number
---@param y number
---@return integer
function tiles.at(x, y)
  local tile = getTile(x // tiles.SIZE, y // tiles.SIZE)
  return tile and tile.type or 0
end

---@param x number
---@param y number
---@return boolean
function tiles.solid(x, y)
  return SOLID[tiles.at(x, y)] == true
end

---Moves a box sideways. The box and the step are no larger than a tile, so its corners suffice.
---@param box Box
---@param dx number
---@return boolean blocked
function tiles.moveX(box, dx)
  box.x = box.x + dx
  local front = dx > 0 and box.x + box.width - SLIVER or box.x
  if not (tiles.solid(front, box.y) or tiles.solid(front, box.y + box.height - SLIVER)) then
    return false
  end
  local left = front // tiles.SIZE * tiles.SIZE
  box.x = dx > 0 and left - box.width or left + tiles.SIZE
  return true
end

---Moves a box up or down. A plank stops only a box that was above it.
---@param box Box
---@param dy number
---@return boolean blocked
function tiles.moveY(box, dy)
  local feet = box.y + box.height
  box.y = box.y + dy
  local front = dy > 0 and feet + dy or box.y
  local top = front // tiles.SIZE * tiles.SIZE
  for _, x in ipairs({ box.x, box.x + box.width - SLIVER }) do
    if tiles.solid(x, front) or (dy > 0 and feet <= top and tiles.at(x, front) == tiles.PLANK) then
      box.y = dy > 0 and top - box.height or top + tiles.SIZE
      return true
    end
  end
  return false
end

---@param a Box
---@param b Box
---@return boolean
function tiles.overlap(a, b)
  return a.x < b.x + b.width and b.x < a.x + a.width and a.y < b.y + b.height
    and b.y < a.y + a.height
end

return tiles

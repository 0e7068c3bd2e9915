-- Which part of some cells is in sight, and how large.

local events = require("kit.events")
local ui = require("ui")

---@class Viewport
---@field zooms integer[] the sizes that a cell may have
---@field zoom integer
---@field fits boolean the zoom follows the box
---@field x integer where the first cell is, from the box's corner
---@field y integer
---@field box Box
---@field grip? { x: integer, y: integer, button: integer } while a drag pans
local Viewport = {}
Viewport.__index = Viewport

local MARGIN = 4

---@param zooms integer[]
---@param zoom? integer without one, it fits
---@return Viewport
function Viewport.new(zooms, zoom)
  local viewport = { zooms = zooms, zoom = zoom or zooms[1], fits = not zoom, x = 0, y = 0 }
  viewport.box = ui.box(0, 0, 1, 1)
  return setmetatable(viewport, Viewport)
end

---@param x integer
---@param y integer
---@return integer column
---@return integer row
function Viewport:cellAt(x, y)
  return (x - self.box.x - self.x) // self.zoom, (y - self.box.y - self.y) // self.zoom
end

---@param cells Box
---@return Box in the view
function Viewport:place(cells)
  local zoom = self.zoom
  local x, y = self.box.x + self.x + cells.x * zoom, self.box.y + self.y + cells.y * zoom
  return ui.box(x, y, cells.width * zoom, cells.height * zoom)
end

---@param width integer
---@param height integer
---@return Box of the cells that are in sight
function Viewport:visible(width, height)
  local left, top = self:cellAt(self.box.x, self.box.y)
  local right, bottom = self:cellAt(self.box.x + self.box.width, self.box.y + self.box.height)
  left, top = math.max(left, 0), math.max(top, 0)
  return ui.box(left, top, math.min(right + 1, width) - left, math.min(bottom + 1, height) - top)
end

---Zooms in or out about a place in the view.
---@param step integer
---@param x integer
---@param y integer
function Viewport:zoomBy(step, x, y)
  local index = 1
  while self.zooms[index] < self.zoom do
    index = index + 1
  end
  local zoom = self.zooms[clamp(index + step, 1, #self.zooms)]

  x, y = x - self.box.x, y - self.box.y
  self.x, self.y = x - (x - self.x) * zoom // self.zoom, y - (y - self.y) * zoom // self.zoom
  self.zoom, self.fits = zoom, false
end

---@param column number
---@param row number
function Viewport:centerOn(column, row)
  self.x = math.floor(self.box.width / 2 - column * self.zoom)
  self.y = math.floor(self.box.height / 2 - row * self.zoom)
end

---@param column integer
---@param row integer
function Viewport:reveal(column, row)
  local zoom, box = self.zoom, self.box
  self.x = clamp(self.x, MARGIN - column * zoom, box.width - MARGIN - (column + 1) * zoom)
  self.y = clamp(self.y, MARGIN - row * zoom, box.height - MARGIN - (row + 1) * zoom)
end

---@param offset integer
---@param size integer
---@param room integer
---@return integer
local function withinReach(offset, size, room)
  if size + 2 * MARGIN <= room then
    return (room - size) // 2
  end
  return clamp(offset, room - MARGIN - size, MARGIN)
end

---The wheel zooms. The middle button pans, and so does any other with Shift.
---@param box Box
---@param width integer in cells
---@param height integer
function Viewport:update(box, width, height)
  local pointer = ui.pointer
  self.box = box
  if pointer.wheel ~= 0 and ui.isOver(box) then
    self:zoomBy(pointer.wheel, pointer.x, pointer.y)
  end
  for _, zoom in ipairs(self.fits and self.zooms or {}) do
    local isInside = width * zoom <= box.width - MARGIN and height * zoom <= box.height - MARGIN
    self.zoom = (isInside or zoom == self.zooms[1]) and zoom or self.zoom
  end

  local button = events.now.pressed
  if button and ui.isOver(box) and (button == events.MIDDLE or events.shift) then
    self.grip = { x = pointer.x - self.x, y = pointer.y - self.y, button = button }
    events.now.pressed = nil
  elseif self.grip and events.buttons & self.grip.button ~= 0 then
    self.x, self.y = pointer.x - self.grip.x, pointer.y - self.grip.y
  else
    self.grip = nil
  end
  self.x = withinReach(self.x, width * self.zoom, box.width)
  self.y = withinReach(self.y, height * self.zoom, box.height)
end

---Draws a line between every so many cells.
---@param width integer
---@param height integer
---@param every integer
---@param color integer
function Viewport:drawGrid(width, height, every, color)
  local cells = self:visible(width, height)
  local area = self:place(cells)
  for column = (cells.x // every + 1) * every, cells.x + cells.width - 1, every do
    rectFill(area.x + (column - cells.x) * self.zoom, area.y, 1, area.height, color)
  end
  for row = (cells.y // every + 1) * every, cells.y + cells.height - 1, every do
    rectFill(area.x, area.y + (row - cells.y) * self.zoom, area.width, 1, color)
  end
end

return Viewport

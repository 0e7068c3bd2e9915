-- The sprite sheet, from which a sprite or a block of them is chosen.

local commands = require("kit.commands")
local events = require("kit.events")
local shapes = require("paint.shapes")
local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

---@class Sheet
---@field block Box in sprites
---@field columns integer
---@field rows integer
---@field left integer the first column and row in sight
---@field top integer
---@field anchor? { x: integer, y: integer } where a drag began
---@field shown? Box the block when it was last brought into sight
local Sheet = { SIDE = 8 }
Sheet.__index = Sheet

local SIDE, LARGEST_ZOOM, LONGEST_BLOCK, WHEEL_ROWS = Sheet.SIDE, 3, 16, 2

---@return Sheet
function Sheet.new()
  local sheet = { block = ui.box(0, 0, 1, 1), columns = 1, rows = 1, left = 0, top = 0 }
  return setmetatable(sheet, Sheet)
end

---Fills a box with squares, for what is transparent.
---@param box Box
---@param side integer
function Sheet.drawChecks(box, side)
  rectFill(box.x, box.y, box.width, box.height, theme.CHECKER)
  for y = 0, box.height - 1, side do
    for x = y // side % 2 * side, box.width - 1, 2 * side do
      local width, height = math.min(side, box.width - x), math.min(side, box.height - y)
      rectFill(box.x + x, box.y + y, width, height, theme.CHECKER_LIGHT)
    end
  end
end

---Keeps the block on the sheet.
---@param value Value
function Sheet:fit(value)
  self.columns, self.rows = value.types.width, value.types.height
  self:choose(self.block)
end

---@param block Box
function Sheet:choose(block)
  local width = clamp(block.width, 1, math.min(self.columns, LONGEST_BLOCK))
  local height = clamp(block.height, 1, math.min(self.rows, LONGEST_BLOCK))
  local x, y = clamp(block.x, 0, self.columns - width), clamp(block.y, 0, self.rows - height)
  local old = self.block
  if x ~= old.x or y ~= old.y or width ~= old.width or height ~= old.height then
    self.block = ui.box(x, y, width, height)
  end
end

---@param block? Box
---@return integer
function Sheet:number(block)
  return (block or self.block).y * self.columns + (block or self.block).x
end

---The block that is so many blocks along from another, as a reader goes.
---@param block Box
---@param step integer
---@return Box? nil beyond the sheet
function Sheet:along(block, step)
  local firstX = block.x % block.width
  local perRow = (self.columns - firstX) // block.width
  local index = block.x // block.width + step
  local x, y = firstX + index % perRow * block.width, block.y + index // perRow * block.height
  return y >= 0 and y + block.height <= self.rows and ui.box(x, y, block.width, block.height) or nil
end

---@param noun string
---@return boolean isChosen
function Sheet:followKeys(noun)
  local block = self.block
  if commands.offer("Previous " .. noun, "PageUp") then
    self:choose(self:along(block, -1) or block)
  elseif commands.offer("Next " .. noun, "PageDown") then
    self:choose(self:along(block, 1) or block)
  end

  commands.describe("Move about the sheet", "Ctrl+Arrows")
  local dx, dy = events.takeArrow("Ctrl+")
  if dx then
    self:choose(ui.box(block.x + dx, block.y + dy, block.width, block.height))
  end

  commands.describe("Take a larger or smaller block", "Ctrl+Shift+Arrows")
  dx, dy = events.takeArrow("Ctrl+Shift+")
  if dx then
    self:choose(ui.box(block.x, block.y, block.width + dx, block.height + dy))
  end
  return self.block ~= block
end

---@param box Box
---@param columns integer how many are in sight
---@param rows integer
function Sheet:scroll(box, columns, rows)
  local block, turn = self.block, ui.isOver(box) and WHEEL_ROWS * ui.pointer.wheel or 0
  if block ~= self.shown and not self.anchor then
    self.left = math.min(math.max(self.left, block.x + block.width - columns), block.x)
    self.top = math.min(math.max(self.top, block.y + block.height - rows), block.y)
  end
  self.shown = block
  self.left = clamp(self.left - (events.shift and turn or 0), 0, self.columns - columns)
  self.top = clamp(self.top - (events.shift and 0 or turn), 0, self.rows - rows)
end

---@param area Box
---@param pitch integer
---@param value Value
---@return boolean isChosen
function Sheet:followPointer(area, pitch, value)
  local x = self.left + clamp(ui.pointer.x - area.x, 0, area.width - 1) // pitch
  local y = self.top + clamp(ui.pointer.y - area.y, 0, area.height - 1) // pitch
  if ui.isOver(area) then
    local kind = value.types:get(x, y)
    local name = ("Sprite %d%s"):format(y * self.columns + x, kind > 0 and ", type " .. kind or "")
    local cell =
      ui.box(area.x + (x - self.left) * pitch, area.y + (y - self.top) * pitch, pitch, pitch)
    widgets.tip(
      cell,
      name,
      self.columns * pitch > area.width and "Shift+wheel scrolls across" or "drag for a block"
    )
    self.anchor = ui.pointer.pressed and { x = x, y = y } or self.anchor
  end

  self.anchor = ui.pointer.down and self.anchor or nil
  if self.anchor then
    self:choose(shapes.boxOf(self.anchor.x, self.anchor.y, x, y))
  end
  return self.anchor ~= nil
end

---@param box Box
---@param value Value
---@return boolean isChosen whether the pointer is choosing a block
function Sheet:draw(box, value)
  local zoom = clamp(box.width // (SIDE * self.columns), 1, LARGEST_ZOOM)
  local pitch = zoom * SIDE
  local columns = math.min(box.width // pitch, self.columns)
  local rows = clamp(box.height // pitch, 1, self.rows)
  local area = ui.box(box.x, box.y, columns * pitch, rows * pitch)
  self:scroll(area, columns, rows)
  local isChosen = self:followPointer(area, pitch, value)

  local x, y = area.x - self.left * pitch, area.y - self.top * pitch
  Sheet.drawChecks(area, pitch)
  widgets.outline(area, false)
  ui.scrollBar(area.x + area.width + 1, area.y, area.height, rows, self.rows, self.top)
  clip(area.x, area.y, area.width, area.height)
  value.pixels.grid:draw(x, y, { scale = zoom })

  local block = self.block
  local width, height = block.width * pitch, block.height * pitch
  x, y = x + block.x * pitch, y + block.y * pitch
  clip(area.x - 1, area.y - 1, area.width + 2, area.height + 2)
  rectStroke(x - 2, y - 2, width + 4, height + 4, ui.BLACK)
  rectStroke(x - 1, y - 1, width + 2, height + 2, ui.AMBER)
  clip()
  return isChosen
end

return Sheet

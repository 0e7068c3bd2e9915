-- The tree of `state`. A click opens or closes a row.

local ui = require("ui")

local tree = {}

---@type List
local list = { scroll = 0 }

local INDENT, DEEPEST, VALUE_COLUMN = 7, 12, 84
local VALUE_COLORS =
  { number = ui.BLUE, string = ui.GREEN, boolean = ui.AMBER, userdata = ui.PLAIN }

---@param x integer
---@param y integer
---@param isOpen boolean
local function drawArrow(x, y, isOpen)
  for step = 0, 2 do
    if isOpen then
      rectFill(x - 1 + step, y + 1 + step, 5 - 2 * step, 1, ui.GREY)
    else
      rectFill(x + step, y + step, 1, 5 - 2 * step, ui.GREY)
    end
  end
end

---@param index integer
---@param row Box
local function drawRow(index, row)
  local depth, key, value, kind, isOpen = dev.row(index)
  local x, y = row.x + ui.PADDING + math.min(depth, DEEPEST) * INDENT, row.y + 2
  if isOpen ~= nil then
    if ui.isOver(row) then
      ui.fill(row, ui.SHADE)
    end
    if ui.isOver(row) and ui.pointer.pressed then
      dev.toggleRow(index)
    end
    drawArrow(x, y + 1, isOpen)
  end

  key = ui.fit(key, VALUE_COLUMN)
  print(x + INDENT, y, key, ui.BRIGHT)
  x = math.max(x + 2 * INDENT + textWidth(key), row.x + VALUE_COLUMN)
  print(x, y, ui.fit(value, row.x + row.width - x), VALUE_COLORS[kind] or ui.GREY)
end

---@param box Box
function tree.draw(box)
  local count = dev.rowCount()
  ui.list(list, box, count > 0 and "state" or "state is empty", count, drawRow)
end

return tree

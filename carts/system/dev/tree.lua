-- The tree of `state`. A click opens or closes a row.

local layout = require("layout")
local ui = require("ui")

local tree = {}

local list = ui.newList(layout.sideBox(65, 199))
local INDENT, DEEPEST, VALUE_COLUMN = 6, 12, 76
local VALUE_COLORS =
  { number = ui.BLUE, string = ui.GREEN, boolean = ui.AMBER, userdata = ui.PLAIN }

---@return integer? index of the row under the pointer
local function pointedRow()
  local line = (ui.pointer.y - list.top + 1) // layout.ROW
  local index = list.scroll + line + 1
  local isRow = ui.isOver(list.box) and line >= 0 and line < list.rows and index <= dev.rowCount()
  return isRow and index or nil
end

function tree.update()
  ui.scrollList(list, dev.rowCount(), 1)
  local index = pointedRow()
  if index and ui.pointer.pressed then
    dev.toggleRow(index)
  end
end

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
---@param y integer
local function drawRow(index, y)
  local depth, key, value, kind, isOpen = dev.row(index)
  local box = list.box
  local x = box.x + ui.PADDING + math.min(depth, DEEPEST) * INDENT
  if isOpen ~= nil then
    if index == pointedRow() then
      rectFill(box.x, y - 2, box.width - ui.PADDING, layout.ROW + 1, ui.SHADE)
    end
    drawArrow(x, y, isOpen)
  end
  key = ui.fit(key, VALUE_COLUMN)
  print(x + INDENT, y, key, ui.BRIGHT)
  x = math.max(x + 2 * INDENT + textWidth(key), box.x + VALUE_COLUMN)
  print(x, y, ui.fit(value, box.x + box.width - ui.PADDING - x), VALUE_COLORS[kind] or ui.GREY)
end

function tree.draw()
  local count = dev.rowCount()
  ui.drawList(list, count > 0 and "state" or "state is empty", count, list.scroll)
  for line = 1, math.min(list.rows, count - list.scroll) do
    drawRow(list.scroll + line, list.top + (line - 1) * layout.ROW)
  end
end

return tree

-- The overlay's colours, places, pointer and text.

local ui = {}

ui.BRIGHT, ui.SOFT, ui.RULE, ui.RAISED, ui.PANEL, ui.BACK = 0, 1, 4, 5, 6, 7
ui.RED, ui.GREEN, ui.AMBER, ui.BLUE, ui.BLACK, ui.DARK_RED, ui.GREY = 8, 9, 10, 11, 12, 13, 14

ui.WIDTH, ui.HEIGHT, ui.MARGIN, ui.GAME_SIDE = dev.layout()
ui.LINE, ui.PADDING = 8, 4
ui.SIDE_LEFT = ui.GAME_SIDE + 2 * ui.MARGIN
ui.SIDE_WIDTH = ui.WIDTH - ui.MARGIN - ui.SIDE_LEFT
ui.BOTTOM = ui.MARGIN + ui.GAME_SIDE

---@class Box
---@field x integer
---@field y integer
---@field width integer
---@field height integer

---A box across the column beside the game.
---@param top integer
---@param bottom integer
---@return Box
function ui.sideBox(top, bottom)
  return { x = ui.SIDE_LEFT, y = top, width = ui.SIDE_WIDTH, height = bottom - top }
end

ui.pointer = { x = -1, y = -1, down = false, pressed = false, wheel = 0 }

function ui.readPointer()
  local pointer = ui.pointer
  pointer.x, pointer.y, pointer.down, pointer.pressed, pointer.wheel = dev.pointer()
end

---@param box Box
---@return boolean
function ui.isOver(box)
  local x, y = ui.pointer.x - box.x, ui.pointer.y - box.y
  return x >= 0 and x < box.width and y >= 0 and y < box.height
end

---@param box Box
---@param color integer
function ui.fill(box, color)
  rectFill(box.x + 1, box.y, box.width - 2, box.height, color)
  rectFill(box.x, box.y + 1, box.width, box.height - 2, color)
end

---@param right number
---@param y number
---@param text string
---@param color integer
function ui.printRight(right, y, text, color)
  print(right - textWidth(text), y, text, color)
end

---How many bytes of the text fit.
---@param text string
---@param width number
---@return integer
local function fittingLength(text, width)
  local length = math.min(#text, width // 2)
  while length > 0 and textWidth(text:sub(1, length)) > width do
    length = length - math.max(1, (textWidth(text:sub(1, length)) - width) // 6)
  end
  return length
end

---One line of at most that width.
---@param text string
---@param width number
---@return string
function ui.fit(text, width)
  text = text:gsub("%c", "  ")
  if textWidth(text) <= width then
    return text
  end
  return text:sub(1, fittingLength(text, width - textWidth("...") - 1)) .. "..."
end

---@param text string
---@param width number
---@param limit integer the most lines
---@return string[]
function ui.wrap(text, width, limit)
  local lines = {}
  text = text:gsub("%c", " ")
  while #lines < limit - 1 and textWidth(text) > width do
    local line = text:sub(1, fittingLength(text, width))
    line = line:match("^(.+ )") or line
    lines[#lines + 1], text = line, text:sub(#line + 1)
  end
  lines[#lines + 1] = ui.fit(text, width)
  return lines
end

---A titled list of rows, which the wheel scrolls.
---@class List
---@field box Box
---@field rows integer how many fit
---@field top integer where the first is
---@field scroll integer how many are out of sight at the start

---@param box Box
---@return List
function ui.newList(box)
  local top = box.y + ui.LINE + ui.PADDING + 1
  return { box = box, top = top, rows = (box.y + box.height - top - 1) // ui.LINE, scroll = 0 }
end

---@param list List
---@param count integer
---@param direction integer 1 if its start is at the top, and -1 if at the bottom
function ui.scrollList(list, count, direction)
  local turn = ui.isOver(list.box) and 3 * ui.pointer.wheel * direction or 0
  list.scroll = math.max(0, math.min(list.scroll - turn, count - list.rows))
end

---@param list List
---@param title string
---@param count integer
---@param above integer how many rows are out of sight above
function ui.drawList(list, title, count, above)
  local box = list.box
  ui.fill(box, ui.PANEL)
  print(box.x + ui.PADDING, box.y + 3, title, ui.GREY)
  if count > list.rows then
    local height = list.rows * ui.LINE
    local thumb = math.max(3, height * list.rows // count)
    local y = list.top + (height - thumb) * above // (count - list.rows)
    rectFill(box.x + box.width - 3, y - 1, 2, thumb, ui.RULE)
  end
end

return ui

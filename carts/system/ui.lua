-- The immediate-mode UI that every system cart gets as its module `ui`: colours, text, boxes, the
-- pointer and lists. A control is a call that draws it and says whether it was used.

-- SIZE and MIDDLE are the screen's.
local ui = { SIZE = 128, MIDDLE = 64, LINE = 7, PADDING = 4 }

ui.BRIGHT, ui.PLAIN, ui.SOFT, ui.DIM, ui.EDGE, ui.SHADE, ui.PANEL, ui.NIGHT = 0, 1, 2, 3, 4, 5, 6, 7
-- Only a tool's view has these.
ui.RED, ui.GREEN, ui.AMBER, ui.BLUE, ui.BLACK, ui.DARK_RED, ui.GREY = 8, 9, 10, 11, 12, 13, 14

local CHARACTER = ".[\128-\191]*"
local LIST_ROW, WHEEL_ROWS = 11, 3

---As much of the text as fits with "..." after it.
---@param text string
---@param width number
---@return string
local function trail(text, width)
  local kept = ""
  for character in text:gmatch(CHARACTER) do
    if textWidth(kept .. character .. "...") > width then
      break
    end
    kept = kept .. character
  end
  return kept .. "..."
end

---Cuts text to one line.
---@param text string
---@param width number
---@return string
function ui.fit(text, width)
  text = text:sub(1, math.max(0, width * 2 // 1)):gsub("%c", " ") -- far more than could fit
  return textWidth(text) <= width and text or trail(text, width)
end

---Breaks text into at most `limit` lines, between words where it can. A cut ends in "...".
---@param text string
---@param width number
---@param limit integer
---@return string[]
function ui.wrap(text, width, limit)
  local lines, line = {}, ""
  for character in text:gmatch(CHARACTER) do
    if character == "\n" then
      lines[#lines + 1], line = line, ""
    elseif textWidth(line .. character) <= width then
      line = line .. character
    else
      local before, after = (line .. character):match("^(.*%S) +(.*)$")
      lines[#lines + 1], line = before or line, after or character
    end

    if #lines == limit and line ~= "" then
      lines[limit] = trail(lines[limit], width)
      return lines
    elseif #lines > limit then
      return { table.unpack(lines, 1, limit) }
    end
  end
  lines[#lines + 1] = line ~= "" and line or nil
  return lines
end

---@param middle number
---@param y number
---@param text string
---@param color integer
function ui.printCentered(middle, y, text, color)
  print(middle - textWidth(text) // 2, y, text, color)
end

---@param right number
---@param y number
---@param text string
---@param color integer
function ui.printRight(right, y, text, color)
  print(right - textWidth(text), y, text, color)
end

---@class Box
---@field x integer
---@field y integer
---@field width integer
---@field height integer

---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return Box
function ui.box(x, y, width, height)
  return { x = x, y = y, width = width, height = height }
end

---A filled rectangle without its corner pixels.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color integer
function ui.pill(x, y, width, height, color)
  rectFill(x + 1, y, width - 2, height, color)
  rectFill(x, y + 1, width, height - 2, color)
end

---@param box Box
---@param color integer
function ui.fill(box, color)
  ui.pill(box.x, box.y, box.width, box.height, color)
end

---A box that floats over what is behind it.
---@param x number
---@param y number
---@param width number
---@param height number
function ui.panel(x, y, width, height)
  ui.pill(x - 1, y - 1, width + 2, height + 3, ui.NIGHT)
  ui.pill(x, y, width, height, ui.EDGE)
  ui.pill(x + 1, y + 1, width - 2, height - 2, ui.PANEL)
end

---A triangle five pixels high, with its tip at `x`, `y`.
---@param x number
---@param y number
---@param direction integer 1 for right, -1 for left
---@param color integer
function ui.arrow(x, y, direction, color)
  for column = 0, 2 do
    rectFill(x - column * direction, y - column, 1, column * 2 + 1, color)
  end
end

---Moves within 1 to `count`, coming round at the ends.
---@param index integer
---@param step integer
---@param count integer
---@return integer
function ui.cycle(index, step, count)
  return (index + step - 1) % count + 1
end

ui.ticks = 0
ui.pointer = { x = 0, y = 0, moved = false, down = false, pressed = false, wheel = 0 }

---Comes first in each frame.
---@param x integer
---@param y integer
---@param down boolean
---@param pressed boolean
---@param wheel integer
function ui.begin(x, y, down, pressed, wheel)
  local pointer = ui.pointer
  ui.ticks = ui.ticks + 1
  pointer.moved = x ~= pointer.x or y ~= pointer.y
  pointer.x, pointer.y, pointer.down, pointer.pressed, pointer.wheel = x, y, down, pressed, wheel
end

---@param box Box
---@return boolean
function ui.isOver(box)
  local x, y = ui.pointer.x - box.x, ui.pointer.y - box.y
  return x >= 0 and x < box.width and y >= 0 and y < box.height
end

---@param x integer
---@param y integer
---@param height integer
---@param shown integer how many rows are in sight
---@param count integer
---@param above integer how many are out of sight above
function ui.scrollBar(x, y, height, shown, count, above)
  if count > shown then
    local thumb = math.max(3, height * shown // count)
    rectFill(x, y + (height - thumb) * above // (count - shown), 2, thumb, ui.EDGE)
  end
end

---@class List
---@field scroll integer how many rows are out of sight at its start
---@field startsAtBottom? boolean

---A titled list in the large font, which the wheel scrolls.
---@param list List
---@param box Box
---@param title string
---@param count integer
---@param drawRow fun(index: integer, row: Box)
function ui.list(list, box, title, count, drawRow)
  local top = box.y + LIST_ROW + ui.PADDING
  local rows = math.max(0, (box.y + box.height - top - 1) // LIST_ROW)
  local turn = ui.isOver(box) and WHEEL_ROWS * ui.pointer.wheel or 0
  list.scroll = list.scroll + (list.startsAtBottom and turn or -turn)
  list.scroll = math.max(0, math.min(list.scroll, count - rows))

  local shown = math.min(rows, count)
  local above = list.startsAtBottom and count - shown - list.scroll or list.scroll
  ui.fill(box, ui.PANEL)
  print(box.x + ui.PADDING, box.y + ui.PADDING, title, ui.GREY)
  ui.scrollBar(box.x + box.width - 3, top, rows * LIST_ROW, rows, count, above)
  for line = 1, shown do
    local y = top + (line - 1) * LIST_ROW
    drawRow(above + line, ui.box(box.x, y, box.width - ui.PADDING, LIST_ROW))
  end
end

return ui

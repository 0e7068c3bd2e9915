-- An error, with the lines of source around it. It covers the log, so the state stays in sight.

local commands = require("kit.commands")
local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

local problem = {}

local MESSAGE_LINES, TRACE_LINES, NUMBER_COLUMN = 5, 3, 24

---@class Row
---@field text string
---@field color integer
---@field number? integer of a line of source
---@field isCulprit? boolean
---@field place? string that starts with "FILE:LINE:"

---@param rows Row[]
---@param source string
---@param culprit integer
---@param width integer
local function addSource(rows, source, culprit, width)
  local number = 0
  for line in source:gmatch("([^\n]*)\n?") do
    number = number + 1
    if number > culprit + 1 then
      return
    elseif number >= culprit - 2 then
      local isCulprit = number == culprit
      rows[#rows + 1] = {
        text = ui.fit(line:gsub("\t", "  "), width - NUMBER_COLUMN),
        color = isCulprit and ui.BRIGHT or ui.PLAIN,
        number = number,
        isCulprit = isCulprit,
      }
    end
  end
end

---Paths lose their folders, which the terminal has.
---@param text string
---@return string
local function shorten(text)
  return (text:gsub("^%s*[^:]*/([^/:]*:%d)", "%1"):gsub("^%s+", ""))
end

---@param message string
---@param trace string
---@param source? string
---@param width integer
---@return Row[]
local function makeRows(message, trace, source, width)
  local rows = {}
  for _, line in ipairs(ui.wrap(shorten(message), width, MESSAGE_LINES)) do
    rows[#rows + 1] = { text = line, color = ui.BRIGHT, place = message }
  end
  local culprit = tonumber(message:match(":(%d+):"))
  if source and culprit then
    addSource(rows, source, math.floor(culprit), width)
  end
  local last = #rows + TRACE_LINES
  for line in trace:gmatch("[^\n]+") do
    if #rows < last then
      rows[#rows + 1] = { text = ui.fit(shorten(line), width), color = ui.GREY, place = line }
    end
  end
  return rows
end

---@param place string
---@param line? integer in that file, in place of its own
local function open(place, line)
  local file, own = place:match("^%s*(.-):(%d%d?%d?%d?%d?%d?%d?):")
  if file then
    dev.open(file, line or math.max(math.tointeger(tonumber(own)) or 1, 1))
  end
end

---@type string?, string?, integer?
local shownMessage, shownSource, shownWidth
---@type Row[]
local rows = {}

---@param area Box It takes as much as it needs of the bottom of this.
function problem.draw(area)
  local message, trace, isOfSave, source = dev.problem()
  local x, width, step = area.x + ui.PADDING, area.width - 2 * ui.PADDING, theme.LINE
  if not message then
    return
  elseif message .. trace ~= shownMessage or source ~= shownSource or width ~= shownWidth then
    shownMessage, shownSource, shownWidth = message .. trace, source, width
    rows = makeRows(message, trace, source, width)
  end

  local height = math.max((#rows + 2) * step, area.height // 3)
  local top = area.y + area.height - height
  rectFill(area.x, top - 3, area.width, 4, ui.NIGHT)
  ui.pill(area.x, top, area.width, height, ui.DARK_RED)
  ui.pill(area.x, top, area.width, step + 2, ui.RED)
  local heading = isOfSave and "This save is not in effect" or "Stopped: save a fix to carry on"
  print(x, top + 3, heading, ui.BLACK)

  for index, row in ipairs(rows) do
    local y = top + 6 + index * step
    if row.number then
      rectFill(x - 1, y - 2, width + 2, step, row.isCulprit and ui.SHADE or ui.BLACK)
      local color = row.isCulprit and ui.RED or ui.GREY
      ui.printRight(x + NUMBER_COLUMN - 3, y, tostring(row.number), color)
    end
    print(row.number and x + NUMBER_COLUMN or x, y, row.text, row.color)

    local box = ui.box(x, y - 2, width, step)
    widgets.tip(box, "Click to open this line in the editor", "Ctrl+G")
    if ui.isOver(box) and ui.pointer.pressed then
      open(row.place or message, row.number)
    end
  end
  if commands.offer("Open the error's line", "Ctrl+G") then
    open(message)
  end
end

return problem

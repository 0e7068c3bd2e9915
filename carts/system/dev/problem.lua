-- An error, with the lines of source around it. It covers the log, so the state stays in sight.

local layout = require("layout")
local ui = require("ui")

local problem = {}

local WIDTH = layout.SIDE_WIDTH - 2 * ui.PADDING
local MESSAGE_LINES, TRACE_LINES, NUMBER_COLUMN = 5, 3, 18

---@class Row
---@field text string
---@field color integer
---@field number? integer of a line of source
---@field isCulprit? boolean

---@param rows Row[]
---@param source string
---@param culprit integer
local function addSource(rows, source, culprit)
  local number = 0
  for line in source:gmatch("([^\n]*)\n?") do
    number = number + 1
    if number > culprit + 1 then
      return
    elseif number >= culprit - 2 then
      local isCulprit = number == culprit
      rows[#rows + 1] = {
        text = ui.fit(line, WIDTH - NUMBER_COLUMN),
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
---@return Row[]
local function makeRows(message, trace, source)
  local rows = {}
  for _, line in ipairs(ui.wrap(shorten(message), WIDTH, MESSAGE_LINES)) do
    rows[#rows + 1] = { text = line, color = ui.BRIGHT }
  end
  local culprit = tonumber(message:match(":(%d+):"))
  if source and culprit then
    addSource(rows, source, math.floor(culprit))
  end
  local last = #rows + TRACE_LINES
  for line in trace:gmatch("[^\n]+") do
    if #rows < last then
      rows[#rows + 1] = { text = ui.fit(shorten(line), WIDTH), color = ui.GREY }
    end
  end
  return rows
end

---@type string?, string?
local shownMessage, shownSource
---@type Row[]
local rows = {}

function problem.draw()
  local message, trace, isOfSave, source = dev.problem()
  if not message then
    return
  elseif message .. trace ~= shownMessage or source ~= shownSource then
    shownMessage, shownSource, rows = message .. trace, source, makeRows(message, trace, source)
  end
  local step = layout.ROW + 1
  local top = math.min(layout.BOTTOM - (#rows + 2) * step, layout.BOTTOM - 60)
  local box, x = layout.sideBox(top, layout.BOTTOM), layout.SIDE_LEFT + ui.PADDING
  rectFill(box.x, top - 3, box.width, 4, ui.BLACK)
  ui.fill(box, ui.DARK_RED)
  ui.fill(layout.sideBox(top, top + step + 2), ui.RED)
  local heading = isOfSave and "THIS SAVE IS NOT IN EFFECT" or "STOPPED: SAVE A FIX TO CARRY ON"
  print(x, top + 3, heading, ui.BLACK)
  for index, row in ipairs(rows) do
    local y = top + 6 + index * step
    if row.number then
      rectFill(x - 1, y - 2, WIDTH + 2, step, row.isCulprit and ui.SHADE or ui.BLACK)
      local color = row.isCulprit and ui.RED or ui.GREY
      ui.printRight(x + NUMBER_COLUMN - 3, y, tostring(row.number), color)
    end
    print(row.number and x + NUMBER_COLUMN or x, y, row.text, row.color)
  end
end

return problem

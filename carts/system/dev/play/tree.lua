-- The tree of `state`. A click opens or closes a row, or asks who changed its value.

local commands = require("kit.commands")
local notices = require("kit.notices")
local popups = require("kit.popups")
local ui = require("ui")
local widgets = require("kit.widgets")

local tree = {}

---@type List
local list = { scroll = 0 }
local bottom = 0
---A press on a value, which is a question only if it does not become a drag.
---@type { index: integer, x: integer }?
local press

local INDENT, DEEPEST, VALUE_COLUMN, PIN_WIDTH, DRAG = 7, 12, 84, 26, 4
local VALUE_COLORS =
  { number = ui.SOFT, string = ui.GREEN, boolean = ui.AMBER, userdata = ui.PLAIN }

---@return string[]
local function paths()
  local found, parents = {}, {}
  for index = 1, dev.rowCount() do
    local depth, key = dev.row(index)
    local joint = key:find("^%[") and "" or "."
    parents[depth] = depth == 0 and key or parents[depth - 1] .. joint .. key
    found[index] = parents[depth]
  end
  return found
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
---@param row Box
---@param isNumber boolean
---@param canOpen boolean
local function followPointer(index, row, isNumber, canOpen)
  local pin = ui.box(row.x + row.width - PIN_WIDTH, row.y, PIN_WIDTH, row.height)
  local isOverPin = isNumber and ui.isOver(pin)
  if isNumber then
    ui.fill(pin, isOverPin and ui.AMBER or ui.EDGE)
    print(pin.x + 4, pin.y + 2, "plot", isOverPin and ui.BLACK or ui.BRIGHT)
  end

  -- A tip goes under its box, and must not hide the next rows.
  local rest = ui.box(row.x, row.y, row.width, bottom - row.y)
  if isOverPin then
    widgets.tip(rest, "Plot it along the timeline", "Ctrl+L")
  elseif not canOpen then
    widgets.tip(rest, "Click to go back to its last change", "Ctrl+H")
  end
  if ui.pointer.pressed and isOverPin then
    dev.pin(index)
  elseif ui.pointer.pressed and canOpen then
    dev.toggleRow(index)
  elseif ui.pointer.pressed then
    press = { index = index, x = ui.pointer.x }
  end
end

local function followPress()
  if press and math.abs(ui.pointer.x - press.x) > DRAG then
    notices.say("The game sets these. Drag its constants under Numbers, or set one with Try Lua.")
    press = nil
  elseif press and not ui.pointer.down then
    if press.index <= dev.rowCount() then
      dev.askRow(press.index)
    end
    press = nil
  end
end

---For the keyboard. The game may move on meanwhile, so the row is found again by its path.
---@param title string
---@param key string
---@param suits fun(kind: string, isOpen: boolean?): boolean
---@param run fun(index: integer)
local function offerRows(title, key, suits, run)
  if not commands.offer(title, key) then
    return
  end
  local choices = {}
  for index, path in ipairs(paths()) do
    local _, _, value, kind, isOpen = dev.row(index)
    local choice = { label = path, key = ui.fit(value, VALUE_COLUMN) }
    function choice.run()
      for place, other in ipairs(paths()) do
        if other == path then
          return run(place)
        end
      end
    end
    choices[#choices + 1] = suits(kind, isOpen) and choice or nil
  end
  popups.menu(title, choices)
end

---@param index integer
---@param row Box
local function drawRow(index, row)
  local depth, key, value, kind, isOpen = dev.row(index)
  local x, y = row.x + ui.PADDING + math.min(depth, DEEPEST) * INDENT, row.y + 2
  if ui.isOver(row) and kind ~= "nil" then
    ui.fill(row, ui.SHADE)
    followPointer(index, row, kind == "number", isOpen ~= nil)
  end
  if isOpen ~= nil then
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
  bottom = box.y + box.height
  ui.list(list, box, count > 0 and "state" or "state is empty", count, drawRow)
  followPress()

  offerRows("Open or close a row of the state", "Ctrl+R", function(_, isOpen)
    return isOpen ~= nil
  end, dev.toggleRow)
  offerRows("Who changed a value?", "Ctrl+H", function(kind)
    return kind ~= "nil"
  end, dev.askRow)
  offerRows("Plot a number, or stop", "Ctrl+L", function(kind)
    return kind == "number"
  end, dev.pin)
end

return tree

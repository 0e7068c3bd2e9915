-- The list of replaced saves, where choosing one brings it back.

local Menu = require("menu")
local hints = require("hints")
local navigation = require("navigation")
local ui = require("ui")

local kept = {}

local LEFT, WIDTH, TOP, TITLE_Y, HEAD = 4, 120, 17, 5, 14
local ROWS, VALUE_LINES = 7, 4
local VALUE_TOP = TOP + ROWS * Menu.ROW + 5

local REASONS = { rewind = "before a rewind", window = "other window", swap = "swapped out" }
local UNITS = { { "day", 86400 }, { "hour", 3600 }, { "min", 60 } }

---@param seconds integer
---@return string
local function describeAge(seconds)
  for _, unit in ipairs(UNITS) do
    local name, count = unit[1], seconds // unit[2]
    if count > 0 then
      return ("%d %s%s ago"):format(count, name, count > 1 and name ~= "min" and "s" or "")
    end
  end
  return "just now"
end

---@param index integer
---@return MenuItem
local function saveItem(index)
  local age, reason = system.keptSave(index)
  return {
    label = describeAge(age),
    choose = function()
      if index <= system.keptCount() then
        system.bringBack(index)
      end
    end,
    drawValue = function(right, y, selected)
      ui.printRight(right, y, REASONS[reason], selected and ui.PLAIN or ui.DIM)
    end,
  }
end

---@param parent View The view to go back to.
---@return View
function kept.new(parent)
  local items, values = {}, {}
  for index = 1, system.keptCount() do
    items[index] = saveItem(index)
    values[index] = ui.wrap(select(3, system.keptSave(index)), WIDTH - 8, VALUE_LINES)
  end
  items[#items + 1] = Menu.back(parent)
  local menu = Menu.new(items, LEFT, TOP, WIDTH, ROWS):ignoringDoublePress()

  ---@param input Input
  ---@return View?
  local function update(input)
    system.holdRewind()
    if navigation.cancelled(input) then
      playPhrase(navigation.BACK_SOUND)
      return parent
    end
    return menu:update(input)
  end

  local function draw()
    clear(ui.PANEL)
    rectFill(0, 0, ui.SIZE, HEAD, ui.NIGHT)
    ui.printCentered(ui.MIDDLE, TITLE_Y, "replaced saves", ui.BRIGHT)
    menu:draw()

    local lines = values[menu.selected]
    if lines then
      ui.pill(LEFT, VALUE_TOP - 2, WIDTH, VALUE_LINES * ui.LINE + 4, ui.NIGHT)
      print(LEFT + 4, VALUE_TOP + 1, table.concat(lines, "\n"), ui.SOFT)
    end
    hints.footer("a", lines and "bring back" or "choose", "menu", "back")
  end

  return { update = update, draw = draw }
end

return kept

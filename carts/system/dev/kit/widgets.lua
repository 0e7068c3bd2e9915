-- Buttons and their tooltips, set out in rows that wrap.

local commands = require("kit.commands")
local events = require("kit.events")
local icons = require("kit.icons")
local popups = require("kit.popups")
local theme = require("kit.theme")
local ui = require("ui")

---@class Button
---@field name string for its tooltip and the list of commands
---@field key? string
---@field otherKey? string
---@field icon? string
---@field label? string
---@field isOn? boolean
---@field isOff? boolean it cannot be used just now
---@field width? integer

---@class Stepper
---@field name string
---@field label? string
---@field value integer
---@field low integer
---@field high integer
---@field key? string asks for the value
---@field downKey? string
---@field upKey? string
---@field step? integer
---@field width? integer of the value
---@field labelWidth? integer

local widgets = { HEIGHT = 15 }

local HEIGHT, GAP, GROUP_GAP, ICON, TIP_TICKS = widgets.HEIGHT, 1, 6, 9, 12
local WIDEST_TIP, TIP_LINES = 360, 4

---@type { box: Box, name: string, key: string? }?
local tip
local restingTicks, isTyping = 0, false

---Names what is in the box while the pointer rests there.
---@param box Box
---@param name string
---@param key? string
function widgets.tip(box, name, key)
  if ui.isOver(box) and events.buttons == 0 then
    tip = { box = box, name = name, key = key }
  end
end

---Comes last in each frame.
function widgets.drawTip()
  -- A pointer that was left somewhere must not cover what the keys are doing.
  isTyping = events.now.hasKey or isTyping and not ui.pointer.moved
  restingTicks = tip and not isTyping and restingTicks + 1 or 0
  if tip and restingTicks > TIP_TICKS then
    local viewWidth, viewHeight = dev.size()
    local lines = ui.wrap(tip.name, WIDEST_TIP, TIP_LINES)
    local text, height = table.concat(lines, "\n"), HEIGHT + math.max(#lines - 1, 0) * theme.LINE
    local width = textWidth(text) + (tip.key and textWidth(tip.key) + 7 or 0) + 10
    local x, y = clamp(tip.box.x, 2, math.max(viewWidth - width - 2, 2)), tip.box.y + tip.box.height
    y = y + height + 6 > viewHeight and tip.box.y - height - 3 or y + 3
    ui.pill(x - 1, y - 1, width + 2, height + 2, ui.EDGE)
    ui.pill(x, y, width, height, ui.BLACK)
    print(x + 5, y + 4, text, ui.BRIGHT)
    ui.printRight(x + width - 5, y + 4, tip.key or "", ui.AMBER)
  end
  tip = nil
end

---@param button Button
---@return integer
local function contentWidth(button)
  local label = button.label and textWidth(button.label) or 0
  return button.icon and ICON + (button.label and label + 4 or 0) or label
end

---@param button Button
---@return integer
function widgets.widthOf(button)
  return button.width or math.max(contentWidth(button) + (button.label and 10 or 6), HEIGHT)
end

---Draws a button, and says whether it has been used: by a click, its key or the list of commands.
---@param box Box
---@param button Button
---@return boolean
function widgets.button(box, button)
  local isOver = ui.isOver(box) and not button.isOff
  local ink = button.isOn and ui.BLACK or button.isOff and ui.EDGE or ui.BRIGHT
  ui.fill(box, button.isOn and ui.AMBER or isOver and ui.EDGE or ui.SHADE)

  local x, y = box.x + (box.width - contentWidth(button)) // 2, box.y + (box.height - ICON) // 2
  if button.icon then
    icons.draw(button.icon, x, y, ink)
  end
  print(x + (button.icon and ICON + 4 or 0), y + 1, button.label or "", ink)

  widgets.tip(box, button.name, button.key)
  return not button.isOff
    and (commands.offer(button.name, button.key, button.otherKey) or isOver and ui.pointer.pressed)
end

---Asks for a whole number.
---@param name string
---@param value integer
---@param low integer
---@param high integer
---@param change fun(value: integer)
function widgets.askNumber(name, value, low, high, change)
  popups.prompt(("%s, from %d to %d"):format(name, low, high), tostring(value), function(text)
    local number = math.tointeger(tonumber(text))
    if not number or number < low or number > high then
      return ("Type a whole number from %d to %d"):format(low, high)
    end
    change(number)
  end)
end

---@class Toolbar
---@field box Box
---@field x integer where the next item goes
---@field y integer
local Toolbar = {}
Toolbar.__index = Toolbar

---@param box Box
---@return Toolbar
function widgets.toolbar(box)
  return setmetatable({ box = box, x = box.x, y = box.y }, Toolbar)
end

function Toolbar:newLine()
  self.x, self.y = self.box.x, self.y + HEIGHT + 2
end

---Starts a group, on a new line unless it has that much room on this one.
---@param width? integer
function Toolbar:group(width)
  self.x = self.x + (self.x > self.box.x and GROUP_GAP or 0)
  if self.x > self.box.x and self.x + (width or 0) > self.box.x + self.box.width then
    self:newLine()
  end
end

---@param width integer
---@return Box
function Toolbar:place(width)
  if self.x > self.box.x and self.x + width > self.box.x + self.box.width then
    self:newLine()
  end
  self.x = self.x + width + GAP
  return ui.box(self.x - width - GAP, self.y, width, HEIGHT)
end

---@param button Button
---@return boolean
function Toolbar:button(button)
  return widgets.button(self:place(widgets.widthOf(button)), button)
end

---@param button Button
---@param isOn boolean
---@return boolean isOn now
function Toolbar:toggle(button, isOn)
  button.isOn = isOn and not button.isOff
  return self:button(button) ~= isOn
end

---@param text string
---@param color? integer
---@param width? integer
function Toolbar:label(text, color, width)
  local box = self:place(width or textWidth(text) + 3)
  print(box.x, box.y + 4, text, color or ui.GREY)
end

---A number between two arrows. The wheel turns it, and a click asks for it.
---@param stepper Stepper
---@param change fun(value: integer)
function Toolbar:stepper(stepper, change)
  local name, value, low, high = stepper.name, stepper.value, stepper.low, stepper.high
  local text = tostring(value)
  local width = stepper.width or textWidth(("0"):rep(#tostring(high))) + 6
  self:group(width + 2 * (ICON + GAP) + (stepper.label and textWidth(stepper.label) + 4 or 0))
  if stepper.label then
    self:label(stepper.label, nil, stepper.labelWidth)
  end

  local down = { name = name .. ": down", key = stepper.downKey, icon = "left", width = ICON }
  local up = { name = name .. ": up", key = stepper.upKey, icon = "right", width = ICON }
  down.isOff, up.isOff = value <= low, value >= high
  local step = self:button(down) and -1 or 0
  local box = self:place(width)
  if widgets.button(box, { name = name, key = stepper.key, label = text }) then
    widgets.askNumber(name, value, low, high, change)
  end
  step = step + (self:button(up) and 1 or 0) + (ui.isOver(box) and ui.pointer.wheel or 0)

  local wanted = clamp(value + step * (stepper.step or 1), low, high)
  if step ~= 0 and wanted ~= value then
    change(wanted)
  end
end

---@return Box rest what is left of the box, under the items
function Toolbar:rest()
  local box, top = self.box, self.y + (self.x > self.box.x and HEIGHT + 3 or 1)
  return ui.box(box.x, top, box.width, box.y + box.height - top)
end

---Marks the part that has the keyboard.
---@param box Box
---@param hasFocus boolean
function widgets.outline(box, hasFocus)
  local color = hasFocus and ui.GREY or theme.RULE
  rectStroke(box.x - 1, box.y - 1, box.width + 2, box.height + 2, color)
end

return widgets

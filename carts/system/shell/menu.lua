-- A column of choices, for keys, gamepads and the mouse.

local navigation = require("navigation")
local ui = require("ui")

---@class MenuItem
---@field label string
---@field choose? fun(): View? Returns the view to show next, if there is one.
---@field adjust? fun(step: integer) For left and right.
---@field slide? fun(distance: integer) For the mouse, held this far from the right edge.
---@field drawValue? fun(right: integer, y: integer, selected: boolean)

---@class Menu
---@field items MenuItem[]
---@field x integer
---@field y integer
---@field width integer
---@field selected integer
local Menu = { ROW = 9 }
Menu.__index = Menu

local MARGIN = 4

---@param items MenuItem[]
---@param x integer
---@param y integer
---@param width integer
---@return Menu
function Menu.new(items, x, y, width)
  return setmetatable({ items = items, x = x, y = y, width = width, selected = 1 }, Menu)
end

---An item that asks the console for something.
---@param label string
---@param request string
---@return MenuItem
function Menu.request(label, request)
  return {
    label = label,
    choose = function()
      system.request(request)
    end,
  }
end

---Adds the ways out of a game that this console has.
---@param items MenuItem[]
---@return MenuItem[] items
function Menu.withExits(items)
  if system.has("launcher") then
    items[#items + 1] = Menu.request("all carts", "launcher")
    items[#items + 1] = Menu.request("quit", "quit")
  end
  return items
end

---@param input Input
---@return integer? row
function Menu:rowUnderMouse(input)
  local row = (input.mouseY - self.y) // Menu.ROW + 1
  local within = input.mouseX >= self.x and input.mouseX < self.x + self.width
  return within and self.items[row] and row or nil
end

---@param input Input
---@return View?
function Menu:update(input)
  local dx, dy = navigation.move()
  local pointedRow = (ui.pointer.moved or input.mouseLeftPressed) and self:rowUnderMouse(input)
  local selected = pointedRow or ui.cycle(self.selected, dy, #self.items)
  if selected ~= self.selected then
    self.selected = selected
    playPhrase(navigation.MOVE_SOUND)
  end

  local item = self.items[selected]
  if item.adjust and dx ~= 0 then
    item.adjust(dx)
  elseif item.slide and pointedRow and input.mouseLeft then
    item.slide(self.x + self.width - MARGIN - input.mouseX)
  elseif item.choose and (navigation.confirmed(input) or pointedRow and input.mouseLeftPressed) then
    playPhrase(navigation.CHOOSE_SOUND)
    return item.choose()
  end
end

function Menu:draw()
  for row, item in ipairs(self.items) do
    local y, selected = self.y + (row - 1) * Menu.ROW, row == self.selected
    if selected then
      ui.pill(self.x, y, self.width, Menu.ROW, ui.EDGE)
    end
    print(self.x + MARGIN, y + 2, item.label, selected and ui.BRIGHT or ui.PLAIN)
    if item.drawValue then
      item.drawValue(self.x + self.width - MARGIN, y + 2, selected)
    end
  end
end

return Menu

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
---@field rows integer How many are in sight.
---@field scroll integer How many are out of sight above those.
---@field pressed? integer The item that the mouse's button went down on.
---@field listensAt integer The tick before which nothing is chosen.
local Menu = { ROW = 9 }
Menu.__index = Menu

local MARGIN = 4
local DOUBLE_PRESS_TICKS = 24

---@param items MenuItem[]
---@param x integer
---@param y integer
---@param width integer
---@param rows? integer
---@return Menu
function Menu.new(items, x, y, width, rows)
  local menu = { items = items, x = x, y = y, width = width, selected = 1, scroll = 0 }
  menu.rows, menu.listensAt = math.min(rows or #items, #items), 0
  return setmetatable(menu, Menu)
end

---For a menu that opens under the player's finger: the second half of a double click or a double
---press chooses nothing in it.
---@return Menu self
function Menu:ignoringDoublePress()
  self.listensAt = ui.ticks + DOUBLE_PRESS_TICKS
  return self
end

---@param parent View
---@return MenuItem
function Menu.back(parent)
  return {
    label = "back",
    choose = function()
      return parent
    end,
  }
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

---Adds the way back from a restart, if there has been one.
---@param items MenuItem[]
---@return MenuItem[] items
function Menu.withUndo(items)
  if system.has("undo") then
    local label = system.has("undone") and "redo restart" or "undo restart"
    items[#items + 1] = Menu.request(label, "undoRestart")
  end
  return items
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
---@return integer? index
function Menu:itemUnderMouse(input)
  local row = (input.mouseY - self.y) // Menu.ROW + 1
  local within = input.mouseX >= self.x and input.mouseX < self.x + self.width
  return within and row >= 1 and row <= self.rows and row + self.scroll or nil
end

---@param index integer
function Menu:select(index)
  if index ~= self.selected then
    self.selected = index
    playPhrase(navigation.MOVE_SOUND)
  end
  self.scroll = math.max(math.min(self.scroll, index - 1), index - self.rows)
end

---A click counts on its release, and only over the item that it began on, so a player who sees the
---wrong one light up can slide off it.
---@param input Input
---@param pointed integer?
---@return boolean
function Menu:isClicked(input, pointed)
  if input.mouseLeftPressed and ui.ticks >= self.listensAt then
    self.pressed = pointed
  end
  if input.mouseLeft then
    return false
  end

  local pressed = self.pressed
  self.pressed = nil
  return input.mouseLeftReleased and pressed ~= nil and pressed == pointed
end

---The wheel, or a click on one of the arrows that say there is more.
---@param input Input
---@return integer step
function Menu:scrollStep(input)
  local bottom = self.y + self.rows * Menu.ROW
  if self.rows == #self.items then
    return 0
  elseif input.mouseLeftPressed and (input.mouseY < self.y or input.mouseY >= bottom) then
    return input.mouseY < self.y and -self.rows or self.rows
  end
  return input.wheel
end

---@param input Input
---@return View?
function Menu:update(input)
  local dx, dy = navigation.move()
  local pointed = self:itemUnderMouse(input)
  local isClicked = self:isClicked(input, pointed)
  if pointed and (ui.pointer.moved or input.mouseLeftPressed or isClicked) then
    self:select(pointed)
  elseif dy ~= 0 then
    self.listensAt = 0
    self:select(ui.cycle(self.selected, dy, #self.items))
  else
    self:select(clamp(self.selected + self:scrollStep(input), 1, #self.items))
  end

  local item = self.items[self.selected]
  local isConfirmed = navigation.confirmed(input) and ui.ticks >= self.listensAt
  if item.adjust and dx ~= 0 then
    item.adjust(dx)
  elseif item.slide and self.pressed == self.selected then
    item.slide(self.x + self.width - MARGIN - input.mouseX)
  elseif item.choose and (isConfirmed or isClicked) then
    playPhrase(navigation.CHOOSE_SOUND)
    return item.choose()
  end
end

---@param y integer
---@param direction integer 1 for down, -1 for up
local function drawMore(y, direction)
  rectFill(ui.MIDDLE - 2, y, 4, 1, ui.SOFT)
  rectFill(ui.MIDDLE - 1, y + direction, 2, 1, ui.SOFT)
end

function Menu:draw()
  for row = 1, self.rows do
    local index, y = row + self.scroll, self.y + (row - 1) * Menu.ROW
    local item, selected = self.items[index], index == self.selected
    if selected then
      ui.pill(self.x, y, self.width, Menu.ROW, index == self.pressed and ui.DIM or ui.EDGE)
    end
    print(self.x + MARGIN, y + 2, item.label, selected and ui.BRIGHT or ui.PLAIN)
    if item.drawValue then
      item.drawValue(self.x + self.width - MARGIN, y + 2, selected)
    end
  end

  if self.scroll > 0 then
    drawMore(self.y - 1, -1)
  end
  if self.scroll + self.rows < #self.items then
    drawMore(self.y + self.rows * Menu.ROW, 1)
  end
end

return Menu

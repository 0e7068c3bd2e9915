-- The table of keys and gamepad buttons, where choosing a row rebinds its key.

local Menu = require("menu")
local hints = require("hints")
local navigation = require("navigation")
local ui = require("ui")

local controls = {}

local LEFT, WIDTH, TOP = 4, 120, 25
local KEY_COLUMN, KEY_WIDTH, PAD_COLUMN, PAD_WIDTH = 48, 42, 92, 32
local TITLE_Y, HEADINGS_Y = 5, 17
local BLINK_TICKS = 20
local PATIENCE_TICKS = 300 -- a row that waited for ever would take a key meant for something else

local BUTTONS = { "up", "down", "left", "right", "a", "b", "start", "select" }
local LABELS = { screenshot = "photo", gif = "GIF", inputFile = "input file" }

---@class ControlsPage
---@field title string
---@field prefix string
---@field actions string[]

---@return ControlsPage[]
local function listPages()
  local console = { "rewind", "menu", system.has("fullscreen") and "fullscreen" or nil }
  if system.has("captures") then
    console = flatten({ console, { "screenshot", "gif", "inputFile" } })
  end
  return {
    { title = "player 1", prefix = "", actions = BUTTONS },
    { title = "player 2", prefix = "p2.", actions = BUTTONS },
    { title = "console", prefix = "", actions = console },
  }
end

---@param action string
---@return string
local function describeKeys(action)
  if system.rebinding() == action then
    return "press a key" .. (ui.ticks // BLINK_TICKS % 2 == 0 and "!" or "")
  end
  local first, second = system.keys(action)
  local both = second and hints.keyName(first) .. ", " .. hints.keyName(second)
  return both and textWidth(both) <= KEY_WIDTH and both or ui.fit(hints.keyName(first), KEY_WIDTH)
end

---@param name string
---@param prefix string
---@return MenuItem
local function actionItem(name, prefix)
  return {
    label = LABELS[name] or name,
    choose = name ~= "menu" and function()
      system.rebind(prefix .. name)
    end or nil,
    drawValue = function(_, y, selected)
      print(KEY_COLUMN, y, describeKeys(prefix .. name), selected and ui.BRIGHT or ui.PLAIN)
      local button = ui.fit(system.padButton(prefix .. name), PAD_WIDTH)
      print(PAD_COLUMN, y, button, selected and ui.PLAIN or ui.DIM)
    end,
  }
end

---@param page ControlsPage
---@param parent View
---@return Menu
local function pageMenu(page, parent)
  local items = {}
  for i, name in ipairs(page.actions) do
    items[i] = actionItem(name, page.prefix)
  end
  items[#items + 1] = { label = "reset all keys", choose = system.resetKeys }
  items[#items + 1] = Menu.back(parent)
  return Menu.new(items, LEFT, TOP, WIDTH)
end

---@param parent View The view to go back to.
---@return View
function controls.new(parent)
  local pages, number = listPages(), 1
  local menu = pageMenu(pages[number], parent):ignoringDoublePress()
  local waited = 0

  ---@param input Input
  ---@return View?
  local function update(input)
    system.holdRewind()
    waited = system.rebinding() and waited + 1 or 0
    if system.rebinding() then
      if navigation.cancelled(input) or input.mouseLeftPressed or waited > PATIENCE_TICKS then
        system.rebind()
      end
      return nil
    elseif navigation.cancelled(input) then
      playPhrase(navigation.BACK_SOUND)
      return parent
    end
    local step = navigation.move()
    if input.mouseLeftPressed and input.mouseY < HEADINGS_Y then
      step = input.mouseX < ui.MIDDLE and -1 or 1
    end
    if step ~= 0 then
      number = ui.cycle(number, step, #pages)
      menu = pageMenu(pages[number], parent)
      playPhrase(navigation.MOVE_SOUND)
    end
    return menu:update(input)
  end

  local function draw()
    clear(ui.PANEL)
    rectFill(0, 0, ui.SIZE, HEADINGS_Y - 3, ui.NIGHT)
    ui.printCentered(ui.MIDDLE, TITLE_Y, pages[number].title, ui.BRIGHT)
    ui.arrow(ui.MIDDLE - 28, TITLE_Y + 2, -1, ui.SOFT)
    ui.arrow(ui.MIDDLE + 27, TITLE_Y + 2, 1, ui.SOFT)
    print(KEY_COLUMN, HEADINGS_Y, "KEY", ui.DIM)
    print(PAD_COLUMN, HEADINGS_Y, "PAD", ui.DIM)
    menu:draw()
    if system.rebinding() then
      hints.footer("menu", "cancel")
    else
      hints.footer("a", "change", "menu", "back")
    end
  end

  return { update = update, draw = draw }
end

return controls

-- The menu behind Esc, in a game and in the launcher.

local Menu = require("menu")
local controls = require("controls")
local hints = require("hints")
local kept = require("kept")
local navigation = require("navigation")
local ui = require("ui")

local pause = {}

local LEFT, WIDTH, HEAD, PADDING = 20, 88, 15, 3
local FOOT = 11 -- for the hints, which at the edge of the screen would cover a score
local LOUDEST, BAR_PITCH = 10, 3

---@param level integer
local function setVolume(level)
  level = math.min(math.max(level, 0), LOUDEST)
  if level ~= system.volume() then
    system.volume(level)
    playPhrase(navigation.CHOOSE_SOUND)
  end
end

---@type MenuItem
local VOLUME = {
  label = "volume",
  adjust = function(step)
    setVolume(system.volume() + step)
  end,
  slide = function(distance)
    if distance <= (LOUDEST + 2) * BAR_PITCH then
      setVolume(LOUDEST - distance // BAR_PITCH)
    end
  end,
  drawValue = function(right, y, selected)
    for level = 1, LOUDEST do
      local height = (level + 1) // 2
      local lit = selected and ui.BRIGHT or ui.PLAIN
      local x = right - (LOUDEST - level + 1) * BAR_PITCH + 1
      rectFill(x, y + 5 - height, 2, height, level <= system.volume() and lit or ui.NIGHT)
    end
  end,
}

local function toggleFullscreen()
  system.fullscreen(not system.fullscreen())
end

---@type MenuItem
local FULLSCREEN = {
  label = "fullscreen",
  choose = toggleFullscreen,
  drawValue = function(right, y, selected)
    local on = system.fullscreen()
    ui.pill(right - 11, y, 11, 5, on and ui.SOFT or ui.NIGHT)
    ui.pill(right - (on and 5 or 11), y, 5, 5, selected and ui.BRIGHT or ui.PLAIN)
  end,
}

---@param title string
---@param before MenuItem[] The first of these is also what Esc does.
---@param after MenuItem[]
---@param drawBehind fun()
---@param keys string[] For `hints.line`.
---@return View
local function new(title, before, after, drawBehind, keys)
  ---@type View
  local view
  local showControls = {
    label = "controls",
    choose = function()
      return controls.new(view)
    end,
  }
  local options = { showControls, VOLUME, system.has("fullscreen") and FULLSCREEN or nil }
  local items = flatten({ before, options, after })
  local height = HEAD + #items * Menu.ROW + PADDING
  local top = (hints.FOOTER_TOP - height) // 2
  local menu = Menu.new(items, LEFT + PADDING, top + HEAD, WIDTH - 2 * PADDING)
  title = ui.fit(title, WIDTH - 4 * PADDING)
  view = {
    update = function(input)
      if navigation.cancelled(input) then
        playPhrase(navigation.BACK_SOUND)
        return items[1].choose()
      end
      return menu:update(input)
    end,
    draw = function()
      drawBehind()
      ui.panel(LEFT, top, WIDTH, height + FOOT)
      ui.printCentered(ui.MIDDLE, top + 4, title, ui.BRIGHT)
      rectFill(LEFT + 1, top + HEAD - 3, WIDTH - 2, 1, ui.SHADE)
      menu:draw()
      rectFill(LEFT + 1, top + height - 2, WIDTH - 2, 1, ui.SHADE)
      hints.line(top + height + 2, WIDTH - 4, table.unpack(keys))
    end,
  }
  return view
end

---@return View
function pause.inGame()
  ---@type View
  local view
  local before = { Menu.request("resume", "resume"), Menu.request("restart", "restart") }
  Menu.withUndo(before)
  if system.keptCount() > 0 then
    before[#before + 1] = {
      label = "replaced saves",
      choose = function()
        return kept.new(view)
      end,
    }
  end

  local keys = { "a", "choose", "rewind", "rewind" }
  if system.has("captures") and not system.has("gamepad") then
    keys = { "rewind", "rewind", "screenshot", "photo", "gif", "GIF" }
  end
  view = new(system.game(), before, Menu.withExits({}), function()
    system.drawGame(2)
  end, keys)
  return view
end

---@param launcher View
---@param drawBehind fun()
---@return View
function pause.inLauncher(launcher, drawBehind)
  local keys = { "a", "choose", "menu", "back" }
  return new("options", { Menu.back(launcher) }, { Menu.request("quit", "quit") }, drawBehind, keys)
end

return pause

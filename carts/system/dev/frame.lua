-- What every tab has around it: the bar of tabs, the game and the status line.

local assets = require("assets")
local commands = require("kit.commands")
local events = require("kit.events")
local game = require("game")
local keys = require("play.keys")
local notices = require("kit.notices")
local saving = require("saving")
local timeline = require("play.timeline")
local ui = require("ui")
local widgets = require("kit.widgets")

---An editor gets most of the view, and the room under a small game. Any other tab gets the room
---beside a large game, with the timeline under both.
---@class Tab
---@field name string
---@field digit integer Ctrl and this shows it
---@field isEditor? boolean
---@field history? Undoer if it does not share the assets'
---@field draw fun(main: Box, side: Box, hasFocus: boolean?): string? An editor returns a hint.
---@field bookmark? fun(): fun() makes a function that goes back to what is being edited
---@field leave? fun()

---@type Tab[]
local TABS = {
  require("play"),
  require("sprites"),
  require("map"),
  require("sound"),
  require("numbers"),
}

local frame = { gameHasFocus = true, gameTypes = false, tab = TABS[1] }

local MARGIN, BAR_HEIGHT, STATUS_HEIGHT, TIME_HEIGHT = 4, 19, 14, 37
local LEAST_SIDE_WIDTH, WIDTH_PER_SCALE, HEIGHT_PER_SCALE = 200, 310, 240
local STATUS_COLORS = {
  playing = ui.GREEN,
  paused = ui.AMBER,
  rewinding = ui.AMBER,
  replaying = ui.BLUE,
  stopped = ui.RED,
}

local newsCount = 0

---A game that reads letters gives them up while it stands still, so that they can steer it.
---@return boolean
function frame.givesKeysToGame()
  local status = dev.status()
  local isStill = status == "paused" or status == "stopped"
  return frame.gameHasFocus and not (frame.gameTypes and isStill)
end

---@param tab Tab
local function show(tab)
  if tab ~= frame.tab and frame.tab.leave then
    frame.tab.leave()
  end
  frame.tab, frame.gameHasFocus = tab, not tab.isEditor
end

---@param right integer
---@return integer left
local function drawStatusBadge(right)
  local status = dev.status()
  local text = status
  if status == "replaying" then
    local present, last = dev.timeline()
    text = ("%s %d%%"):format(text, 100 * present // math.max(last, 1))
  end

  local width = math.max(textWidth(text), textWidth("playing")) + 10
  local box = ui.box(right - width, 2, width, widgets.HEIGHT)
  ui.fill(box, STATUS_COLORS[status])
  ui.printCentered(box.x + width // 2, box.y + 4, text, ui.BLACK)

  local name = status == "playing" and "Pause the game" or "Play the game"
  widgets.tip(box, name, "Ctrl+P")
  if commands.offer(name, "Ctrl+P") or ui.isOver(box) and ui.pointer.pressed then
    dev.command(status == "playing" and "pause" or "play")
  end
  return box.x
end

---@param width integer
---@return boolean wantsCommands
local function drawBar(width)
  rectFill(0, 0, width, BAR_HEIGHT, ui.PANEL)
  local bar = widgets.toolbar(ui.box(MARGIN, 2, width, widgets.HEIGHT))
  for _, tab in ipairs(TABS) do
    local button = { name = "Show " .. tab.name, label = tab.name, isOn = tab == frame.tab }
    button.key, button.otherKey = "Ctrl+" .. tab.digit, "Alt+" .. tab.digit
    if bar:button(button) then
      show(tab)
    end
  end

  saving.drawButtons(bar, frame.tab.history or assets)
  bar:group()
  local help = { name = "All commands and their keys", key = "Ctrl+K", label = "Keys" }
  local wantsCommands = bar:button(help)
  saving.drawStatus(bar)

  local right = drawStatusBadge(width - MARGIN) - MARGIN - 2
  local _, title = dev.status()
  ui.printRight(right, 6, ui.fit(title, right - bar.x - MARGIN), ui.GREY)
  return wantsCommands
end

---@param view Grid
local function drawWithTimeline(view)
  local top, width = BAR_HEIGHT + MARGIN, view.width - 2 * MARGIN
  local height = view.height - top - TIME_HEIGHT - MARGIN
  local box = game.draw(view, MARGIN, top, math.min(width - LEAST_SIDE_WIDTH, height) // ui.SIZE)
  game.drawNotice()

  local left = box.x + box.width + MARGIN + 1
  local under = ui.box(box.x, top + box.height + MARGIN, box.width, height - box.height - MARGIN)
  local gameTakesLetters = frame.gameTypes and frame.givesKeysToGame()
  if gameTakesLetters and #(events.now.key or "") == 1 then
    events.now.key = nil
  end
  frame.tab.draw(ui.box(left, top, view.width - MARGIN - left, height), under)
  timeline.draw(ui.box(MARGIN, top + height + MARGIN, width, widgets.HEIGHT))
  local bottom = view.height - widgets.HEIGHT - 3
  keys.draw(ui.box(MARGIN, bottom, width, widgets.HEIGHT), gameTakesLetters)
end

---@param box Box
---@param hint? string
local function drawStatusLine(box, hint)
  local text, color = notices.current()
  local problem = dev.problem()
  if saving.problem() then
    text, color = saving.problem(), ui.RED
  elseif not text and problem then
    text, color = problem:gsub("^[^:]*/", "") .. " (more under Play)", ui.RED
  elseif not text and frame.gameHasFocus then
    text, color = "The game has the keys. F3, or a click in the editor, takes them back.", ui.GREEN
  end

  rectFill(box.x, box.y, box.width, box.height, ui.PANEL)
  print(MARGIN, box.y + 3, ui.fit(text or hint or "", box.width - 8), text and color or ui.GREY)
end

---@param view Grid
local function drawWithEditor(view)
  local top, bottom = BAR_HEIGHT + MARGIN, view.height - STATUS_HEIGHT - MARGIN
  local scale = math.min(view.width // WIDTH_PER_SCALE, view.height // HEIGHT_PER_SCALE)
  local box = game.draw(view, MARGIN, top, scale)
  widgets.tip(box, frame.gameHasFocus and "The game has the keys" or "Click to play", "F3")

  if commands.offer("Give the keys to the game, or take them back", "F3") then
    frame.gameHasFocus = not frame.gameHasFocus
  elseif events.now.pressed and ui.pointer.y > BAR_HEIGHT then
    frame.gameHasFocus = ui.isOver(box)
  end
  keys.followFunctionKeys()
  commands.endCommon()
  if frame.gameHasFocus then
    rectStroke(box.x - 1, box.y - 1, box.width + 2, box.height + 2, ui.GREEN)
    events.now.key, events.now.place, events.held = nil, nil, {}
  end

  local left, under = box.x + box.width + MARGIN + 2, box.y + box.height + MARGIN
  local main = ui.box(left, top, view.width - MARGIN - left, bottom - top)
  local side, hint = ui.box(box.x, under, box.width, bottom - under), nil
  local isOpen, problem = assets.open()
  if isOpen then
    hint = frame.tab.draw(main, side, not frame.gameHasFocus)
  elseif problem then
    local lines = ui.wrap("The editors open once the cart loads.\n" .. problem, main.width, 8)
    print(main.x, main.y, table.concat(lines, "\n"), ui.RED)
  end
  drawStatusLine(ui.box(0, bottom + MARGIN, view.width, STATUS_HEIGHT), hint)
end

---@return fun()? that comes back to this tab, and to what it is editing
function frame.bookmark()
  local tab = frame.tab
  local goBack = tab.bookmark and tab.bookmark()
  return goBack
    and function()
      show(tab)
      goBack()
    end
end

---@param view Grid
function frame.draw(view)
  local news, count, notice = dev.news()
  if notice or count ~= newsCount then
    newsCount = count
    notices.say(notice or news)
  end

  local wantsCommands = drawBar(view.width)
  if frame.tab.isEditor then
    drawWithEditor(view)
  else
    drawWithTimeline(view)
  end
  if wantsCommands then
    commands.showAll()
  end
end

return frame

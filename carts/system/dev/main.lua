-- title: dusk8 dev
-- The studio: all that is in the window of `dusk8 dev` around the game.

local commands = require("kit.commands")
local events = require("kit.events")
local frame = require("frame")
local popups = require("kit.popups")
local saving = require("saving")
local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

local view = Grid.new(dev.size())

local function drawFrame()
  frame.draw(view)
end

function draw()
  local _ <close> = saving.lifeline
  local width, height = dev.size()
  if width ~= view.width or height ~= view.height then
    view = Grid.new(width, height)
  end
  events.read()
  ui.ticks = dev.ticks()
  commands.begin()

  drawTo(view)
  font("large")
  clear(ui.NIGHT)
  if popups.isOpen() then
    events.withhold(drawFrame)
    popups.draw()
  else
    drawFrame()
  end
  widgets.drawTip()

  dev.show(view, theme.colors())
  frame.gameTypes = dev.focus(frame.givesKeysToGame() and not popups.isOpen())
  saving.finishFrame(frame.bookmark)
end

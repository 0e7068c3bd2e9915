-- title: dusk8
-- The shell: all that the console itself shows, around and over a game.

local dialogs = require("dialogs")
local launcher = require("launcher")
local overlay = require("overlay")
local pause = require("pause")
local ui = require("ui")

---Makes the first view for each of `system.screen`'s answers.
---@type table<string, fun(): View>
local VIEWS = {
  launcher = launcher.new,
  playing = overlay.playing,
  rewinding = overlay.rewinding,
  paused = pause.inGame,
  error = dialogs.error,
  refusal = dialogs.refusal,
  question = dialogs.question,
}

---@type string?
local screen
---@type View
local view

---@param input Input
function update(_, input)
  ui.update(input)
  if screen ~= system.screen() then
    screen = system.screen()
    view = VIEWS[screen]()
  end
  view = view.update and view.update(input) or view
end

function draw()
  view.draw()
  overlay.drawNotice()
end

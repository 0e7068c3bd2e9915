-- title: dusk8
-- The shell: all that the console itself shows, around and over a game.

local dialogs = require("dialogs")
local launcher = require("launcher")
local navigation = require("navigation")
local overlay = require("overlay")
local pause = require("pause")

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

local lastScreen, lastAttempt = "", 0
---@type View
local view

---@param input Input
function update(_, input)
  local screen, attempt = system.screen()
  if screen ~= lastScreen or attempt ~= lastAttempt then
    lastScreen, lastAttempt = screen, attempt
    view = VIEWS[screen]()
    navigation.forgetPress()
  end

  navigation.update(input)
  view = view.update and view.update(input) or view
end

function draw()
  view.draw()
  overlay.drawNotice()
end

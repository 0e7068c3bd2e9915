-- The keys that steer the game, and the row of buttons that names them.

local commands = require("kit.commands")
local game = require("game")
local ui = require("ui")
local widgets = require("kit.widgets")

local keys = {}

local FRAME_RATE = 60

---@param frames integer
---@return function
local function stepBy(frames)
  return function()
    local frame, last = dev.timeline()
    dev.command("seek", frames == 1 and frame + 1 or math.min(frame + frames, last))
  end
end

---@param command string
---@return function
local function commandFor(command)
  return function()
    dev.command(command)
  end
end

local function togglePause()
  dev.command(dev.status() == "playing" and "pause" or "play")
end

local function togglePhysics()
  game.showsPhysics = not game.showsPhysics
end

-- Not every layout has brackets or a full stop without Shift.
---@type table<string, { name: string, run: function, otherKey: string? }>
local ACTIONS = {
  ["Ctrl+P"] = { name = "Pause", run = commandFor("pause") },
  P = { name = "Pause or play", run = togglePause },
  [","] = { name = "A frame back", run = stepBy(-1) },
  ["."] = { name = "A frame forward", run = stepBy(1), otherKey = ";" },
  ["["] = { name = "A second back", run = stepBy(-FRAME_RATE), otherKey = "PageUp" },
  ["]"] = { name = "A second forward", run = stepBy(FRAME_RATE), otherKey = "PageDown" },
  T = { name = "Show or hide trails", run = commandFor("trails") },
  F1 = { name = "Show or hide physics", run = togglePhysics },
  F2 = { name = "Restart the game", run = commandFor("restart") },
  F5 = { name = "Replay the whole run under the latest code", run = commandFor("replay") },
  Esc = { name = "Cancel the replay", run = commandFor("cancel") },
}

---@param gameTakesLetters boolean
---@return { keys: string[], text: string, isOn: boolean? }[]
local function hints(gameTakesLetters)
  local status, _, hasTrails = dev.status()
  if status == "replaying" then
    return { { keys = { "Esc" }, text = "cancel the replay" } }
  end

  local rewind = { keys = {}, text = dev.rewindKey() .. ": rewind" }
  local time = gameTakesLetters and { { keys = { "Ctrl+P" }, text = "pause" }, rewind }
    or {
      { keys = { "P" }, text = status == "playing" and "pause" or "play" },
      { keys = { ",", "." }, text = "frame" },
      { keys = { "[", "]" }, text = "second" },
      rewind,
      { keys = { "T" }, text = "trails", isOn = hasTrails },
    }
  local others = {
    { keys = { "F1" }, text = "physics", isOn = game.showsPhysics },
    { keys = { "F2" }, text = "restart" },
    { keys = { "F5" }, text = "replay" },
  }
  return flatten({ time, others })
end

---These work in the editors too.
function keys.followFunctionKeys()
  for _, key in ipairs({ "F1", "F2", "F5" }) do
    if commands.offer(ACTIONS[key].name, key) then
      ACTIONS[key].run()
    end
  end
end

---@param box Box
---@param gameTakesLetters boolean
function keys.draw(box, gameTakesLetters)
  local bar = widgets.toolbar(ui.box(box.x, box.y, math.maxinteger // 2, box.height))
  for _, hint in ipairs(hints(gameTakesLetters)) do
    for _, key in ipairs(hint.keys) do
      local action = ACTIONS[key]
      local button = { name = action.name, label = key, isOn = hint.isOn }
      button.key, button.otherKey = key, action.otherKey
      button.width = math.max(textWidth(key) + 6, 11)
      if bar:button(button) then
        action.run()
      end
    end
    bar.x = bar.x + 2
    bar:label(hint.text)
    bar.x = bar.x + math.min(3 + (box.width - 472) // 8, 10)
  end
end

return keys

-- The keys, and the row of buttons that names them. A click on a button does the same as its key.

local layout = require("layout")
local ui = require("ui")

local keys = {}

local FRAME_RATE = 60
local TOP, HEIGHT, GAP = layout.HEIGHT - 15, 11, 9

keys.showsPhysics = false

---@param frames integer
---@return function
local function stepBy(frames)
  return function()
    local frame, last = dev.timeline()
    dev.wish("seek", frames == 1 and frame + 1 or math.min(frame + frames, last))
  end
end

---@param wish string
---@return function
local function wishFor(wish)
  return function()
    dev.wish(wish)
  end
end

---@type table<string, function>
local ACTIONS = {
  P = function()
    dev.wish(dev.status() == "playing" and "pause" or "play")
  end,
  [","] = stepBy(-1),
  ["."] = stepBy(1),
  ["["] = stepBy(-FRAME_RATE),
  ["]"] = stepBy(FRAME_RATE),
  T = wishFor("trails"),
  F1 = function()
    keys.showsPhysics = not keys.showsPhysics
  end,
  F2 = wishFor("restart"),
  F5 = wishFor("replay"),
  Esc = wishFor("cancel"),
}
-- Not every layout has brackets or a full stop without Shift.
ACTIONS.Escape, ACTIONS[";"] = ACTIONS.Esc, ACTIONS["."]
ACTIONS.PageUp, ACTIONS.PageDown = ACTIONS["["], ACTIONS["]"]

---@class Hint
---@field keys string[]
---@field text string
---@field isOn? boolean

---@return Hint[]
local function hints()
  local status, _, hasTrails = dev.status()
  if status == "replaying" then
    return { { keys = { "Esc" }, text = "cancel the replay" } }
  end
  return {
    { keys = { "P" }, text = status == "playing" and "pause" or "play" },
    { keys = { ",", "." }, text = "frame" },
    { keys = { "[", "]" }, text = "second" },
    { keys = { dev.rewindKey() }, text = "rewind" },
    { keys = { "T" }, text = "trails", isOn = hasTrails },
    { keys = { "F1" }, text = "physics", isOn = keys.showsPhysics },
    { keys = { "F2" }, text = "restart" },
    { keys = { "F5" }, text = "replay the run" },
  }
end

---The buttons as they were last drawn.
---@type table<string, Box>
local buttons = {}

function keys.update()
  for _, key in ipairs({ dev.keys() }) do
    if ACTIONS[key] then
      ACTIONS[key]()
    end
  end
  for key, box in pairs(buttons) do
    if ui.pointer.pressed and ui.isOver(box) and ACTIONS[key] then
      ACTIONS[key]()
    end
  end
end

function keys.draw()
  local x = layout.MARGIN
  buttons = {}
  for _, hint in ipairs(hints()) do
    for _, key in ipairs(hint.keys) do
      local box = { x = x, y = TOP, width = math.max(textWidth(key) + 6, HEIGHT), height = HEIGHT }
      ui.fill(box, hint.isOn and ui.PLAIN or ui.isOver(box) and ui.EDGE or ui.SHADE)
      local left = x + (box.width - textWidth(key)) // 2
      print(left, TOP + 3, key, hint.isOn and ui.BLACK or ui.BRIGHT)
      buttons[key], x = box, x + box.width + 2
    end
    print(x + 1, TOP + 3, hint.text, ui.GREY)
    x = x + textWidth(hint.text) + GAP
  end
end

return keys

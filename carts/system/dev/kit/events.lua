-- The keyboard and the mouse, as each frame sees them. A frame gets at most one key or click, so
-- that those which come faster than frames keep their order.

local ui = require("ui")

---@class HostEvent
---@field kind string
---@field text string
---@field place string
---@field x integer
---@field y integer
---@field buttons integer
---@field wheel integer
---@field isDown boolean
---@field isRepeat boolean
---@field shift boolean
---@field ctrl boolean
---@field alt boolean

---What has happened in this frame.
---@class Happening
---@field key? string such as "Ctrl+Shift+Z", by its label
---@field place? string the same key by its place, unless Ctrl or Alt is held
---@field hasKey? boolean even once it has been taken
---@field isRepeat? boolean
---@field text? string
---@field pasted? string
---@field pressed? integer a mouse button
---@field isLeaving? boolean the window has lost the focus, or is to close
---@field isClosing? boolean

local events = { LEFT = 1, MIDDLE = 2, RIGHT = 4, buttons = 0 }
events.shift, events.ctrl, events.alt = false, false, false

---@type Happening
events.now = {}
---The keys that are down, by their places.
---@type table<string, boolean>
events.held = {}

local NAMES = { Return = "Enter", ["Keypad Enter"] = "Enter", Escape = "Esc" }
local SIGNS = { ["="] = "+", ["+"] = "+", ["-"] = "-", ["Keypad +"] = "+", ["Keypad -"] = "-" }
local MODIFIERS = { Shift = true, Ctrl = true, Alt = true, GUI = true, Command = true }
local ARROWS = { Left = { -1, 0 }, Right = { 1, 0 }, Up = { 0, -1 }, Down = { 0, 1 } }

local x, y = -1, -1
---@type HostEvent?
local waiting

---Digits go by their places, since AZERTY shifts them, and so do the letters of other scripts.
---@param event HostEvent
---@return string
local function nameOf(event)
  local label, place = event.text, event.place
  local digit = place:match("^%d$") or place:match("^Keypad (%d)$")
  local sign = not digit and (SIGNS[label] or label == ")" and "-")
  local isForeign = label:find("[\128-\255]") and place:find("^%u$")
  local name = digit or sign or isForeign and place or NAMES[label] or label
  local shift = event.shift and not (digit or sign) and "Shift+" or ""
  return (event.ctrl and "Ctrl+" or "") .. (event.alt and "Alt+" or "") .. shift .. name
end

---@param event HostEvent
---@return boolean isLast whether the frame has had its one key or click
local function hear(event)
  local now = events.now
  if event.kind == "key" or event.kind == "pointer" then
    events.shift, events.ctrl, events.alt = event.shift, event.ctrl, event.alt
  end

  if event.kind == "pointer" then
    local changed = event.buttons ~ events.buttons
    local pressed = changed & event.buttons
    if changed ~= pressed and (event.x ~= ui.pointer.x or event.y ~= ui.pointer.y) then
      x, y, waiting = event.x, event.y, event -- a drag gets to its end before it is let go
      return true
    end
    x, y, events.buttons = event.x, event.y, event.buttons
    now.pressed = pressed ~= 0 and pressed & -pressed or nil
    return changed ~= 0 or event.wheel ~= 0
  elseif event.kind == "key" then
    events.held[event.place] = event.isDown or nil
    if not event.isDown or MODIFIERS[event.place:match("%a*$")] then
      return event.place == "Space"
    end
    now.key, now.hasKey, now.isRepeat = nameOf(event), true, event.isRepeat
    now.place = not (event.ctrl or event.alt) and event.place or nil
  elseif event.kind == "text" then
    now.text = event.text
  elseif event.kind == "paste" then
    now.pasted = event.text
  else
    events.held, events.buttons = {}, 0
    events.shift, events.ctrl, events.alt = false, false, false
    now.isLeaving, now.isClosing = true, event.kind == "close"
  end
  return true
end

---@return HostEvent?
local function nextEvent()
  local event = waiting or dev.event()
  waiting = nil
  return event
end

function events.read()
  events.now = {}
  local event = nextEvent()
  while event and not hear(event) do
    event = nextEvent()
  end

  -- What a key types belongs to its frame, and not to a prompt that the key opens.
  waiting = waiting or dev.event()
  if waiting and waiting.kind == "text" and events.now.key then
    hear(waiting)
    waiting = dev.event()
  end

  local isDown, isPressed = events.buttons & events.LEFT ~= 0, events.now.pressed == events.LEFT
  ui.begin(x, y, isDown, isPressed, event and event.wheel or 0)
end

---@return boolean isBehind whether more has happened than this frame sees
function events.isBehind()
  return waiting ~= nil
end

---Whether this key has just been pressed. If so, nothing else gets it.
---@param key string
---@return boolean
function events.take(key)
  if events.now.key ~= key then
    return false
  end
  events.now.key, events.now.place = nil, nil
  return true
end

---Takes an arrow key that was pressed with exactly these modifiers.
---@param modifiers? string such as "Shift+"
---@return integer? dx
---@return integer dy
function events.takeArrow(modifiers)
  for name, step in pairs(ARROWS) do
    if events.take((modifiers or "") .. name) then
      return step[1], step[2]
    end
  end
  return nil, 0
end

---Runs `draw` as if nothing were happening.
---@param draw fun()
function events.withhold(draw)
  local now, held, buttons, pointer = events.now, events.held, events.buttons, ui.pointer
  events.now, events.held, events.buttons = {}, {}, 0
  ui.pointer = { x = -1, y = -1, moved = false, down = false, pressed = false, wheel = 0 }
  draw()
  events.now, events.held, events.buttons, ui.pointer = now, held, buttons, pointer
end

return events

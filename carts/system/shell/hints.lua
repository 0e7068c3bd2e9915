-- The names of keys and gamepad buttons, and the bar that shows them.

local ui = require("ui")

local hints = { FOOTER_TOP = 117 }

local HINT_GAP = 7
local SHORT_KEY_NAMES = { Escape = "Esc", Return = "Enter", Backspace = "Bksp" }

---What the standard gamepad has for each action.
local PAD_BUTTONS = {
  up = "D-pad",
  down = "D-pad",
  left = "D-pad",
  right = "D-pad",
  a = "A",
  b = "B",
  start = "Start",
  select = "Back",
  rewind = "L/R",
  menu = "Y",
}

---@param action string
---@return string?
function hints.padButton(action)
  return PAD_BUTTONS[action]
end

---@param key string
---@return string
function hints.keyName(key)
  return SHORT_KEY_NAMES[key] or (key:gsub("^Keypad ", "Num "))
end

---A bar along the bottom that names keys, or gamepad buttons if the player is using those.
---@param ... string an action, then what it does, and so on
function hints.footer(...)
  local words, width = { ... }, -HINT_GAP
  for i = 1, #words, 2 do
    local action = words[i]
    words[i] = system.has("gamepad") and PAD_BUTTONS[action] or hints.keyName((system.keys(action)))
    width = width + textWidth(words[i]) + 7 + textWidth(words[i + 1]) + HINT_GAP
  end
  rectFill(0, hints.FOOTER_TOP, ui.SIZE, ui.SIZE - hints.FOOTER_TOP, ui.NIGHT)
  local x, y = ui.MIDDLE - width // 2, hints.FOOTER_TOP + 3
  for i = 1, #words, 2 do
    local capWidth = textWidth(words[i]) + 4
    ui.pill(x, y - 1, capWidth, 7, ui.EDGE)
    print(x + 2, y, words[i]:upper(), ui.BRIGHT)
    print(x + capWidth + 3, y, words[i + 1], ui.SOFT)
    x = x + capWidth + 3 + textWidth(words[i + 1]) + HINT_GAP
  end
end

return hints

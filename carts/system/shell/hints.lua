-- The names of keys and gamepad buttons, and the bar that shows them.

local ui = require("ui")

local hints = { FOOTER_TOP = 117 }

local HINT_GAP = 7
local SHORT_KEY_NAMES = { Escape = "Esc", Return = "Enter", Backspace = "Bksp" }

---@param key string
---@return string
function hints.keyName(key)
  return SHORT_KEY_NAMES[key] or (key:gsub("^Keypad ", "Num "))
end

---A bar along the bottom that names keys, or gamepad buttons if the player is using those. It leaves
---out an action that has neither, and those that do not fit.
---@param ... string an action, then what it does, and so on
function hints.footer(...)
  local given, words, width = { ... }, {}, -HINT_GAP
  for i = 1, #given, 2 do
    local name, meaning = hints.keyName(system.prompt(given[i])):upper(), given[i + 1]
    local wider = width + textWidth(name) + 7 + textWidth(meaning) + HINT_GAP
    if name ~= "" and wider <= ui.SIZE then
      words[#words + 1] = name
      words[#words + 1] = meaning
      width = wider
    end
  end

  rectFill(0, hints.FOOTER_TOP, ui.SIZE, ui.SIZE - hints.FOOTER_TOP, ui.NIGHT)
  local x, y = ui.MIDDLE - width // 2, hints.FOOTER_TOP + 3
  for i = 1, #words, 2 do
    local capWidth = textWidth(words[i]) + 4
    ui.pill(x, y - 1, capWidth, 7, ui.EDGE)
    print(x + 2, y, words[i], ui.BRIGHT)
    print(x + capWidth + 3, y, words[i + 1], ui.SOFT)
    x = x + capWidth + 3 + textWidth(words[i + 1]) + HINT_GAP
  end
end

return hints

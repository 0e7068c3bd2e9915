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

---A centred line that names keys, or gamepad buttons if the player is using those. It leaves out an
---action that has neither, and those that do not fit.
---@param y integer
---@param room integer
---@param ... string an action, then what it does, and so on
function hints.line(y, room, ...)
  local given, words, width = { ... }, {}, -HINT_GAP
  for i = 1, #given, 2 do
    local name, meaning = hints.keyName(system.prompt(given[i])):upper(), given[i + 1]
    local wider = width + textWidth(name) + 7 + textWidth(meaning) + HINT_GAP
    if name ~= "" and wider <= room then
      words[#words + 1] = name
      words[#words + 1] = meaning
      width = wider
    end
  end

  local x = ui.MIDDLE - width // 2
  for i = 1, #words, 2 do
    local capWidth = textWidth(words[i]) + 4
    ui.pill(x, y - 1, capWidth, 7, ui.EDGE)
    print(x + 2, y, words[i], ui.BRIGHT)
    print(x + capWidth + 3, y, words[i + 1], ui.SOFT)
    x = x + capWidth + 3 + textWidth(words[i + 1]) + HINT_GAP
  end
end

---Such a line in a bar along the bottom.
---@param ... string
function hints.footer(...)
  rectFill(0, hints.FOOTER_TOP, ui.SIZE, ui.SIZE - hints.FOOTER_TOP, ui.NIGHT)
  hints.line(hints.FOOTER_TOP + 3, ui.SIZE, ...)
end

return hints

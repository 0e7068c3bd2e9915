-- Colours, text, panels and input habits that every view shares.

---@class View
---@field update? fun(input: Input): View? Returns the view to show instead, if there is one.
---@field draw fun()

local ui = {
  SIZE = 128,
  MIDDLE = 64,
  LINE = 7,
  BRIGHT = 0,
  PLAIN = 1,
  SOFT = 2,
  DIM = 3,
  EDGE = 4,
  SHADE = 5,
  PANEL = 6,
  NIGHT = 7,
  MOVE_SOUND = 0,
  CHOOSE_SOUND = 1,
  BACK_SOUND = 2,
  FOOTER_TOP = 117,
  ---Whether the mouse has moved since the last frame.
  pointed = false,
  ticks = 0,
}

local REPEAT_DELAY, REPEAT_EVERY = 20, 5
local CHARACTER = ".[\128-\191]*"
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

local heldFor = { up = 0, down = 0, left = 0, right = 0 }
local mouseX, mouseY = 0, 0

---@param input Input
function ui.update(input)
  ui.ticks = ui.ticks + 1
  for direction, ticks in pairs(heldFor) do
    heldFor[direction] = input[direction] and ticks + 1 or 0
  end
  ui.pointed = input.mouseX ~= mouseX or input.mouseY ~= mouseY
  mouseX, mouseY = input.mouseX, input.mouseY
end

---@param direction string
---@return integer step 1 on a press, and again and again while it is held; otherwise 0
local function steps(direction)
  local ticks = heldFor[direction]
  return (ticks == 1 or ticks > REPEAT_DELAY and ticks % REPEAT_EVERY == 0) and 1 or 0
end

---@return integer dx
---@return integer dy
function ui.move()
  return steps("right") - steps("left"), steps("down") - steps("up")
end

---@param input Input
---@return boolean
function ui.confirmed(input)
  return input.aPressed or input.startPressed or input.selectPressed
end

---@param input Input
---@return boolean
function ui.cancelled(input)
  return input.bPressed or input.mouseRightPressed
end

---Moves within 1 to `count`, coming round at the ends.
---@param index integer
---@param step integer
---@param count integer
---@return integer
function ui.cycle(index, step, count)
  return (index + step - 1) % count + 1
end

---@param action string
---@return string?
function ui.padButton(action)
  return PAD_BUTTONS[action]
end

---@param key string
---@return string
function ui.keyName(key)
  return SHORT_KEY_NAMES[key] or (key:gsub("^Keypad ", "Num "))
end

---As much of the text as fits with "..." after it.
---@param text string
---@param width integer
---@return string
local function trail(text, width)
  while textWidth(text .. "...") > width do
    text = text:gsub(CHARACTER .. "$", "")
  end
  return text .. "..."
end

---Breaks text into at most `limit` lines, between words where it can. A cut ends in "...".
---@param text string
---@param width integer
---@param limit integer
---@return string[]
function ui.wrap(text, width, limit)
  local lines, line = {}, ""
  for character in text:gmatch(CHARACTER) do
    if character == "\n" then
      lines[#lines + 1], line = line, ""
    elseif textWidth(line .. character) <= width then
      line = line .. character
    else
      local before, after = (line .. character):match("^(.*%S) +(.*)$")
      lines[#lines + 1], line = before or line, after or character
    end
    if #lines == limit and line ~= "" then
      lines[limit] = trail(lines[limit], width)
      return lines
    elseif #lines > limit then
      return { table.unpack(lines, 1, limit) }
    end
  end
  lines[#lines + 1] = line ~= "" and line or nil
  return lines
end

---Cuts text to one line.
---@param text string
---@param width integer
---@return string
function ui.fit(text, width)
  text = text:sub(1, ui.SIZE):gsub("%c", " ")
  return textWidth(text) <= width and text or trail(text, width)
end

---@param y number
---@param text string
---@param color integer
function ui.centered(y, text, color)
  print(ui.MIDDLE - textWidth(text) // 2, y, text, color)
end

---A filled box without its corner pixels.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color integer
function ui.pill(x, y, width, height, color)
  rectFill(x + 1, y, width - 2, height, color)
  rectFill(x, y + 1, width, height - 2, color)
end

---@param x number
---@param y number
---@param width number
---@param height number
function ui.panel(x, y, width, height)
  ui.pill(x - 1, y - 1, width + 2, height + 3, ui.NIGHT)
  ui.pill(x, y, width, height, ui.EDGE)
  ui.pill(x + 1, y + 1, width - 2, height - 2, ui.PANEL)
end

---A triangle five pixels high, with its tip at `x`, `y`.
---@param x number
---@param y number
---@param direction integer 1 for right, -1 for left
---@param color integer
function ui.arrow(x, y, direction, color)
  for column = 0, 2 do
    rectFill(x - column * direction, y - column, 1, column * 2 + 1, color)
  end
end

---A bar along the bottom that names keys, or gamepad buttons if the player is using those.
---@param ... string an action, then what it does, and so on
function ui.footer(...)
  local words, width = { ... }, -HINT_GAP
  for i = 1, #words, 2 do
    local action = words[i]
    words[i] = system.has("gamepad") and PAD_BUTTONS[action] or ui.keyName((system.keys(action)))
    width = width + textWidth(words[i]) + 7 + textWidth(words[i + 1]) + HINT_GAP
  end
  rectFill(0, ui.FOOTER_TOP, ui.SIZE, ui.SIZE - ui.FOOTER_TOP, ui.NIGHT)
  local x, y = ui.MIDDLE - width // 2, ui.FOOTER_TOP + 3
  for i = 1, #words, 2 do
    local capWidth = textWidth(words[i]) + 4
    ui.pill(x, y - 1, capWidth, 7, ui.EDGE)
    print(x + 2, y, words[i]:upper(), ui.BRIGHT)
    print(x + capWidth + 3, y, words[i + 1], ui.SOFT)
    x = x + capWidth + 3 + textWidth(words[i + 1]) + HINT_GAP
  end
end

return ui

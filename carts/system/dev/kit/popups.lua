-- A menu or a prompt over the rest of the view, which gets no input meanwhile.

local events = require("kit.events")
local theme = require("kit.theme")
local ui = require("ui")

---@class Choice
---@field label string
---@field key? string shown on the right
---@field isOn? boolean
---@field run? fun()

local popups = {}

local WIDTH, TOP, ROW, PADDING, TITLE_LINES, LONGEST_TEXT = 260, 36, 13, 6, 6, 200
local BLINK_TICKS = 30
local ERASERS = { Backspace = true, Delete = true }
local MOVERS = { Left = true, Right = true, Home = true, End = true }
local FIRST_CHARACTER, LAST_CHARACTER = "^.?[\128-\191]*", "[^\128-\191]?[\128-\191]*$"

---Draws the popup that is open, and follows its input.
---@type fun()?
local current
local lastKeyTick = 0

---@return boolean
function popups.isOpen()
  return current ~= nil
end

function popups.draw()
  if current then
    current()
  end
end

---Draws the frame and the title. Esc or a click outside closes it.
---@param title string
---@param height integer of what goes under the title
---@return Box inside
local function drawFrame(title, height)
  local lines = ui.wrap(title, WIDTH - 2 * PADDING, TITLE_LINES)
  local head = PADDING + #lines * theme.LINE + 2
  local box = ui.box((dev.size() - WIDTH) // 2, TOP, WIDTH, head + height + PADDING)
  ui.pill(box.x - 3, box.y - 3, box.width + 6, box.height + 7, ui.BLACK)
  ui.panel(box.x, box.y, box.width, box.height)
  print(box.x + PADDING, box.y + PADDING, table.concat(lines, "\n"), ui.BRIGHT)

  if events.take("Esc") or events.now.pressed and not ui.isOver(box) then
    current = nil
  end
  return ui.box(box.x + PADDING, box.y + head, WIDTH - 2 * PADDING, height)
end

---@param text string up to the caret
---@param rest? string
---@return string
local function afterTyping(text, rest)
  if events.take("Backspace") then
    return (text:gsub(LAST_CHARACTER, "", 1))
  end
  local added = (events.now.text or events.now.pasted or ""):gsub("%c", "")
  return #text + #added + #(rest or "") <= LONGEST_TEXT and text .. added or text
end

---@param text string up to the caret
---@param rest string
---@return string text
---@return string rest
local function afterMoving(text, rest)
  local last, first = text:match(LAST_CHARACTER), rest:match(FIRST_CHARACTER)
  if events.take("Left") then
    return text:sub(1, #text - #last), last .. rest
  elseif events.take("Right") then
    return text .. first, rest:sub(#first + 1)
  elseif events.take("Home") then
    return "", text .. rest
  elseif events.take("End") then
    return text .. rest, ""
  end
  return text, events.take("Delete") and rest:sub(#first + 1) or rest
end

---@param box Box
---@param text string up to the caret
---@param rest string
---@param placeholder string
---@param isSelected? boolean
local function drawField(box, text, rest, placeholder, isSelected)
  local x = math.min(box.x + 3, box.x + box.width - 5 - textWidth(text))
  ui.pill(box.x, box.y, box.width, ROW, ui.NIGHT)
  clip(box.x + 1, box.y, box.width - 2, ROW)
  if isSelected and text ~= "" then
    rectFill(x - 1, box.y + 1, textWidth(text) + 2, ROW - 2, ui.EDGE)
  end
  print(x, box.y + 3, text .. rest, ui.BRIGHT)
  print(x + 3, box.y + 3, text == "" and placeholder or "", ui.GREY)
  lastKeyTick = events.now.hasKey and ui.ticks or lastKeyTick
  if (ui.ticks - lastKeyTick) // BLINK_TICKS % 2 == 0 then
    rectFill(x + textWidth(text) + (rest == "" and 1 or 0), box.y + 2, 1, ROW - 4, ui.AMBER)
  end
  clip()
end

---Asks for a line of text. Typing replaces the one that it starts with.
---@param title string
---@param text string
---@param accept fun(text: string): string? Returns what is wrong with it, if anything.
function popups.prompt(title, text, accept)
  local rest, isSelected, complaint = "", true, nil
  current = function()
    local box = drawFrame(title, 2 * ROW + 2)
    local key = events.now.key
    if isSelected and (events.now.text or events.now.pasted or ERASERS[key]) then
      text, isSelected = "", false
    end
    isSelected = isSelected and not MOVERS[key]
    text, rest = afterMoving(afterTyping(text, rest), rest)
    drawField(box, text, rest, "", isSelected)

    local hint = ui.fit(complaint or "Enter accepts, Esc cancels", box.width)
    print(box.x, box.y + ROW + 5, hint, complaint and ui.RED or ui.GREY)
    if events.take("Enter") then
      local this = current
      current = nil
      complaint = accept((text .. rest):match("^%s*(.-)%s*$"))
      current = complaint and this or current
    end
  end
end

---@param choices Choice[]
---@param search string
---@return Choice[]
local function matching(choices, search)
  local found = {}
  for _, choice in ipairs(choices) do
    found[#found + 1] = choice.label:lower():find(search:lower(), 1, true) and choice or nil
  end
  return found
end

---@param box Box
---@param choice Choice
---@param isSelected boolean
local function drawChoice(box, choice, isSelected)
  local key = choice.key or ""
  if isSelected then
    ui.fill(box, ui.EDGE)
  end
  local label = ui.fit(choice.label, box.width - textWidth(key) - 12)
  print(box.x + 3, box.y + 3, label, choice.isOn and ui.AMBER or ui.BRIGHT)
  ui.printRight(box.x + box.width - 3, box.y + 3, key, isSelected and ui.BRIGHT or ui.GREY)
end

---Offers a list, which typing narrows if it is long.
---@param title string
---@param choices Choice[]
function popups.menu(title, choices)
  local hasSearch = #choices > 8
  local search, selected, scroll = "", 1, 0
  for index, choice in ipairs(choices) do
    selected = choice.isOn and index or selected
  end

  current = function()
    local typed = hasSearch and afterTyping(search) or ""
    selected, search = typed == search and selected or 1, typed
    local found, head = matching(choices, search), hasSearch and ROW + 3 or 0
    local rows = math.min(#found, (select(2, dev.size()) - 2 * TOP - 2 * ROW - head) // ROW)
    local box = drawFrame(title, head + rows * ROW)
    if hasSearch then
      drawField(box, search, "", "type to search")
    end

    local _, step = events.takeArrow()
    selected = step ~= 0 and ui.cycle(selected, step, math.max(#found, 1)) or selected
    scroll = clamp(scroll, selected - rows, selected - 1) - 3 * ui.pointer.wheel
    scroll = math.max(0, math.min(scroll, #found - rows))
    selected = math.max(math.min(selected, scroll + rows), scroll + 1)
    ui.scrollBar(box.x + box.width + 1, box.y + head, rows * ROW, rows, #found, scroll)

    local isClicked = false
    for row = 1, rows do
      local line = ui.box(box.x, box.y + head + (row - 1) * ROW, box.width, ROW)
      if ui.isOver(line) and (ui.pointer.moved or ui.pointer.pressed) then
        selected, isClicked = scroll + row, ui.pointer.pressed
      end
      drawChoice(line, found[scroll + row], scroll + row == selected)
    end

    local choice = (isClicked or events.take("Enter")) and found[selected]
    if choice then
      current = nil
      if choice.run then
        choice.run()
      end
    end
  end
end

return popups

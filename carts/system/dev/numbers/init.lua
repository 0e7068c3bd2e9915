-- The Numbers tab: the cart's constants by file. Dragging one changes the running game.

local commands = require("kit.commands")
local events = require("kit.events")
local notices = require("kit.notices")
local popups = require("kit.popups")
local problem = require("play.problem")
local scan = require("numbers.scan")
local steps = require("numbers.steps")
local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

---A file's heading, or one of its constants.
---@class NumberRow
---@field file string
---@field constant? Constant

---A number that is being dragged, or stepped by keys.
---@class Turn
---@field file string
---@field constant Constant
---@field value number
---@field text string
---@field x? integer the pointer's, when it last moved the value
---@field endTick? integer when a turn by keys ends

local LARGEST_SOURCE, MOST_CONSTANTS = 256 << 10, 500 -- of one file
local PIXELS_PER_STEP, PIXELS_PER_SMALL_STEP, SMALL, KEY_TICKS = 2, 8, 16, 30
local FOOT_HEIGHT, FOOT_LINES, WIDEST_ROW = 56, 3, 220

---@type List
local list = { scroll = 0 }
---@type { file: string, source: string, constants: Constant[] }[]
local files = {}
---@type NumberRow[]
local rows = {}
local selected, readCount, readVersion = 0, 0, nil
---@type Turn?
local turn
local lastName = ""
---The numbers as they were, to undo and to redo.
---@type { file: string, name: string, line: integer, text: string }[][]
local stacks = { {}, {} }
---Which of those to take from, as soon as the game has the last change.
---@type integer[]
local wantedRestores = {}

local function listRows()
  rows = {}
  for _, file in ipairs(files) do
    rows[#rows + 1] = #file.constants > 0 and { file = file.file } or nil
    for index = 1, math.min(#file.constants, MOST_CONSTANTS) do
      rows[#rows + 1] = { file = file.file, constant = file.constants[index] }
    end
  end
end

---Scans at most one changed file in each frame.
---@param version integer
---@return boolean isUpToDate
local function readFiles(version)
  if version ~= readVersion then
    readVersion, readCount = version, 0
  end
  while readCount >= 0 do
    local file, source = dev.module(readCount + 1)
    if not file then
      files, readCount = { table.unpack(files, 1, readCount) }, -1
      listRows()
    else
      readCount = readCount + 1
      local known = files[readCount]
      if not known or known.file ~= file or known.source ~= source then
        local constants = #source <= LARGEST_SOURCE and scan(source) or {}
        files[readCount] = { file = file, source = source, constants = constants }
        return false
      end
    end
  end
  return true
end

---@param row NumberRow
---@return Turn
local function beginTurn(row)
  local constant = assert(row.constant)
  local value = tonumber(constant.text) or 0
  turn = { file = row.file, constant = constant, value = value, text = constant.text }
  return turn
end

---@param active Turn
---@param text string
local function turnTo(active, text)
  local constant = active.constant
  active.text, lastName = text, constant.name
  local isWritten = not active.x -- a drag waits until it is let go
  dev.turn(active.file, constant.line, constant.column, constant.text, text, isWritten)
end

---@param active Turn
---@param count integer
local function step(active, count)
  local text = active.constant.text
  local isFine = events.shift and not events.now.hasKey -- a keyboard may need Shift for its +
  local power = steps.powerOf(text) + (isFine and -1 or events.ctrl and 1 or 0)
  active.value = active.value + count * 10 ^ power
  turnTo(active, steps.format(active.value, text, math.min(power, steps.powerOf(active.text))))
end

---@param stack? table where the old number is kept; to undo, by default
local function release(stack)
  if turn and turn.text ~= turn.constant.text then
    local constant = turn.constant
    local was = { file = turn.file, name = constant.name, line = constant.line }
    was.text = constant.text
    table.insert(stack or stacks[1], was)
    stacks[2] = stack and stacks[2] or {}
    constant.text = turn.text
  end
  turn = nil
  dev.release()
end

---@param active Turn
local function followPointer(active)
  local isSmall = math.type(tonumber(active.constant.text)) == "integer"
    and math.abs(tonumber(active.constant.text) or 0) < SMALL
  local pitch = isSmall and not events.shift and PIXELS_PER_SMALL_STEP or PIXELS_PER_STEP
  local count = math.modf((ui.pointer.x - active.x) / pitch)
  if count ~= 0 then
    active.x = active.x + math.floor(count * pitch)
    step(active, math.floor(count))
  end

  if events.take("Esc") then
    turnTo(active, active.constant.text)
    release()
  elseif not ui.pointer.down then
    release()
  end
end

---@param index integer
---@param box Box
local function choose(index, box)
  local shown = box.height // theme.LINE - 2
  selected, list.scroll = index, clamp(list.scroll, index - shown, math.max(index - 2, 0))
end

---@param direction integer
---@param box Box
local function chooseNext(direction, box)
  local index = ui.cycle(selected, direction, #rows)
  choose(rows[index].constant and index or ui.cycle(index, direction, #rows), box)
end

local function find()
  local choices = {}
  for index, row in ipairs(rows) do
    choices[#choices + 1] = row.constant
      and {
        label = row.constant.name,
        key = row.file,
        run = function()
          selected, list.scroll = index, index - 2
        end,
      }
  end
  popups.menu("Find a number", choices)
end

---@param row NumberRow
---@param text string
---@return string? complaint
local function setTo(row, text)
  if not (text:find("^%-?[%d.]") and tonumber(text)) or #text > 20 then
    return "It takes a number, such as 12 or -0.5"
  end
  turnTo(beginTurn(row), text)
  release()
end

---@param row NumberRow
local function askFor(row)
  popups.prompt(row.constant.name, row.constant.text, function(text)
    return setTo(row, text)
  end)
end

---@param row NumberRow
local function followClipboard(row)
  if commands.offer("Copy the number", "Ctrl+C") then
    dev.copy(row.constant.text)
    notices.say("Copied " .. row.constant.text, ui.GREEN)
  end

  commands.describe("Paste", "Ctrl+V")
  local complaint = events.now.pasted and setTo(row, events.now.pasted:match("^%s*(.-)%s*$"))
  if complaint then
    notices.say(complaint)
  end
end

---@param from integer which of the stacks
---@param box Box
local function restore(from, box)
  local was, nearest = table.remove(stacks[from]), nil
  for index, row in ipairs(was and rows or {}) do
    if row.file == was.file and row.constant and row.constant.name == was.name then
      nearest = (not nearest or row.constant.line == was.line) and index or nearest
    end
  end
  if nearest then
    choose(nearest, box)
    turnTo(beginTurn(rows[nearest]), was.text)
    release(stacks[3 - from])
    notices.say(("%s is %s again"):format(was.name, was.text))
  end
end

---@param bar Toolbar
---@param box Box the list's
---@param isReady boolean whether a new turn may begin
local function drawButtons(bar, box, isReady)
  local row = rows[selected]
  local isOff = not (row and row.constant and (isReady or turn and turn.endTick))
  local down = bar:button({ name = "Lower the number", label = "-", key = "-", isOff = isOff })
  local up = bar:button({ name = "Raise the number", label = "+", key = "+", isOff = isOff })
  if down or up then
    local active = turn or beginTurn(row)
    active.endTick = ui.ticks + KEY_TICKS
    step(active, up and 1 or -1)
  end

  isOff = isOff or not isReady
  if bar:button({ name = "Type the number", label = "Type", key = "Ctrl+E", isOff = isOff }) then
    askFor(row)
  end
  if bar:button({ name = "Open its line", label = "Open", key = "Ctrl+O", isOff = isOff }) then
    dev.open(row.file, row.constant.line)
  end
  local finder = { name = "Find a number", label = "Find", key = "Ctrl+F", isOff = not isReady }
  if bar:button(finder) then
    find()
  end
  if not isOff then
    followClipboard(row)
  end

  if not isReady or #rows == 0 then
    return
  elseif commands.offer("Next number", "Tab") then
    chooseNext(1, box)
  elseif commands.offer("Previous number", "Shift+Tab") then
    chooseNext(-1, box)
  end
end

---@param index integer
---@param box Box
---@param isReady boolean
local function drawRow(index, box, isReady)
  local row, x, y = rows[index], box.x + ui.PADDING, box.y + 2
  local constant = row.constant
  if not constant then
    print(x, y, ui.fit(row.file, box.width - ui.PADDING), ui.AMBER)
    return
  end

  if isReady and ui.isOver(box) and ui.pointer.pressed then
    selected, beginTurn(row).x = index, ui.pointer.x
  end
  if index == selected or not turn and ui.isOver(box) then
    ui.fill(box, index == selected and ui.EDGE or ui.SHADE)
  end

  local isTurning = turn and turn.constant == constant
  local text = turn and isTurning and turn.text or constant.text
  local right = box.x + math.min(box.width, WIDEST_ROW) - 2 * ui.PADDING
  print(x + 6, y, ui.fit(constant.name, right - x - textWidth(text) - 16), ui.BRIGHT)
  ui.printRight(right, y, text, isTurning and ui.BRIGHT or ui.BLUE)
  if isTurning or not turn and ui.isOver(box) then
    ui.arrow(right - textWidth(text) - 6, y + 3, -1, ui.AMBER)
    ui.arrow(right + 4, y + 3, 1, ui.AMBER)
  end
end

local ADVICE = {
  copied = "The game has already copied %s, or has yet to use it. A replay shows the change.",
  waiting = "%s sets the game up. Let go to replay the run with it.",
}
local REFUSED = "A number is not saved. It stays in the game, and is written as soon as it can be."
local HINT = "Drag a number sideways. Shift is finer, and Ctrl coarser. Letting go saves it."

---@param box Box
---@param state string
---@param isRefused boolean
local function drawAdvice(box, state, isRefused)
  local advice = isRefused and REFUSED or ADVICE[state] and ADVICE[state]:format(lastName)
  local lines = ui.wrap(advice or HINT, box.width - 2 * ui.PADDING, FOOT_LINES)
  print(box.x + ui.PADDING, box.y + 2, table.concat(lines, "\n"), advice and ui.AMBER or ui.GREY)
end

---@type Tab
return {
  name = "Numbers",
  digit = 5,

  history = {
    canUndo = function(isRedo)
      return #stacks[isRedo and 2 or 1] > 0 or not isRedo and turn ~= nil
    end,
    undo = function(isRedo)
      release()
      table.insert(wantedRestores, isRedo and 2 or 1)
    end,
  },

  leave = function()
    release()
    wantedRestores = {}
  end,

  draw = function(main)
    local state, version, isRefused = dev.dial()
    local isReady = not turn and state ~= "turning" and state ~= "waiting" and readFiles(version)
    if turn and turn.x then
      followPointer(turn)
    elseif turn and (ui.ticks > turn.endTick or events.now.isLeaving) then
      release()
    end

    local box = ui.box(main.x, main.y, main.width, main.height - FOOT_HEIGHT)
    if isReady and #wantedRestores > 0 then
      restore(table.remove(wantedRestores, 1), box)
      isReady = false
    end

    local title = #rows > 0 and "constants" or "no constants, such as: local SPEED = 2"
    ui.list(list, box, title, #rows, function(index, row)
      drawRow(index, row, isReady)
    end)

    local bar = widgets.toolbar(ui.box(box.x, box.y + box.height + 3, box.width, FOOT_HEIGHT))
    drawButtons(bar, box, isReady)
    local replay = { name = "Replay with the new number", label = "Replay", isOn = true }
    if state == "copied" and bar:button(replay) then
      dev.command("replay")
    end
    drawAdvice(bar:rest(), state, isRefused)
    problem.draw(main)
  end,
}

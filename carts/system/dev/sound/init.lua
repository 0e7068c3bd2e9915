-- The Sound tab: the list of parts, and what can be done to any of them.

local commands = require("kit.commands")
local effects = require("sound.effects")
local events = require("kit.events")
local notes = require("sound.notes")
local notices = require("kit.notices")
local player = require("sound.player")
local roll = require("sound.roll")
local score = require("sound.score")
local sequence = require("sound.sequence")
local settings = require("sound.settings")
local soundText = require("assets.sound_text")
local ui = require("ui")
local usage = require("kit.usage")
local widgets = require("kit.widgets")

local STEPS, REST, ROW, WHEEL_ROWS = soundText.STEPS, soundText.REST, 12, 3
local LOWEST_OCTAVE, HIGHEST_OCTAVE, ONE_BAR_WIDTH = 1, 7, 640
local ABOUT = {
  phrase = "Phrases: 16 steps for one voice, as a tune or an effect",
  chain = "Chains: phrases that play together and in turn",
  song = "Songs: chains that play in turn",
}

local kind, numbers, scroll = "phrase", { phrase = 0, chain = 0, song = 0 }, 0
local isScrolled = false

---The parts that the one on show was opened from, with their cursors.
---@type { kind: string, number: integer, row: integer, column: integer }[]
local trail = {}

---The last effect that was made, as it came out. Making it again replaces it.
local made = { name = "", text = "" }

---@param newKind string
---@param number integer
local function show(newKind, number)
  if newKind ~= kind or number ~= numbers[kind] then
    kind, numbers[newKind], isScrolled, trail = newKind, number, false, {}
    notes.cursor, sequence.row, sequence.column = 1, 1, 1
    roll.fit()
  end
end

---@param innerKind string
---@param number integer
local function open(innerKind, number)
  local path = trail
  path[#path + 1] =
    { kind = kind, number = numbers[kind], row = sequence.row, column = sequence.column }
  show(innerKind, number)
  trail = path
end

local function goBack()
  local path = trail
  local place = table.remove(path)
  show(place.kind, place.number)
  trail, sequence.row, sequence.column = path, place.row, place.column
end

---@param box Box
---@param number integer
local function drawListRow(box, number)
  local part, isShown = score.find(kind, number), number == numbers[kind]
  local color = isShown and ui.BLACK or part and ui.BRIGHT or ui.EDGE
  ui.fill(box, isShown and ui.AMBER or ui.isOver(box) and ui.SHADE or ui.NIGHT)
  ui.printRight(box.x + 14, box.y + 2, tostring(number), color)

  local name = part and (part.settings.name or "unnamed") or "empty"
  color = part and not part.settings.name and not isShown and ui.GREY or color
  print(box.x + 19, box.y + 2, ui.fit(name, box.width - 58), color)
  if part and kind == "phrase" then
    local tune = ui.box(box.x + box.width - 35, box.y + 2, 32, ROW - 4)
    score.drawTune(tune, part, isShown and ui.BLACK or score.COLORS[score.voiceOf(part)])
  end
  if ui.isOver(box) and ui.pointer.pressed then
    show(kind, number)
  end
end

---@param box Box
local function drawList(box)
  local bar, isTabbed = widgets.toolbar(box), commands.offer("Phrases, chains or songs", "Tab")
  local shownKind = kind
  for index, each in ipairs(soundText.KINDS) do
    local button = { name = ABOUT[each], label = each:gsub("^.", string.upper) .. "s", key = "Tab" }
    button.isOn = each == shownKind
    if bar:button(button) or isTabbed and soundText.KINDS[ui.cycle(index, -1, 3)] == shownKind then
      show(each, numbers[each])
    end
  end

  local area, count = bar:rest(), soundText.COUNTS[kind]
  local step = commands.offer("Next " .. kind, "PageDown") and 1 or 0
  step = commands.offer("Previous " .. kind, "PageUp") and -1 or step
  show(kind, clamp(numbers[kind] + step, 0, count - 1))

  local rows = math.min(area.height // ROW, count)
  scroll = isScrolled and scroll or clamp(scroll, numbers[kind] - rows + 1, numbers[kind])
  scroll = scroll - (ui.isOver(area) and WHEEL_ROWS * ui.pointer.wheel or 0)
  scroll, isScrolled = clamp(scroll, 0, count - rows), true
  ui.scrollBar(area.x + area.width + 1, area.y, rows * ROW, rows, count, scroll)
  for row = 0, rows - 1 do
    drawListRow(ui.box(area.x, area.y + row * ROW, area.width, ROW - 1), scroll + row)
  end
end

---@param part Part
---@param step integer 1 to insert, or -1 to delete
local function shiftAtCursor(part, step)
  local width = #part.words // STEPS
  local at = ((kind == "phrase" and notes.cursor or sequence.row) - 1) * width + 1
  for _ = 1, width do
    table.remove(part.words, step < 0 and at or #part.words)
    table.insert(part.words, step < 0 and #part.words + 1 or at, REST)
  end
end

---@param bar Toolbar
---@param part Part
local function drawEdits(bar, part)
  local noun = kind == "phrase" and "step" or "row"
  bar:group(32)
  local insert =
    { name = "Insert a " .. noun, key = "Ctrl+I", otherKey = "Insert", icon = "insert" }
  if bar:button(insert) then
    shiftAtCursor(part, 1)
  end
  if bar:button({ name = "Delete the " .. noun, key = "Ctrl+Delete", icon = "delete" }) then
    shiftAtCursor(part, -1)
  end
end

---An effect never replaces other work: it goes to a spare phrase.
---@param part Part
---@param effect { name: string, synth: string, bpm: integer, steps: string }
---@return Part
local function makeEffect(part, effect)
  local isUntouched, spare = soundText.format(part) == made.text, score.spare("phrase")
  if not isUntouched and not score.isEmpty(part) and spare then
    show("phrase", spare)
    part = score.get("phrase", spare)
  end

  effects.make(part, effect)
  if isUntouched and made.name == effect.name then
    effects.vary(part)
  end
  made = { name = effect.name, text = soundText.format(part) }
  return part
end

---@param bar Toolbar
---@param part Part
---@return Part
local function drawPhraseTools(bar, part)
  for _, move in ipairs({ { "up", "Up", 1 }, { "down", "Down", -1 } }) do
    if
      bar:button({ name = "All a semitone " .. move[1], key = "Ctrl+" .. move[2], icon = move[1] })
    then
      score.transpose(part, move[3])
    elseif commands.offer("All an octave " .. move[1], "Ctrl+Shift+" .. move[2]) then
      score.transpose(part, move[3] * score.OCTAVE)
      roll.fit()
    end
  end

  local octave =
    { name = "The octave of the letter keys", label = "keys", downKey = "-", upKey = "+" }
  octave.value, octave.low, octave.high = notes.octave, LOWEST_OCTAVE, HIGHEST_OCTAVE
  bar:stepper(octave, function(chosen)
    notes.octave = chosen
  end)

  bar:group(150)
  local isMade = false
  for _, effect in ipairs(effects.KINDS) do
    local name = ("Make a %s; again for another"):format(effect.name)
    if bar:button({ name = name, key = effect.key, label = effect.name }) then
      part, isMade = makeEffect(part, effect), true
    end
  end
  if
    bar:button({ name = "Vary it", key = "Shift+R", icon = "dice", isOff = score.isEmpty(part) })
  then
    effects.vary(part)
    isMade = true
  end

  if isMade then
    roll.fit()
    player.play(part, 1, false)
  end
  return part
end

---Takes a whole part of this kind, or words to write from the cursor on.
---@param part Part
---@param text string
local function paste(part, text)
  local whole = dev.tidySound(text)
  local parts = soundText.parse(whole or dev.tidySound(kind .. " 0\n" .. text) or "")
  for number = 0, soundText.COUNTS[kind] - 1 do
    local pasted = parts[kind .. " " .. number]
    if pasted and whole then
      pasted.settings.name = part.settings.name
      part.settings, part.words = pasted.settings, pasted.words
      return roll.fit()
    elseif pasted then
      local at = ((kind == "phrase" and notes.cursor or sequence.row) - 1) * (#part.words // STEPS)
      local count = math.min(soundText.wordCount(pasted), #part.words - at)
      table.move(pasted.words, 1, count, at + 1, part.words)
      return
    end
  end
  notices.say(("The clipboard has no %s"):format(kind))
end

---@param part Part
---@return boolean isRemoved
local function followClipboard(part)
  local isCut = commands.offer("Cut the " .. kind, "Ctrl+X")
  if commands.offer("Copy the " .. kind, "Ctrl+C") or isCut then
    dev.copy(soundText.format(part) .. "\n")
    notices.say("Copied the " .. kind, ui.GREEN)
  end
  commands.describe("Paste", "Ctrl+V")
  if events.now.pasted then
    paste(part, events.now.pasted)
  end
  return isCut
end

---@param box Box
---@return string hint
local function drawPart(box)
  local part, bar = score.get(kind, numbers[kind]), widgets.toolbar(box)
  settings.drawTransport(bar, part)
  settings.draw(bar, part)
  if kind == "phrase" and box.width < ONE_BAR_WIDTH then
    bar:newLine()
  end
  drawEdits(bar, part)
  part = kind == "phrase" and drawPhraseTools(bar, part) or part

  local isCut = followClipboard(part)
  local remove = { name = "Remove the " .. kind, key = "Shift+Delete", icon = "bin" }
  remove.isOff = not score.find(kind, part.number)
  bar:group()
  local isRemoved = bar:button(remove) or isCut

  local hint = part.kind == "phrase" and roll.draw(bar:rest(), part)
    or sequence.draw(bar:rest(), part, open)
  if isRemoved then
    score.remove(part)
  else
    score.put(part)
  end
  return hint
end

---@type Tab
return {
  name = "Sound",
  digit = 4,
  isEditor = true,

  draw = function(main, side, hasFocus)
    side = usage.draw(side, settings.codeFor(score.get(kind, numbers[kind])))
    local outer = trail[#trail]
    if outer then
      local label = ("back to %s %d"):format(outer.kind, outer.number)
      local box = ui.box(side.x, side.y + side.height - widgets.HEIGHT, side.width, widgets.HEIGHT)
      side = ui.box(side.x, side.y, side.width, side.height - widgets.HEIGHT - 2)
      if widgets.button(box, { name = "Go back", key = "Esc", icon = "left", label = label }) then
        goBack()
      end
    end
    drawList(side)

    local hint = drawPart(main)
    if hasFocus then
      player.listen()
    else
      player.leave()
    end
    return hint
  end,

  leave = player.leave,

  bookmark = function()
    local markedKind, number = kind, numbers[kind]
    return function()
      show(markedKind, number)
    end
  end,
}

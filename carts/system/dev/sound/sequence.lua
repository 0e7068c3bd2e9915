-- A chain as a grid of phrases, or a song as a column of chains.

local commands = require("kit.commands")
local events = require("kit.events")
local player = require("sound.player")
local popups = require("kit.popups")
local score = require("sound.score")
local soundText = require("assets.sound_text")
local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

---The cursor.
local sequence = { row = 1, column = 1 }

local STEPS, CHANNELS, REST = soundText.STEPS, soundText.CHANNELS, soundText.REST
local NUMBER_WIDTH, TALLEST_ROW, TYPING_TICKS, SONG_MUTE_WIDTH = 16, 20, 60, 44
local MUTE_KEYS = { "Q", "W", "E", "R" }
local INNER = { chain = "phrase", song = "chain" }

local typed = { index = 0, tick = 0 }

---@param part Part
---@return integer
local function columnsOf(part)
  return #part.words // STEPS
end

---@param part Part
---@return integer
local function cursorIn(part)
  return (sequence.row - 1) * columnsOf(part) + sequence.column
end

---The first part that goes into an empty one brings its speed, which would otherwise be overridden.
---@param part Part
---@param number? integer
local function put(part, number)
  local inner = number and score.find(INNER[part.kind], number)
  if inner and not score.find(part.kind, part.number) then
    part.settings.bpm = score.contextOf(inner).settings.bpm
  end
  part.words[cursorIn(part)] = number and tostring(number) or REST
end

---@param part Part
---@param open fun(kind: string, number: integer)
local function addNew(part, open)
  local kind = INNER[part.kind]
  local number = score.spare(kind)
  if number then
    local inner = score.get(kind, number)
    inner.settings.bpm = part.settings.bpm
    inner.settings.synth = inner.settings.synth and score.VOICES[sequence.column]
    score.define(inner)
    put(part, number)
    open(kind, number)
  end
end

---@param part Part
---@param open fun(kind: string, number: integer)
local function choose(part, open)
  local kind, chosen, choices = INNER[part.kind], tonumber(part.words[cursorIn(part)]), {}

  ---@param label string
  ---@param change fun(part: Part)
  ---@param key? string
  local function offer(label, change, key)
    choices[#choices + 1] = { label = label, key = key }
    choices[#choices].run = function()
      local fresh = score.get(part.kind, part.number)
      change(fresh)
      score.put(fresh)
    end
  end

  if chosen then
    offer(("Edit %s %d"):format(kind, chosen), function()
      open(kind, math.floor(chosen))
    end, "Enter")
    offer("Nothing", put, "Delete")
  end
  offer("A new " .. kind, function(fresh)
    addNew(fresh, open)
  end, "N")
  for number = 0, soundText.COUNTS[kind] - 1 do
    local inner = score.find(kind, number)
    if inner then
      offer(("%s %d  %s"):format(kind, number, inner.settings.name or ""), function(fresh)
        put(fresh, number)
      end, inner.settings.synth)
    end
  end
  popups.menu(("Which %s plays here?"):format(kind), choices)
end

---@param part Part
---@param open fun(kind: string, number: integer)
local function followKeys(part, open)
  local kind, dx, dy = INNER[part.kind], events.takeArrow()
  sequence.column = ui.cycle(sequence.column, dx or 0, columnsOf(part))
  sequence.row = ui.cycle(sequence.row, dy, STEPS)

  local index, last = cursorIn(part), soundText.COUNTS[kind] - 1
  local number = math.tointeger(tonumber(part.words[index]))
  local digit = math.tointeger(tonumber((events.now.key or ""):match("^%d$")))
  local step = events.take("+") and 1 or events.take("-") and -1 or 0
  commands.describe("Type a " .. kind .. "'s number", "0 to 9, + and -")
  if digit then
    local follows = number and typed.index == index and ui.ticks < typed.tick + TYPING_TICKS
    put(part, follows and 10 * number + digit <= last and 10 * number + digit or digit)
    typed = { index = index, tick = ui.ticks }
  elseif step ~= 0 then
    put(part, clamp(number and number + step or 0, 0, last))
  end

  if commands.offer("Play nothing here", "Delete", "Backspace") then
    put(part, nil)
  elseif commands.offer("Put a new " .. kind .. " here", "N") then
    addNew(part, open)
  elseif commands.offer("Edit the " .. kind .. " that is here", "Enter") then
    if number then
      open(kind, number)
    else
      choose(part, open)
    end
  end
end

---A chain in small: a mark for each phrase in it.
---@param box Box
---@param chain Part
local function drawChain(box, chain)
  local width, height = math.min(box.width // STEPS, 12), (box.height - 2) // CHANNELS
  for index, word in ipairs(chain.words) do
    local position, channel = (index - 1) // CHANNELS, (index - 1) % CHANNELS
    local color = word == REST and theme.RULE or score.COLORS[score.VOICES[channel + 1]]
    rectFill(box.x + position * width, box.y + 2 + channel * height, width - 1, height - 1, color)
  end
end

---@param box Box
---@param part Part
---@param index integer
---@param color integer
local function drawCell(box, part, index, color)
  local word, y = part.words[index], box.y + (box.height - 7) // 2
  ui.fill(box, ui.isOver(box) and ui.SHADE or word == REST and theme.DEEP or ui.PANEL)
  if word == REST then
    local isOffered = ui.isOver(box) or index == cursorIn(part)
    local offer = isOffered and ("add a %s..."):format(INNER[part.kind]) or ""
    return print(box.x + 4, y, offer, ui.GREY)
  end

  local inner = score.find(INNER[part.kind], soundText.whole(word))
  local name, left = inner and inner.settings.name or not inner and "empty", box.x + 18
  ui.printRight(box.x + 14, y, word, color)
  if name then
    name = ui.fit(name, part.kind == "song" and 64 or box.width - 20)
    print(left, y, name, inner and ui.BRIGHT or ui.GREY)
  end

  left = part.kind == "song" and left + 68 or name and left + textWidth(name) + 4 or left
  local rest = ui.box(left, box.y, box.x + box.width - left - 2, box.height)
  if inner and part.kind == "song" then
    drawChain(rest, inner)
  elseif inner then
    score.drawTune(
      ui.box(rest.x, rest.y + 2, math.min(rest.width, 64), rest.height - 4),
      inner,
      color
    )
  end
end

---@param box Box
---@param width integer
local function drawMutes(box, width)
  for channel, voice in ipairs(score.VOICES) do
    local place =
      ui.box(box.x + NUMBER_WIDTH + (channel - 1) * width, box.y, width - 2, widgets.HEIGHT)
    local isMuted = player.muted[channel]
    local button = { name = "Mute " .. voice .. " while you edit", key = MUTE_KEYS[channel] }
    button.label, button.isOn = isMuted and "muted" or voice, isMuted
    if widgets.button(place, button) then
      player.muted[channel] = not isMuted or nil
    end
    rectFill(place.x + 1, place.y + place.height - 1, place.width - 2, 1, score.COLORS[voice])
  end
end

---A song has one column, so its mutes keep to the side, where they do not look like headings.
---@param box Box
local function drawSongHeading(box)
  local left = box.x + box.width - CHANNELS * SONG_MUTE_WIDTH
  print(box.x + NUMBER_WIDTH, box.y + 4, "Chains, in turn", ui.BRIGHT)
  ui.printRight(left - 4, box.y + 4, "mute", ui.GREY)
  drawMutes(ui.box(left - NUMBER_WIDTH, box.y, box.width, box.height), SONG_MUTE_WIDTH)
end

---@param box Box
---@param part Part
---@param open fun(kind: string, number: integer) shows a part that is inside this one
---@return string hint
function sequence.draw(box, part, open)
  local columns, top = columnsOf(part), box.y + widgets.HEIGHT + 3
  local height = math.min((box.y + box.height - top) // STEPS, TALLEST_ROW)
  local width = (box.width - NUMBER_WIDTH) // CHANNELS * (CHANNELS // columns)
  followKeys(part, open)
  if part.kind == "song" then
    drawSongHeading(box)
  else
    drawMutes(box, width)
  end

  local playhead, step = player.placeIn(part)
  for index = 1, #part.words do
    local row, column = (index - 1) // columns + 1, (index - 1) % columns + 1
    local x, y = box.x + NUMBER_WIDTH + (column - 1) * width, top + (row - 1) * height
    local cell, isMuted = ui.box(x, y, width - 2, height - 1), columns > 1 and player.muted[column]
    drawCell(cell, part, index, isMuted and ui.GREY or score.COLORS[score.VOICES[column]])
    if column == 1 then
      ui.printRight(
        x - 4,
        y + (height - 8) // 2,
        tostring(row),
        row == playhead and ui.GREEN or ui.GREY
      )
    end
    if row == playhead then
      rectFill(x, y + cell.height - 1, cell.width * (step + 1) // STEPS, 2, ui.GREEN)
    end

    if ui.isOver(cell) and events.now.pressed then
      sequence.row, sequence.column = row, column
      if events.now.pressed == events.RIGHT then
        put(part, nil)
      else
        choose(part, open)
      end
    end
  end

  local x, y =
    box.x + NUMBER_WIDTH + (sequence.column - 1) * width, top + (sequence.row - 1) * height
  rectStroke(x - 1, y - 1, width, height + 1, theme.WHITE)
  if part.kind == "song" and score.isEmpty(part) then
    return "A song is a list of chains, and phrases go in a chain. Click a row to add one."
  end
  return part.kind == "chain"
      and "The phrases in a row play together. Click a cell, or type a number. Enter edits it."
    or "The chains play one after another. Click a row, or type a number. Enter edits it."
end

return sequence

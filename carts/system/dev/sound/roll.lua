-- A phrase as a piano roll, with its volumes and effects in lanes under it.

local assets = require("assets")
local events = require("kit.events")
local notes = require("sound.notes")
local player = require("sound.player")
local score = require("sound.score")
local soundText = require("assets.sound_text")
local theme = require("kit.theme")
local ui = require("ui")
local widgets = require("kit.widgets")

local roll = {}

local STEPS, BEAT, KEYS_WIDTH, RULER_HEIGHT, VOLUME_HEIGHT, LANE_HEIGHT =
  soundText.STEPS, 4, 36, 9, 25, 11
local LEAST_ROW, TALLEST_ROW, ROWS_WANTED, WHEEL_ROWS, MIDDLE_PITCH = 3, 10, 26, 3, 57
local IS_BLACK = { [1] = true, [3] = true, [6] = true, [8] = true, [10] = true }

---The pitch of the top row, and the height of a row.
local top, rowHeight = MIDDLE_PITCH, 6
local needsFit = true
---@type Box, integer
local area, columnWidth = ui.box(0, 0, 1, 1), 1

---@type { lane: string, step: integer, words: string[], last: string? }?
local drag

---Brings all the notes into sight on the next frame.
function roll.fit()
  needsFit, drag = true, nil
end

---@param part Part
local function fit(part)
  local lowest, highest = score.range(part)
  lowest, highest = lowest or MIDDLE_PITCH, lowest and highest or MIDDLE_PITCH
  rowHeight =
    clamp(area.height // math.max(highest - lowest + 5, ROWS_WANTED), LEAST_ROW, TALLEST_ROW)
  top, needsFit = (lowest + highest + area.height // rowHeight) // 2, false
end

---@param step integer
---@return integer
local function xOf(step)
  return area.x + (step - 1) * columnWidth
end

---@param pitch integer
---@return integer
local function yOf(pitch)
  return area.y + (top - pitch) * rowHeight
end

---@return integer step
---@return integer pitch
local function pointed()
  local step = clamp((ui.pointer.x - area.x) // columnWidth + 1, 1, STEPS)
  local row = clamp(ui.pointer.y - area.y, 0, area.height - 1) // rowHeight
  return step, clamp(top - row, score.LOWEST, score.HIGHEST)
end

---Dragging sets a note's pitch in its own column, and its length beyond.
---@param part Part
---@param step integer
---@param pitch integer
local function dragNote(part, step, pitch)
  local start = assert(drag).step
  if step <= start then
    notes.place(part, start, pitch)
  end
  local word = part.words[start]
  table.move(assert(drag).words, 1, STEPS, 1, part.words)
  part.words[start] = word

  for held = start + 1, step do
    part.words[held] = score.read(part.words[held]).isHeld and part.words[held] or score.HOLD
  end
  if step > start and step < STEPS and score.read(part.words[step + 1]).isHeld then
    notes.erase(part, step + 1)
  end
end

---@param part Part
---@param lanes table<string, Box>
local function startDrag(part, lanes)
  local step, pitch = pointed()
  for name, box in pairs(lanes) do
    if ui.isOver(box) then
      local head = notes.headOf(part, step)
      local isOnNote = head and score.read(part.words[head]).pitch == pitch
      local lane = name == "notes"
          and (events.now.pressed == events.RIGHT and "erase" or events.shift and "draw")
        or name
      drag = { lane = lane, step = lane == "notes" and isOnNote and head or step }
      drag.words, notes.cursor = table.move(part.words, 1, STEPS, 1, {}), step
    end
  end
end

---@param part Part
---@param lanes table<string, Box>
local function followPointer(part, lanes)
  if events.buttons & (events.LEFT | events.RIGHT) == 0 then
    drag = nil
  elseif events.now.pressed and not drag then
    startDrag(part, lanes)
  end
  if not drag then
    return
  end

  assets.hold()
  local step, pitch = pointed()
  local head, lane, sounded = notes.headOf(part, step), drag.lane, step
  if lane == "notes" then
    dragNote(part, step, pitch)
    sounded = drag.step
  elseif lane == "draw" then
    notes.place(part, step, pitch)
  elseif lane == "erase" then
    notes.erase(part, step)
  elseif lane == "volume" and head then
    local rise = lanes.volume.y + lanes.volume.height - 1 - ui.pointer.y
    notes.volume = clamp(rise * (score.LOUDEST + 1) // lanes.volume.height, 0, score.LOUDEST)
    notes.set(part, head, "volume", notes.volume)
  elseif lane == "ruler" then
    notes.cursor = step
  elseif lane ~= "volume" and events.now.pressed then
    notes.toggle(part, step, lane)
  end

  local heard = sounded .. part.words[sounded]
  if (lane == "notes" or lane == "draw" or lane == "volume") and heard ~= drag.last then
    drag.last = heard
    notes.sound(part, sounded)
  end
end

---@param box Box
---@param voice string
local function drawPiano(box, voice)
  local _, hovered = pointed()
  clip(box.x, area.y, box.width, area.height)
  for pitch = top, math.max(top - area.height // rowHeight, score.LOWEST), -1 do
    local y, isBlack = yOf(pitch), IS_BLACK[pitch % score.OCTAVE]
    local isHovered = pitch == hovered and ui.isOver(ui.box(box.x, area.y, box.width, area.height))
    rectFill(area.x, y, area.width, rowHeight, isBlack and theme.DEEP or ui.PANEL)
    rectFill(box.x, y, KEYS_WIDTH - 2, rowHeight, isHovered and ui.AMBER or ui.BRIGHT)
    if isBlack then
      rectFill(box.x + 16, y, KEYS_WIDTH - 18, rowHeight, isHovered and ui.DIM or ui.NIGHT)
    elseif pitch % score.OCTAVE == 0 or pitch % score.OCTAVE == 5 then
      rectFill(box.x, y + rowHeight - 1, KEYS_WIDTH - 2, 1, ui.PLAIN)
      rectFill(
        area.x,
        y + rowHeight - 1,
        area.width,
        1,
        pitch % score.OCTAVE == 0 and ui.EDGE or theme.DEEP
      )
    end
  end
  for pitch = score.LOWEST, score.HIGHEST, score.OCTAVE do
    print(box.x + 2, yOf(pitch) + rowHeight - 9, score.pitchName(pitch), ui.BLACK)
  end
  clip()

  local keys = ui.box(box.x, area.y, KEYS_WIDTH - 2, area.height)
  if ui.isOver(keys) and ui.pointer.pressed then
    player.playNote({ pitch = hovered, volume = notes.volume, chord = "" }, voice)
  end
end

---@param part Part
---@param color integer
local function drawNotes(part, color)
  clip(area.x, area.y, area.width, area.height)
  ---@type Note?
  local sounding
  for step, word in ipairs(part.words) do
    local note, before = score.read(word), sounding
    sounding = note.pitch and note or note.isHeld and sounding or nil
    if sounding then
      local x, y = xOf(step) + (note.pitch and 1 or 0), yOf(sounding.pitch)
      local width = xOf(step + 1) - x
      if note.slide and before then
        line(x - 2, yOf(before.pitch) + rowHeight // 2, x + width // 2, y + rowHeight // 2, color)
      end
      for interval in sounding.chord:gmatch("%d+") do
        rectFill(x, y - tonumber(interval) * rowHeight + rowHeight // 2, width - 1, 1, color)
      end

      -- One that is out of sight leaves a sliver at the edge.
      y = clamp(y, area.y - rowHeight + 2, area.y + area.height - 2)
      rectFill(x, y, width, rowHeight, color)
      rectFill(x, y, note.pitch and 2 or 0, rowHeight, theme.WHITE)
    end
  end
  clip()
end

---@param part Part
---@param box Box
---@param color integer
local function drawVolumes(part, box, color)
  print(box.x - KEYS_WIDTH, box.y + box.height // 2 - 3, "volume", ui.GREY)
  rectFill(box.x, box.y, box.width, box.height, ui.PANEL)
  widgets.tip(box, "Drag a note's volume", "Shift+Up, Shift+Down")
  for step, word in ipairs(part.words) do
    local note = score.read(word)
    local height = note.pitch and (note.volume + 1) * box.height // (score.LOUDEST + 1) or 0
    rectFill(xOf(step) + 3, box.y + box.height - height, columnWidth - 5, height, color)
  end
end

---@param chord string
---@return string
local function chordName(chord)
  for _, known in ipairs(notes.CHORDS) do
    if known[1] == chord then
      return known[2]
    end
  end
  return "+"
end

---@param part Part
---@param box Box
---@param effect { field: string, name: string, key: string }
---@param color integer
local function drawEffects(part, box, effect, color)
  print(box.x - KEYS_WIDTH, box.y + 2, effect.field, ui.GREY)
  rectFill(box.x, box.y, box.width, box.height, ui.PANEL)
  widgets.tip(box, effect.name, effect.key)
  for step, word in ipairs(part.words) do
    local note, middle = score.read(word), xOf(step) + columnWidth // 2
    local value = note[effect.field]
    if value and value ~= "" then
      ui.pill(xOf(step) + 1, box.y + 1, columnWidth - 1, box.height - 2, color)
      font()
      ui.printCentered(middle + 1, box.y + 3, value == true and "" or chordName(value), ui.BLACK)
      font("large")
    elseif note.pitch or note.isHeld and (effect.field == "vibrato" or effect.field == "fade") then
      rectFill(middle - 1, box.y + box.height // 2 - 1, 3, 2, ui.EDGE)
    end
  end
end

---@param part Part
---@param box Box
local function drawColumns(part, box)
  local bottom, length = box.y + box.height, soundText.whole(part.settings.steps or STEPS)
  font()
  for step = 1, STEPS do
    local isBeat = step % BEAT == 1
    rectFill(xOf(step), area.y, 1, bottom - area.y, isBeat and ui.EDGE or theme.RULE)
    if step == notes.cursor then
      ui.pill(xOf(step), box.y, columnWidth + 1, RULER_HEIGHT, theme.WHITE)
    end
    local ink = step == notes.cursor and ui.BLACK or isBeat and ui.BRIGHT or ui.GREY
    ui.printCentered(xOf(step) + columnWidth // 2 + 1, box.y + 2, tostring(step), ink)
  end
  font("large")

  dither(0.5)
  rectFill(xOf(length + 1), area.y, (STEPS - length) * columnWidth, bottom - area.y, ui.BLACK)
  dither()
  rectStroke(xOf(notes.cursor), area.y - 1, columnWidth + 1, bottom - area.y + 1, theme.WHITE)

  local playhead = player.placeIn(part)
  if playhead then
    dither(0.25)
    rectFill(xOf(playhead), area.y, columnWidth, bottom - area.y, ui.GREEN)
    dither()
    rectFill(xOf(playhead), box.y, 2, box.height, ui.GREEN)
  end
end

---@param box Box
---@return table<string, Box> lanes
local function layOut(box)
  local height = box.height - RULER_HEIGHT - VOLUME_HEIGHT - #notes.EFFECTS * (LANE_HEIGHT + 1) - 2
  columnWidth = (box.width - KEYS_WIDTH - 1) // STEPS
  area = ui.box(box.x + KEYS_WIDTH, box.y + RULER_HEIGHT, columnWidth * STEPS, height)

  local lanes = { notes = area, ruler = ui.box(area.x, box.y, area.width, RULER_HEIGHT) }
  lanes.volume = ui.box(area.x, area.y + height + 2, area.width, VOLUME_HEIGHT)
  for index, effect in ipairs(notes.EFFECTS) do
    local y = lanes.volume.y + VOLUME_HEIGHT + 1 + (index - 1) * (LANE_HEIGHT + 1)
    lanes[effect.field] = ui.box(area.x, y, area.width, LANE_HEIGHT)
  end
  return lanes
end

---@param box Box
---@param part Part
---@return string hint
function roll.draw(box, part)
  local height, lanes = area.height, layOut(box)
  if needsFit or height ~= area.height then
    fit(part)
  end

  local typed, rows = notes.followKeys(part), area.height // rowHeight
  top = typed and clamp(top, typed + 1, typed + rows - 2) or top
  top = top + (ui.isOver(box) and WHEEL_ROWS * ui.pointer.wheel or 0)
  top = clamp(top, math.min(score.LOWEST + rows - 1, score.HIGHEST), score.HIGHEST)
  followPointer(part, lanes)

  local color = score.COLORS[score.voiceOf(part)]
  drawPiano(box, score.voiceOf(part))
  drawVolumes(part, lanes.volume, color)
  for _, effect in ipairs(notes.EFFECTS) do
    drawEffects(part, lanes[effect.field], effect, color)
  end
  drawColumns(part, box)
  drawNotes(part, color)

  if ui.isOver(area) then
    local name = score.pitchName((select(2, pointed())))
    return name
      .. "    Click for a note, and drag to hold it. Right-click erases. The wheel scrolls."
  end
  return "The letter keys are a piano. Enter holds a note, Delete rests, and Space plays."
end

return roll

-- Writing a phrase: the keyboard as a piano, and what can be done to a note.

local commands = require("kit.commands")
local events = require("kit.events")
local player = require("sound.player")
local popups = require("kit.popups")
local score = require("sound.score")
local soundText = require("assets.sound_text")

---`octave` is that of the bottom row of keys, and new notes have `volume`.
local notes = { cursor = 1, octave = 4, volume = score.LOUDEST }

notes.EFFECTS = {
  { field = "slide", key = "Shift+S", name = "Slide from the note before" },
  { field = "vibrato", key = "Shift+V", name = "Vibrato: make the note waver" },
  { field = "fade", key = "Shift+F", name = "Fade the note out" },
  { field = "chord", key = "Shift+C", name = "Chord: go quickly round several notes" },
}

notes.CHORDS = {
  { "", "", "No chord" },
  { "+4+7", "maj", "Major" },
  { "+3+7", "min", "Minor" },
  { "+7", "5", "Fifth" },
  { "+12", "8", "Octave" },
  { "+5+7", "sus", "Suspended" },
  { "+3+6", "dim", "Diminished" },
  { "+4+7+10", "7", "Seventh" },
}

local STEPS, REST = soundText.STEPS, soundText.REST

---By the keys' places: semitones above the bottom row's C.
local PIANO = {}
for first, row in pairs({ [0] = "ZSXDCVGBHNJM,", [score.OCTAVE] = "Q2W3ER5T6Y7UI9O0P" }) do
  for at, place in row:gmatch("()(.)") do
    PIANO[place] = first + at - 1
  end
end

---@param part Part
---@param step integer
---@return integer? the step at which the note that sounds there began
function notes.headOf(part, step)
  while step > 1 and score.read(part.words[step]).isHeld do
    step = step - 1
  end
  return score.read(part.words[step]).pitch and step or nil
end

---@param part Part
---@param step integer
function notes.sound(part, step)
  local head = notes.headOf(part, step)
  if head then
    player.playNote(score.read(part.words[head]), score.voiceOf(part))
  end
end

---A note that is already there keeps its volume and effects.
---@param part Part
---@param step integer
---@param pitch integer
function notes.place(part, step, pitch)
  local note = score.read(part.words[step])
  note = note.pitch and note or { volume = notes.volume, chord = "" }
  note.pitch = clamp(pitch, score.LOWEST, score.HIGHEST)
  part.words[step] = score.spell(note)
end

---Also ends what was held after it.
---@param part Part
---@param step integer
function notes.erase(part, step)
  repeat
    part.words[step], step = REST, step + 1
  until step > STEPS or not score.read(part.words[step]).isHeld
end

---@param part Part
---@param step integer
---@param field string
---@param value any
function notes.set(part, step, field, value)
  local note = score.read(part.words[step])
  note[field] = value
  part.words[step] = score.spell(note)
end

---@param part Part
---@param step integer
local function chooseChord(part, step)
  local choices = {}
  for index, chord in ipairs(notes.CHORDS) do
    choices[index] = { label = chord[3], isOn = score.read(part.words[step]).chord == chord[1] }
    choices[index].run = function()
      local fresh = score.get("phrase", part.number)
      notes.set(fresh, step, "chord", chord[1])
      notes.sound(fresh, step)
      score.put(fresh)
    end
  end
  popups.menu("Chord", choices)
end

---Vibrato and a fade may begin while a note is held. The others belong to its start.
---@param part Part
---@param step integer
---@param field string
function notes.toggle(part, step, field)
  local at = (field == "vibrato" or field == "fade") and step or notes.headOf(part, step)
  if at and field == "chord" then
    chooseChord(part, at)
  elseif at then
    notes.set(part, at, field, not score.read(part.words[at])[field])
    notes.sound(part, at)
  end
end

---@param step integer
local function moveCursor(step)
  notes.cursor = (notes.cursor + step - 1) % STEPS + 1
end

---On a rest, the keys change the note that has just been typed.
---@param part Part
local function followNoteKeys(part)
  local step = notes.cursor
  step = part.words[step] == REST and math.max(step - 1, 1) or step
  for _, effect in ipairs(notes.EFFECTS) do
    if commands.offer(effect.name, effect.key) then
      notes.toggle(part, step, effect.field)
    end
  end

  local rise = commands.offer("Raise the note", "Up") and 1 or 0
  rise = commands.offer("Lower the note", "Down") and -1 or rise
  local swell = commands.offer("Louder", "Shift+Up") and 1 or 0
  swell = commands.offer("Softer", "Shift+Down") and -1 or swell
  local head = notes.headOf(part, step)
  if head and (rise ~= 0 or swell ~= 0) then
    local note = score.read(part.words[head])
    notes.set(part, head, "volume", clamp(note.volume + swell, 0, score.LOUDEST))
    notes.place(part, head, note.pitch + rise)
    notes.sound(part, head)
  end
end

---@param part Part
---@return integer? pitch of a note that was typed
function notes.followKeys(part)
  followNoteKeys(part)
  moveCursor(events.take("Right") and 1 or events.take("Left") and -1 or 0)
  if commands.offer("Hold the note for another step", "Enter") then
    part.words[notes.cursor] = score.HOLD
    moveCursor(1)
  elseif commands.offer("Rest for a step", "Delete") then
    notes.erase(part, notes.cursor)
    moveCursor(1)
  elseif commands.offer("Rub out the step before", "Backspace") then
    moveCursor(-1)
    notes.erase(part, notes.cursor)
  end

  commands.describe("Play notes, as on a piano", "Two rows of letters")
  local semitones = not events.shift and not events.now.isRepeat and PIANO[events.now.place]
  if semitones then
    local pitch = math.min(notes.octave * score.OCTAVE + semitones, score.HIGHEST)
    notes.place(part, notes.cursor, pitch)
    notes.sound(part, notes.cursor)
    moveCursor(1)
    return pitch
  end
end

return notes

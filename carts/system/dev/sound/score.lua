-- The cart's phrases, chains and songs, and the steps of a phrase.

local assets = require("assets")
local soundText = require("assets.sound_text")
local theme = require("kit.theme")
local ui = require("ui")

---A step that is a note has a pitch, in semitones above C0.
---@class Note
---@field pitch? integer
---@field isHeld? boolean it sustains the note before it
---@field volume integer
---@field chord string such as "+4+7"
---@field slide? boolean
---@field vibrato? boolean
---@field fade? boolean

local score = { OCTAVE = 12, LOWEST = 12, HIGHEST = 95, LOUDEST = 7, HOLD = "-" }

score.LOWEST_BPM, score.HIGHEST_BPM = 20, 1200
score.VOICES = { "pulse", "thin", "triangle", "noise" }
score.COLORS = { pulse = ui.AMBER, thin = ui.GREEN, triangle = ui.BLUE, noise = theme.PINK }

local NAMES = { [0] = "C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B" }
local FIRST_BPM = "120"

local SEMITONES = {}
for semitone, name in pairs(NAMES) do
  SEMITONES[name] = semitone
end

---@type table<string, { text: string, part: Part }>
local parsed = {}

---@param kind string
---@param number integer
---@return Part? that must not be changed
function score.find(kind, number)
  local key = kind .. " " .. number
  local text = assets.main("sound").value[key]
  if text and (not parsed[key] or parsed[key].text ~= text) then
    parsed[key] = { text = text, part = soundText.parse(text)[key] }
  end
  return text and parsed[key].part
end

---A copy to change, or a blank one.
---@param kind string
---@param number integer
---@return Part
function score.get(kind, number)
  local part, found = soundText.newPart(kind, number), score.find(kind, number)
  local blank = { bpm = FIRST_BPM, synth = kind == "phrase" and score.VOICES[1] or nil }
  for name, value in pairs(found and found.settings or blank) do
    part.settings[name] = value
  end
  table.move(found and found.words or {}, 1, found and #found.words or 0, 1, part.words)
  return part
end

---@param kind string
---@param number integer
---@param text? string
local function store(kind, number, text)
  local asset, key = assets.main("sound"), kind .. " " .. number
  if asset.value[key] ~= text then
    asset.value[key] = text
    assets.touch(asset)
  end
end

---@param part Part
function score.put(part)
  local isBlank = soundText.format(part) == soundText.format(score.get(part.kind, part.number))
  if not isBlank then
    store(part.kind, part.number, soundText.format(part))
  end
end

---Puts it in the score even if it is blank.
---@param part Part
function score.define(part)
  store(part.kind, part.number, soundText.format(part))
end

---@param part Part
function score.remove(part)
  store(part.kind, part.number, nil)
end

---@param kind string
---@return integer? the first number that the cart does not use
function score.spare(kind)
  for number = 0, soundText.COUNTS[kind] - 1 do
    if not score.find(kind, number) then
      return number
    end
  end
end

---@type table<string, { part: Part, channel: integer }>
local users = {}
local usersVersion = -1

---@param kind string
---@param innerKind string
local function listUsers(kind, innerKind)
  for number = 0, soundText.COUNTS[kind] - 1 do
    local part = score.find(kind, number)
    for index, word in ipairs(part and part.words or {}) do
      local key, channel = innerKind .. " " .. word, (index - 1) % soundText.CHANNELS + 1
      users[key] = users[key] or { part = part, channel = channel }
    end
  end
end

---A part that is inside another has that one's speed, and a phrase has its column's voice. Of
---several, the first counts.
---@param part Part
---@return Part leader whose speed it plays at; it may be the part itself
---@return string voice
function score.contextOf(part)
  if usersVersion ~= assets.main("sound").version then
    users, usersVersion = {}, assets.main("sound").version
    listUsers("chain", "phrase")
    listUsers("song", "chain")
  end

  local user = users[part.kind .. " " .. part.number]
  if not user then
    return part, part.settings.synth
  end
  return score.contextOf(user.part), score.VOICES[user.channel]
end

---@param part Part
---@return string
function score.voiceOf(part)
  return (select(2, score.contextOf(part)))
end

---@param part Part
---@param name string
---@return boolean whether another part of its kind has the name
function score.isNameTaken(part, name)
  for number = 0, soundText.COUNTS[part.kind] - 1 do
    local other = number ~= part.number and score.find(part.kind, number)
    if other and (other.settings.name or ""):lower() == name:lower() then
      return true
    end
  end
  return false
end

---@param part Part
---@return boolean
function score.isEmpty(part)
  return not table.concat(part.words):find("[^.]")
end

---@param pitch integer
---@return string
function score.pitchName(pitch)
  return NAMES[pitch % score.OCTAVE] .. pitch // score.OCTAVE
end

---@param word string
---@return Note
function score.read(word)
  local name, octave = word:match("^(%u#?)(%d)")
  return {
    pitch = name and SEMITONES[name] + score.OCTAVE * soundText.whole(octave),
    isHeld = word:sub(1, 1) == score.HOLD,
    volume = soundText.whole(word:match(":(%d)") or score.LOUDEST),
    chord = word:match("%+[%d+]+") or "",
    slide = word:find("/") ~= nil,
    vibrato = word:find("~") ~= nil,
    fade = word:find(">") ~= nil,
  }
end

---@param note Note
---@return string
function score.spell(note)
  local marks = (note.vibrato and "~" or "") .. (note.fade and ">" or "")
  if not note.pitch then
    return note.isHeld and score.HOLD .. marks or soundText.REST
  end
  local volume = note.volume < score.LOUDEST and ":" .. note.volume or ""
  return score.pitchName(note.pitch) .. volume .. note.chord .. (note.slide and "/" or "") .. marks
end

---@param part Part
---@return integer? lowest nil if it has no notes
---@return integer highest
function score.range(part)
  local lowest, highest = nil, 0
  for _, word in ipairs(part.words) do
    local pitch = score.read(word).pitch
    if pitch then
      lowest, highest = math.min(lowest or pitch, pitch), math.max(highest, pitch)
    end
  end
  return lowest, highest
end

---Does nothing if a note would leave the range.
---@param part Part
---@param semitones integer
function score.transpose(part, semitones)
  local lowest, highest = score.range(part)
  if lowest and lowest + semitones >= score.LOWEST and highest + semitones <= score.HIGHEST then
    for index, word in ipairs(part.words) do
      local note = score.read(word)
      note.pitch = note.pitch and note.pitch + semitones
      part.words[index] = score.spell(note)
    end
  end
end

---Draws a phrase's tune in small.
---@param box Box
---@param part Part
---@param color integer
function score.drawTune(box, part, color)
  local lowest, highest = score.range(part)
  local pitch, width = nil, box.width // soundText.STEPS
  for index, word in ipairs(lowest and part.words or {}) do
    local note = score.read(word)
    pitch = note.pitch or note.isHeld and pitch or nil
    if pitch then
      local share = highest > lowest and (highest - pitch) / (highest - lowest) or 0.5
      rectFill(box.x + (index - 1) * width, box.y + share * (box.height - 1), width, 1, color)
    end
  end
end

return score

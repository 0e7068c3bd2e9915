-- Sound effects to start from, and small changes to one.

local score = require("sound.score")
local soundText = require("assets.sound_text")

local effects = {}

effects.KINDS = {
  { name = "jump", key = "Shift+J", synth = "pulse", bpm = 420, steps = "C4:5 G4:5/ D5:5/> -" },
  { name = "coin", key = "Shift+O", synth = "thin", bpm = 320, steps = "B5:5 E6:5> - - - -" },
  { name = "laser", key = "Shift+L", synth = "thin", bpm = 360, steps = "B6:5 F5:5/ C4:5/> -" },
  {
    name = "blast",
    key = "Shift+B",
    synth = "noise",
    bpm = 260,
    steps = "G4 C4/ E3/ A2:6/ E2:4/ C2:2/",
  },
}

---@param part Part
---@param kind { name: string, synth: string, bpm: integer, steps: string }
function effects.make(part, kind)
  part.words = soundText.newPart("phrase", part.number).words
  local index = 0
  for word in kind.steps:gmatch("%S+") do
    index = index + 1
    part.words[index] = word
  end

  local name, copies = kind.name, 1
  while score.isNameTaken(part, name) do
    copies = copies + 1
    name = kind.name .. copies
  end
  part.settings = { bpm = tostring(kind.bpm), synth = kind.synth, name = name }
end

---@param part Part
function effects.vary(part)
  score.transpose(part, math.random(-4, 4))
  for index, word in ipairs(part.words) do
    local note = score.read(word)
    note.pitch = note.pitch and clamp(note.pitch + math.random(-2, 2), score.LOWEST, score.HIGHEST)
    part.words[index] = score.spell(note)
  end

  local bpm = tonumber(part.settings.bpm) * (1.25 ^ (2 * math.random() - 1))
  part.settings.bpm = tostring(math.floor(clamp(bpm, score.LOWEST_BPM, score.HIGHEST_BPM)))
end

return effects

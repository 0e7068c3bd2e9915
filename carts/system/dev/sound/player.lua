-- What the Sound tab plays: a part, with some channels muted, and single notes.

local assets = require("assets")
local score = require("sound.score")
local soundText = require("assets.sound_text")

local player = { loops = true }

---By channel, from 1.
---@type table<integer, boolean>
player.muted = {}

local NOTE_BPM = 200

---@type string?
local heard
local playing = { kind = "phrase", number = 0 }

---Each part sounds as it will in the game. A muted channel plays a phrase of rests, so that its
---chains keep their length.
---@return string
local function scoreToHear()
  local texts, spare = {}, next(player.muted) and score.spare("phrase")
  for key in pairs(assets.main("sound").value) do
    local kind, number = key:match("(%a+) (%d+)")
    local part = score.get(kind, soundText.whole(number))
    local leader, voice = score.contextOf(part)
    part.settings.bpm, part.settings.synth = leader.settings.bpm, part.settings.synth and voice

    for index, word in ipairs(kind == "chain" and part.words or {}) do
      if player.muted[(index - 1) % soundText.CHANNELS + 1] and word ~= soundText.REST then
        part.words[index] = spare and tostring(spare) or soundText.REST
      end
    end
    texts[key] = soundText.format(part)
  end

  texts.rests = spare and "phrase " .. spare or nil
  return soundText.formatAll(texts)
end

---Call it on each frame that the studio is to be heard in place of the game.
function player.listen()
  local state = tostring(assets.main("sound").version)
  for channel = 1, soundText.CHANNELS do
    state = state .. (player.muted[channel] and " muted" or " on")
  end
  if state ~= heard then
    heard = state
    dev.listen(scoreToHear())
  end
end

function player.leave()
  heard = nil
  dev.playPart()
  dev.listen()
end

---@param part Part
---@param from integer a step, a position or a place in a song, from 1
---@param loops boolean
function player.play(part, from, loops)
  playing = part
  dev.playPart(part.kind, part.number, loops, from - 1)
end

---@param note Note
---@param voice string
function player.playNote(note, voice)
  dev.playNote(("phrase 0 bpm=%d synth=%s\n%s - -"):format(NOTE_BPM, voice, score.spell(note)))
end

---@param part Part
---@return integer? place in the part that is sounding, from 1, even inside a larger one
---@return integer step
function player.placeIn(part)
  local slot, position, step = dev.playhead()
  if not slot then
    return nil, 0
  end

  local song = playing.kind == "song" and score.find("song", playing.number)
  local number = playing.kind == "chain" and playing.number
    or song and tonumber(song.words[slot + 1])
  if part.kind == "song" then
    return song and part.number == playing.number and slot + 1 or nil, step
  elseif part.kind == "chain" then
    return part.number == number and position + 1 or nil, step
  end

  local chain = number and score.find("chain", soundText.whole(number))
  local isSounding = playing.kind == "phrase" and playing.number == part.number
  for channel = 1, chain and soundText.CHANNELS or 0 do
    local word = chain and chain.words[position * soundText.CHANNELS + channel]
    isSounding = isSounding or word == tostring(part.number)
  end
  return isSounding and step + 1 or nil, step
end

return player

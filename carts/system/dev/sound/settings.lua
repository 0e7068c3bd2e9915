-- The buttons that play a part, and those for its name, voice, speed and length.

local commands = require("kit.commands")
local forms = require("forms")
local notes = require("sound.notes")
local player = require("sound.player")
local popups = require("kit.popups")
local score = require("sound.score")
local sequence = require("sound.sequence")
local soundText = require("assets.sound_text")
local ui = require("ui")

local settings = {}

local STEPS, BPM_STEP = soundText.STEPS, 5
local VOICE_USES = { "melody", "chords and lasers", "bass", "drums and blasts" }
local CALLS = { phrase = "playPhrase", chain = "playChain", song = "playSong" }

---Changes a setting now, and also in the score: a popup calls it after the frame's part has gone.
---@param part Part
---@param name string
---@param value? string
local function setSetting(part, name, value)
  local fresh = score.get(part.kind, part.number)
  part.settings[name], fresh.settings[name] = value, value
  score.put(fresh)
end

---@param part Part
---@return string code that plays it
function settings.codeFor(part)
  local which = part.settings.name and ("%q"):format(part.settings.name) or part.number
  return ("%s(%s%s)"):format(CALLS[part.kind], which, part.kind == "phrase" and "" or ", true")
end

---@param part Part
local function askName(part)
  local title = ('A name, for %s("name")'):format(CALLS[part.kind])
  popups.prompt(title, part.settings.name or "", function(name)
    return name ~= ""
        and (forms.checkName(name) or score.isNameTaken(part, name) and "Another has it")
      or setSetting(part, "name", name ~= "" and name or nil)
  end)
end

---@param part Part
local function chooseVoice(part)
  local choices = {}
  for index, voice in ipairs(score.VOICES) do
    choices[index] = { label = voice, key = VOICE_USES[index], isOn = voice == part.settings.synth }
    choices[index].run = function()
      setSetting(part, "synth", voice)
      player.play(part, 1, false)
    end
  end
  popups.menu("Its voice when it plays alone. In a chain, the column decides.", choices)
end

---@param bar Toolbar
---@param part Part
function settings.drawTransport(bar, part)
  local isPlaying = dev.playhead() ~= nil
  local play = { name = isPlaying and "Stop" or "Play from the cursor", key = "Space" }
  play.icon, play.isOn = isPlaying and "stop" or "play", isPlaying
  if bar:button(play) then
    if isPlaying then
      dev.playPart()
    else
      -- From a cursor that is past the end, there would be nothing to hear.
      local from = part.kind == "phrase" and notes.cursor or sequence.row
      local after = table.concat(part.words, "", (from - 1) * (#part.words // STEPS) + 1)
      player.play(part, after:find("[^.]") and from or 1, player.loops)
    end
  end
  if commands.offer("Play once from the start", "Shift+Space") then
    player.play(part, 1, false)
  end
  player.loops = bar:toggle({ name = "Loop", key = "Ctrl+L", icon = "turn" }, player.loops)
end

---@param bar Toolbar
---@param part Part
function settings.draw(bar, part)
  bar:group()
  local name =
    { name = "Name it", key = "Shift+N", label = ui.fit(part.settings.name or "name", 44) }
  if bar:button(name) then
    askName(part)
  end

  local leader, voice = score.contextOf(part)
  local isLed = leader ~= part
  local button = { name = isLed and "Its column in the chain gives its voice" or "Voice" }
  button.key, button.label, button.isOff = "Shift+I", voice, isLed
  if part.kind == "phrase" and bar:button(button) then
    chooseVoice(part)
  end

  local whose = isLed and (" of %s %d"):format(leader.kind, leader.number) or ""
  local speed = { name = "Speed" .. whose .. ", in beats a minute", label = "speed" }
  speed.key, speed.step, speed.value = "Shift+T", BPM_STEP, soundText.whole(leader.settings.bpm)
  speed.low, speed.high = score.LOWEST_BPM, score.HIGHEST_BPM
  bar:stepper(speed, function(bpm)
    setSetting(isLed and score.get(leader.kind, leader.number) or part, "bpm", tostring(bpm))
  end)

  if part.kind ~= "song" then
    local steps =
      { name = part.kind == "chain" and "Steps in each row" or "Steps", label = "steps" }
    steps.key, steps.low, steps.high = "Shift+P", 1, STEPS
    steps.value = soundText.whole(part.settings.steps or STEPS)
    bar:stepper(steps, function(count)
      setSetting(part, "steps", count < STEPS and tostring(count) or nil)
    end)
  end
end

return settings

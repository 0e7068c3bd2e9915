-- Names for the effects in sound.txt.

---Each has phrases to choose from, and the frames that must pass before it plays again.
local EFFECTS = {
  erase = { phrases = { 40, 41 }, gap = 7 },
  bud = { phrases = { 42, 43, 44, 45 }, gap = 9 },
  split = { phrases = { 46 }, gap = 12 },
  burn = { phrases = { 47 }, gap = 10 },
  checkpoint = { phrases = { 48 }, gap = 1 },
  goal = { phrases = { 49 }, gap = 1 },
  lost = { phrases = { 50 }, gap = 1 },
  open = { phrases = { 51 }, gap = 20 },
  shut = { phrases = { 52 }, gap = 20 },
  choose = { phrases = { 53 }, gap = 1 },
}

local playedAt = {} ---@type table<string, integer>

local sounds = { THEME = 0, FINALE = 1 }

---@param name string
---@param frame integer
function sounds.play(name, frame)
  local effect = EFFECTS[name]
  -- A new stage counts its frames from 0 again.
  if math.abs(frame - (playedAt[name] or math.huge)) >= effect.gap then
    playedAt[name] = frame
    playPhrase(effect.phrases[frame % #effect.phrases + 1])
  end
end

return sounds

-- Plays the effects in sound.txt, but none more often than it bears repeating.

---The frames that must pass before an effect plays again.
local GAPS =
  { erase = 7, bud = 9, split = 12, burn = 10, open = 20, shut = 20, pour = 9, dig = 6, click = 12 }

---Semitones that an effect takes in turn. A bud's are the theme's notes, so growth plays along.
local PITCHES =
  { erase = { 0, 4 }, bud = { 0, 2, 5, 7 }, pour = { 0, 3, -2, 5 }, dig = { 0, -3, 2 } }

local playedAt = {} ---@type table<string, integer>

local sounds = {}

---@param name string
---@param frame integer
function sounds.play(name, frame)
  -- A new stage counts its frames from 0 again.
  if math.abs(frame - (playedAt[name] or math.huge)) >= (GAPS[name] or 1) then
    local pitches = PITCHES[name] or { 0 }
    playedAt[name] = frame
    playPhrase(name, { pitch = pitches[frame % #pitches + 1] })
  end
end

return sounds

-- title: Salvo
-- author: dusk8
-- id: salvo

-- An artillery duel over hills that crumble, for two players or against the computer.

local duel = require("duel")
local view = require("view")

local ROUNDS_TO_WIN = 2

-- The second player's aim is off by up to `spread` at first. A human has none.
local MODES = {
  { name = "against a recruit", spread = 26 },
  { name = "against a veteran", spread = 11 },
  { name = "two players" },
}

---@class Match
---@field playing boolean
---@field mode integer
---@field wins integer[]
---@field round integer
---@field champion? integer
---@field duel Duel

---@param input Input
---@return boolean
local function wantsToGoOn(input)
  return input.aPressed or input.startPressed or input.selectPressed or input.mouseLeftPressed
end

---On the title screen, two computers play each other.
---@param match Match
local function showTitle(match)
  match.playing, match.champion = false, nil
  match.duel = duel.new(1, { MODES[1].spread, MODES[1].spread })
end

---@param match Match
local function startRound(match)
  match.round = match.round + 1
  match.duel = duel.new(2 - match.round % 2, { [2] = MODES[match.mode].spread })
end

---@param match Match
---@param input Input
local function updateTitle(match, input)
  if input.upPressed or input.downPressed then
    match.mode = (match.mode - 1 + (input.downPressed and 1 or -1)) % #MODES + 1
    playPhrase("click")
  end
  match.mode = input.mouseLeftPressed and view.modeAt(input.mouseY, #MODES) or match.mode
  if wantsToGoOn(input) then
    match.playing, match.wins, match.round = true, { 0, 0 }, 0
    stopSong()
    startRound(match)
  elseif duel.update(match.duel, input) then
    showTitle(match)
  end
end

---@param match Match
local function endRound(match)
  local winner = match.duel.winner
  if winner then
    match.wins[winner] = match.wins[winner] + 1
  end
  if winner and match.wins[winner] == ROUNDS_TO_WIN then
    match.champion = winner
    playSong("theme", true)
  else
    startRound(match)
  end
end

---@param match Match
function init(match)
  match.mode = 1
  showTitle(match)
  playSong("theme", true)
end

---@param match Match
---@param input Input
function update(match, input)
  if not match.playing then
    updateTitle(match, input)
  elseif match.champion then
    if wantsToGoOn(input) then
      showTitle(match)
    end
  elseif duel.update(match.duel, input) then
    endRound(match)
  end
end

---@param match Match
function draw(match)
  view.field(match.duel)
  if match.playing then
    view.status(match)
  else
    view.title(MODES, match.mode)
  end
end

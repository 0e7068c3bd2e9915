-- A bot plays through all six strata. It cannot die, but each blow that would have killed counts.
local bot = test.load("helpers/bot.lua")
local player = require("player")

local RUNS, STRATA, LONGEST_STALL = 48, 6, 15 * 60

local function playThrough(tallies)
  local game, number, stratum = state.game, 1, state.game.stratum
  player.kill = function()
    tallies[number].deaths, game.player.heat = tallies[number].deaths + 1, 0
  end

  while true do
    test.hold(bot.choose(game))
    if game.stratum ~= stratum then
      number, stratum = number + 1, game.stratum
      if number > STRATA then
        return
      end
    end
    local tally = tallies[number]
    tally.name, tally.frames = stratum.name, tally.frames + 1
    tally.stall = math.max(tally.stall, game.frame - game.scoreFrame)
  end
end

test.case("it never stalls, and gets harder with depth", function()
  local tallies = {}
  for number = 1, STRATA do
    tallies[number] = { deaths = 0, frames = 0, stall = 0 }
  end
  _G.draw = nil
  test.press("a")
  for _ = 1, RUNS do
    state.game = require("game").new()
    playThrough(tallies)
  end

  local rates = {}
  for number, tally in ipairs(tallies) do
    rates[number] = tally.deaths / tally.frames * 3600
    local line = "%-14s %3.0f s a run, %4.1f deaths a minute, longest stall %4.1f s"
    log(line:format(tally.name, tally.frames / RUNS / 60, rates[number], tally.stall / 60))
  end
  for _, tally in ipairs(tallies) do
    assert(tally.stall <= LONGEST_STALL, tally.name .. " stalls")
  end
  -- These runs are too few to rank neighbours, so strata are taken two at a time.
  for number = 3, STRATA, 2 do
    local above = rates[number - 2] + rates[number - 1]
    assert(rates[number] + rates[number + 1] > above, tallies[number].name .. " is too easy")
  end
end)

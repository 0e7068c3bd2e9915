-- demo.input is the log of the first test here. docs/8bomb.md says how to record it again.
local bot = test.load("helpers/bot.lua")

local SEED = 8
local FIRST_DEPTH, LAST_DEPTH = 200, 15

local held

local function hold(words, frames)
  if words ~= held then
    log(test.frame() + 1 .. (words == "" and "" or " " .. words))
    held = words
  end
  test.hold(words, frames)
end

local function playUntil(isDone, choose)
  while not isDone(state.game) do
    assert(test.frame() < 40000, "the bot is getting nowhere")
    if state.scene == "playing" then
      hold(choose(state.game))
    elseif state.scene == "dying" then
      hold("")
    else
      hold("", 90)
      hold("a")
    end
  end
end

-- A blast in full view, with the player flying clear of it.
local function isPicturesque(game)
  local disc, body = game.effects.explosions[1], game.player.body
  if not (disc and disc.age == 6 and game.player.alive and #game.bombs > 0) then
    return false
  end
  local isInView = math.abs(disc.x - 64) < 40 and math.abs(disc.y - game.view.y - 75) < 30
  return isInView and math.abs(body.x - 64) < 50 and not body.grounded
end

test.case("a bot plays its way down", { seed = SEED }, function()
  log("# A bot plays from the title through craters and death to a restart. See demo.lua.")
  log("seed " .. SEED)
  playUntil(function(game)
    return game.score >= FIRST_DEPTH
  end, bot.choose)
  playUntil(function()
    return state.scene == "result"
  end, bot.chooseRecklessly)
  playUntil(function(game)
    return state.scene == "playing" and game.score >= LAST_DEPTH and isPicturesque(game)
  end, bot.choose)
  log(test.frame() + 1) -- the last line is the last frame
end)

test.case("the demo goes through every scene, and ends in mid-game", function()
  local scenes = {}
  test.invariant("notes the scenes", function(state)
    if scenes[#scenes] ~= state.scene then
      table.insert(scenes, state.scene)
    end
  end)
  test.play("demo.input")
  test.equal(scenes, { "title", "playing", "dying", "result", "playing" })
  assert(state.game.score >= LAST_DEPTH)
  test.golden("end")
end)

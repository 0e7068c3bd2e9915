-- Plays with the mouse, as a person would: it looks at the organism on every frame, so it
-- survives changes to the physics that would derail a recording.

local Eraser = require("eraser")
local Organism = require("organism")

local HAND_SPEED = 4 -- pixels a frame
local PATIENCE = 1200 -- frames for any one move
local ATTEMPTS = 6

local bot = { lines = {} }
local handX, handY, held = 20, 80, nil

-- Runs a frame, and notes it as a line of an input file.
function bot.hold(words)
  if words ~= held then
    table.insert(bot.lines, test.frame() + 1 .. " " .. words)
    held = words
  end
  test.hold(words)
end

-- Moves the hand towards a point of the level. Returns whether it is there.
function bot.reach(x, y, button)
  local stage = state.stage
  local dx, dy = clamp(x - stage.cameraX, 0, 127) - handX, clamp(y - stage.cameraY, 0, 127) - handY
  local distance = math.sqrt(dx * dx + dy * dy)
  local share = math.min(HAND_SPEED / math.max(distance, 1), 1)
  handX, handY = handX + dx * share, handY + dy * share
  local words = ("mouse=%d,%d"):format(math.floor(handX + 0.5), math.floor(handY + 0.5))
  bot.hold(button and words .. " " .. button or words)
  return share == 1
end

-- Returns whether it got there before it lost patience, or every cell.
function bot.repeatUntil(isDone, move)
  for _ = 1, PATIENCE do
    if isDone() or state.stage.deadFor > 0 then
      break
    end
    move()
  end
  return isDone()
end

function bot.isWhole()
  return state.stage.organism:count() == Organism.TOTAL
end

function bot.rest()
  bot.wait(bot.isWhole)
end

function bot.leaderX()
  local leader = state.stage.organism:leader()
  return leader and leader.body.centerX or 0
end

-- The cell with the highest score, among the pieces to the right of `from`.
function bot.best(score, from)
  local best, highest = nil, -math.huge
  for _, piece in ipairs(state.stage.organism.pieces) do
    for _, cell in ipairs(piece.body.centerX > (from or 0) and piece.cells or {}) do
      local isInReach = cell.worldX > state.stage.cameraX - Eraser.BIG / 2
      if isInReach and score(cell.worldX, cell.worldY) > highest then
        best, highest = cell, score(cell.worldX, cell.worldY)
      end
    end
  end
  return best
end

-- Bites at a cell from the side that dx, dy points to, or backs off while growth catches up.
function bot.bite(cell, dx, dy, isFine)
  if not cell then
    return bot.hold("")
  end
  local isThin = state.stage.organism:count() < Organism.TOTAL - 14
  local distance = (isFine and Eraser.SMALL or Eraser.BIG) - (isThin and -1 or 3)
  local x, y = cell.worldX + dx * distance, cell.worldY + dy * distance
  local gapX, gapY = x - state.stage.cameraX - handX, y - state.stage.cameraY - handY
  local isClose = gapX * gapX + gapY * gapY < (isFine and 6 or 16) ^ 2
  bot.reach(x, y, isClose and (isFine and "mouseRight" or "mouseLeft") or nil)
end

-- One frame of pushing to the right. Pieces to the left of `from` are left alone.
function bot.push(from)
  local cell = bot.best(function(x, y)
    return -x - y * 0.4
  end, from)
  bot.bite(cell, -0.93, -0.37, from and cell and cell.worldX < from + Eraser.BIG * 1.5)
end

-- One frame of pushing to the left.
function bot.pushBack()
  local cell = bot.best(function(x, y)
    return x - y * 0.4
  end)
  bot.bite(cell, 0.93, -0.37)
end

-- Keeps the organism near a place, which may move, until something is done.
function bot.stayAt(place, isDone)
  return bot.repeatUntil(isDone, function()
    local offset = bot.leaderX() - place()
    if offset < -2 then
      bot.push()
    elseif offset > 2 then
      bot.pushBack()
    else
      bot.hold("")
    end
  end)
end

-- Scrubs the big eraser between two points of the level.
function bot.scrub(x1, y1, x2, y2, isDone)
  local isGoingBack = false
  repeat
  until bot.reach(x1, y1)
  return bot.repeatUntil(isDone, function()
    if bot.reach(isGoingBack and x1 or x2, isGoingBack and y1 or y2, "mouseLeft") then
      isGoingBack = not isGoingBack
    end
  end)
end

function bot.wait(isDone)
  return bot.repeatUntil(isDone, function()
    bot.hold("")
  end)
end

function bot.pushTo(x, from)
  return bot.repeatUntil(function()
    return state.stage.wonAt ~= nil or bot.leaderX() >= x
  end, function()
    bot.push(from)
  end)
end

function bot.pushBackTo(x)
  return bot.repeatUntil(function()
    return bot.leaderX() <= x
  end, bot.pushBack)
end

-- Shaves the organism thin from the back, without erasing its foothold, until its weight is across.
function bot.bridge(edge, farSide, ground)
  return bot.repeatUntil(function()
    return bot.leaderX() > farSide + 6
  end, function()
    local hasHold = state.stage.organism:countIn(farSide + 3, 0, 128, 128) > 0
    local tailEnd = edge - (hasHold and 16 or 34)
    local tail = bot.best(function(x)
      return -x
    end)
    if tail and tail.worldX < tailEnd then
      return bot.bite(tail, -1, 0)
    end
    local top = bot.best(function(x, y)
      return y < ground - 8 and -y - x * (hasHold and 1.5 or 0.3) or -math.huge
    end)
    bot.bite(top, -0.3, -0.95)
  end)
end

-- Slices straight down with the small eraser.
function bot.cut(x, top, bottom)
  repeat
  until bot.reach(x, top)
  repeat
  until bot.reach(x, bottom, "mouseRight")
end

-- Chooses a level on the title screen, and waits for the spore to grow.
function bot.start(level)
  for _ = 2, level do
    bot.hold("right")
    bot.hold("")
  end
  bot.hold("start")
  bot.rest()
end

-- Follows a plan, and goes back to the checkpoint whenever the plan fails.
function bot.solve(plan)
  for _ = 1, ATTEMPTS do
    plan()
    if state.stage.wonAt then
      return
    end
    bot.hold("start")
    bot.rest()
  end
end

return bot

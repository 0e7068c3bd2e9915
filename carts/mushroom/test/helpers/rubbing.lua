-- Ways to play that know only that rubbing on the left moves it to the right.

local bot = test.load("helpers/bot.lua")

local rubbing = {}

local function stroke(x1, y1, x2, y2, frames)
  for frame = 0, frames do
    local x, y = x1 + (x2 - x1) * frame / frames, y1 + (y2 - y1) * frame / frames
    test.hold(("mouse=%d,%d mouseLeft"):format(clamp(x, 0, 127) // 1, clamp(y, 0, 127) // 1))
  end
end

-- Where the leading piece is on the screen.
local function glance()
  local stage = state.stage
  local leader = stage.organism:leader()
  if not leader then
    return 0, 0
  end
  return leader.body.centerX - stage.cameraX, leader.body.centerY - stage.cameraY
end

-- Up and down, somewhere over its back.
function rubbing.scribble()
  local x, y = glance()
  local top, bottom = y - random(10, 30), y + random(10, 25)
  x = x - random(12, 28)
  stroke(x, top, x + random(-6, 6), bottom, random(10, 25))
  stroke(x, bottom, x + random(-6, 6), top, random(10, 25))
end

-- Into it from the left, with a pause to lift the finger back.
function rubbing.swipe()
  local x, y = glance()
  y = y + random(-12, 12)
  stroke(x - random(30, 45), y, x - random(4, 16), y + random(-8, 8), random(15, 30))
  test.hold("", random(8, 20))
end

-- Always at the hindmost cell.
function rubbing.chase()
  bot.push()
end

return rubbing

-- Draws a stage, from the back to the front.

local backdrop = require("art.backdrop")
local cells = require("art.cells")
local lava = require("level.lava")
local terrain = require("art.terrain")

local LANTERN = { unlit = 17, lit = 18, post = 19 }
local GOAL_SPRITE, GOAL_COLUMNS, GOAL_ROWS = 48, 3, 4

local picture = {}

---@param x number
---@param y number
---@param radius number
---@param frame integer
local function drawGlow(x, y, radius, frame)
  local swell = math.sin(frame / 20) * 1.5
  dither(0.125)
  circFill(x, y, radius + swell, 2)
  dither(0.25)
  circFill(x, y, radius * 0.7 + swell, 2)
  dither()
end

---The tall mushroom that ends a level.
---@param x number
---@param y number Its foot.
---@param frame integer
function picture.drawGoal(x, y, frame)
  drawGlow(x, y - 24, 21, frame)
  for row = 0, GOAL_ROWS - 1 do
    for column = 0, GOAL_COLUMNS - 1 do
      local number = GOAL_SPRITE + row * GOAL_COLUMNS + column
      sprite(x - 12 + column * 8, y - 31 + row * 8, number)
    end
  end
end

---@param stage Stage
local function drawMarkers(stage)
  local level = stage.level
  for number = 2, #level.checkpoints do
    local x, y = level.checkpoints[number].x, level.checkpoints[number].y
    local isLit = number <= stage.checkpoint
    if isLit then
      drawGlow(x, y - 12, 10, stage.frame)
    end
    sprite(x - 4, y - 8, LANTERN.post)
    sprite(x - 4, y - 16, isLit and LANTERN.lit or LANTERN.unlit)
  end
  if level.goal then
    picture.drawGoal(level.goal.x, level.goal.y, stage.frame)
  end
end

---@param stage Stage
---@param method? fun(prop: Prop, stage: Stage)
local function drawProp(stage, method)
  if method then
    method(stage.prop, stage)
  end
end

---@param stage Stage
---@param showSearch? boolean
function picture.draw(stage, showSearch)
  if showSearch then
    clear(6)
  else
    backdrop.draw(stage.cameraX, stage.cameraY, stage.frame)
  end
  camera(stage.cameraX, stage.cameraY)
  drawMarkers(stage)
  drawProp(stage, stage.prop.drawBehind)
  for _, pool in ipairs(stage.level.lava) do
    lava.draw(pool, stage.frame)
  end
  terrain.draw(stage.level)
  drawProp(stage, stage.prop.draw)
  for _, piece in ipairs(stage.organism.pieces) do
    if showSearch then
      cells.drawSearch(piece)
    else
      cells.draw(piece, stage.frame)
    end
  end
  drawProp(stage, stage.prop.drawInFront)
  stage.particles:draw()
  camera()
end

---Covers a share of the screen with darkness.
---@param share number
function picture.fade(share)
  if share > 0 then
    dither(math.min(share, 1))
    rectFill(0, 0, screen.width, screen.height, 7)
    dither()
  end
end

return picture

-- One level in play: the rules that tie the organism, the eraser and the level together.

local Organism = require("organism")
local Particles = require("art.particles")
local growth = require("organism.growth")
local lava = require("level.lava")
local materials = require("level.materials")
local sounds = require("sounds")

local SCREEN = 128
local GRAVITY = 0.08
local SEARCH_BUDGET = 200 -- cells that each piece's flood fill may visit in a frame
local FOCUS_X, FOCUS_Y = 56, 76 -- where on the screen the camera keeps the leading piece
local CAMERA_PULL = 0.04
local STRAY_MARGIN = 24 -- cells this far off the screen are out of reach, and wither
local STRAY_INTERVAL = 10 -- frames between looks for them
local SPORE_DROP = 24 -- pixels that a new spore falls
local SCORCH_FRAMES = 12 -- nothing grows for this long after a burn, or lava could be waded
local RESPAWN_FRAMES = 45
local STILL_FRAMES = 40 -- the camera waits for an eraser that is held this long in one place
local LEASH = 100 -- unless the organism is this far across the screen
local GOAL_REACH = 12 -- to the rim of its cap
local TERRAIN = { materials = { [materials.WATER] = { liquid = 0.04, drag = 0.08 } } }
local TERRAIN_LAYER = 0

---A level's machinery. It has only the methods that it needs.
---@class Prop
---@field update? fun(self: Prop, stage: Stage) Before the world's step.
---@field focus? fun(self: Prop, x: number): number The camera's `x`, from the organism's.
---@field drawBehind? fun(self: Prop, stage: Stage) Behind the rock.
---@field draw? fun(self: Prop, stage: Stage) Between the rock and the organism.
---@field drawInFront? fun(self: Prop, stage: Stage)

---@class Stage
---@field level Level
---@field rock Grid
---@field world World
---@field organism Organism
---@field eraser Eraser
---@field particles Particles
---@field prop Prop
---@field cameraX number
---@field cameraY number
---@field frame integer
---@field checkpoint integer The last one reached. The first is the start.
---@field deadFor integer Frames since every cell was lost.
---@field starvedFor integer Frames in a row on which missing cells found no room.
---@field farthest number The leading piece's greatest `x`.
---@field progressedAt integer The last frame on which that grew, or the machinery gave way.
---@field scorchedUntil integer A frame.
---@field erased integer Cells erased so far.
---@field regrown integer Cells grown so far.
---@field wonAt? integer The frame on which the goal was reached.
local Stage = {}
---Of props that pass through the rock.
Stage.SUNKEN_LAYER = 3
Stage.__index = Stage

---@param level Level
---@param eraser Eraser
---@return Stage
function Stage.new(level, eraser)
  local stage = setmetatable({
    level = level,
    eraser = eraser,
    particles = Particles.new(),
    cameraX = 0,
    cameraY = 0,
    frame = 0,
    checkpoint = 1,
    scorchedUntil = 0,
    erased = 0,
    regrown = 0,
  }, Stage)
  stage:restart()
  return stage
end

---Puts the level back as it began, with a new spore at the last checkpoint.
function Stage:restart()
  local level = self.level
  local start = level.checkpoints[self.checkpoint]
  self.rock = level.rock:clone()
  self.world = World.new({ gravity = GRAVITY })
  self.world:terrain(self.rock, TERRAIN)
  self.world:collide(Stage.SUNKEN_LAYER, TERRAIN_LAYER, false)
  self.prop = level.prop and level.prop.kind.new(level.prop, self) or {}
  self.organism = Organism.new(self.world, start.x, start.y - SPORE_DROP)
  self.deadFor, self.starvedFor = 0, 0
  self.farthest, self.progressedAt = start.x, self.frame
  self:aimCamera(start.x, start.y, 1)
end

---@param x number
---@param y number
---@param pull number The share of the way to move.
function Stage:aimCamera(x, y, pull)
  local targetX = clamp(x - FOCUS_X, 0, self.rock.width - SCREEN)
  local targetY = clamp(y - FOCUS_Y, 0, self.rock.height - SCREEN)
  self.cameraX = self.cameraX + (targetX - self.cameraX) * pull
  self.cameraY = self.cameraY + (targetY - self.cameraY) * pull
end

---Whether a cell of `body` may grow with its centre at a point.
---@param body Body
---@param x number
---@param y number
---@return boolean
function Stage:hasRoom(body, x, y)
  local filled = self.rock:count(nil, x - 1, y - 1, 3, 3)
  if
    filled > 0 and filled > self.rock:count(materials.WATER, x - 1, y - 1, 3, 3)
    or self.eraser:covers(x - self.cameraX, y - self.cameraY)
    or lava.heats(self.level.lava, x, y)
  then
    return false
  end
  for _, other in ipairs(self.world:near(x, y, 1)) do
    if other ~= body then
      return false
    end
  end
  return true
end

function Stage:erase()
  local eraser, cameraX, cameraY = self.eraser, self.cameraX, self.cameraY
  local lost = self.organism:kill(function(x, y)
    return eraser:covers(x - cameraX, y - cameraY)
  end, 1)
  for _, cell in ipairs(lost) do
    self.organism.wound = cell
    self.particles:add("husk", cell.worldX, cell.worldY)
    sounds.play("erase", self.frame)
  end
  self.erased = self.erased + #lost
end

---Kills cells for good: the last one too.
---@param isDoomed fun(x: number, y: number): boolean
function Stage:destroy(isDoomed)
  for _, cell in ipairs(self.organism:kill(isDoomed, 0)) do
    self.particles:add("ember", cell.worldX, cell.worldY)
    self.scorchedUntil = self.frame + SCORCH_FRAMES
    sounds.play("burn", self.frame)
  end
end

function Stage:burn()
  local pools = self.level.lava
  self:destroy(function(x, y)
    return lava.burns(pools, x, y)
  end)
end

---Gives back the cells that the eraser can no longer reach.
---@param leader Piece
function Stage:witherStrays(leader)
  local left, right = self.cameraX - STRAY_MARGIN, self.cameraX + SCREEN + STRAY_MARGIN
  if leader.body.centerX > left and leader.body.centerX < right then
    self.organism:kill(function(x)
      return x < left or x > right
    end, 1)
  end
end

---@param search? SearchView
function Stage:searchAndRegrow(search)
  local visited, detached = self.organism:search(search and search:budget() or SEARCH_BUDGET)
  if search then
    search:measure(self, visited)
  end
  if detached > 0 then
    sounds.play("split", self.frame)
  end
  -- A slowed search holds growth back, or cuts would heal before they were found.
  local isHeldBack = search and self.organism:isSearching()
  local missing = Organism.TOTAL - self.organism:count()
  if missing > 0 and not isHeldBack and self.frame >= self.scorchedUntil then
    local grown = growth.regrow(self, missing)
    self.regrown = self.regrown + grown
    self.starvedFor = grown == 0 and self.starvedFor + 1 or 0
    if grown > 0 then
      sounds.play("bud", self.frame)
    end
  end
end

---Holds back the offer to start again.
function Stage:noteProgress()
  self.progressedAt = self.frame
end

---@param leader Piece
function Stage:checkProgress(leader)
  if leader.body.centerX > self.farthest + 1 then
    self.farthest = leader.body.centerX
    self:noteProgress()
  end
  local upcoming, goal = self.level.checkpoints[self.checkpoint + 1], self.level.goal
  if upcoming and leader.body.centerX > upcoming.x then
    self.checkpoint = self.checkpoint + 1
    self.particles:burst(upcoming.x, upcoming.y - 8, 12)
    sounds.play("checkpoint", self.frame)
  end
  local isRooted = goal and self.organism:countIn(goal.x - GOAL_REACH, 0, SCREEN, goal.y) > 0
  if goal and isRooted and not self.wonAt then
    self.wonAt = self.frame
    self.particles:burst(goal.x, goal.y - 24, 40)
    sounds.play("goal", self.frame)
  end
end

---If the camera always followed, it would drag a motionless eraser along behind the organism.
---@param leader Piece
function Stage:follow(leader)
  local x, y = leader.body.centerX, leader.body.centerY
  if self.eraser.heldStill < STILL_FRAMES or x - self.cameraX > LEASH then
    self:aimCamera(self.prop.focus and self.prop:focus(x) or x, y, CAMERA_PULL)
  end
end

---Draws the sand and the water that are in sight.
---@param look GridDrawOptions
function Stage:drawLoose(look)
  local left, top = math.floor(self.cameraX), math.floor(self.cameraY) - 1
  local loose = self.rock:clone(left, top, SCREEN, SCREEN + 2)
  loose:remap({ [materials.ROCK] = 0 })
  loose:draw(left, top, look)
end

function Stage:awaitSpore()
  self.deadFor = self.deadFor + 1
  if self.deadFor == 1 then
    sounds.play("lost", self.frame)
  elseif self.deadFor == RESPAWN_FRAMES then
    self:restart()
  end
end

---@param search? SearchView Slows the flood fill down, and measures it.
function Stage:update(search)
  self.frame = self.frame + 1
  if self.prop.update then
    self.prop:update(self)
  end
  self.world:step()
  self.organism:follow()

  local leader = self.organism:leader()
  if leader then
    self:follow(leader)
    self:checkProgress(leader)
    if self.frame % STRAY_INTERVAL == 0 then
      self:witherStrays(leader)
    end
  else
    self:awaitSpore()
  end

  if self.eraser.radius > 0 then
    self:erase()
  end
  if #self.level.lava > 0 then
    self:burn()
  end
  self:searchAndRegrow(search)
  self.particles:update()
end

return Stage

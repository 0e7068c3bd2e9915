-- One attempt, from the surface down: everything in it, and the order in which it all happens.
local bombArt = require("bomb_art")
local bombs = require("bombs")
local effects = require("effects")
local ground = require("ground")
local player = require("player")
local rubble = require("rubble")
local rules = require("rules")
local strata = require("strata")
local tremor = require("tremor")
local view = require("view")

local game = {}

---@class Game
---@field frame integer
---@field world World
---@field ground Ground
---@field player Player
---@field bombs Bomb[]
---@field chunks Chunk[]
---@field effects Effects
---@field view View
---@field dropped integer bombs so far
---@field lull integer frames spent waiting for a bomb that is owed
---@field landing? number the player's height when it first touched the ground
---@field score integer the greatest depth below that
---@field scoreFrame integer when the score last rose
---@field stratum Stratum the deepest one reached
---@field stratumFrame? integer when it was reached, unless it is the first

---@return Game
function game.new()
  local world = World.new({ wrap = rules.WIDTH })
  return {
    frame = 0,
    world = world,
    ground = ground.new(world),
    player = player.new(world),
    bombs = {},
    chunks = {},
    effects = effects.new(),
    view = view.new(),
    dropped = 0,
    lull = rules.LONGEST_LULL, -- so the first bomb drops at once
    score = 0,
    scoreFrame = 0,
    stratum = strata.at(rules.SURFACE),
  }
end

---@param self Game
local function keepScore(self)
  local body = self.player.body
  self.landing = self.landing or (body.grounded and body.y or nil)
  local depth = self.landing and math.floor(body.y - self.landing) or 0
  if depth <= self.score then
    return
  end
  self.score, self.scoreFrame = depth, self.frame
  local stratum = strata.at(body.y)
  if stratum ~= self.stratum then
    self.stratum, self.stratumFrame = stratum, self.frame
    playPhrase("stratum")
    if stratum.song then
      playSong(stratum.song, true)
    end
  end
end

---What happens only once play has begun, and not behind the title.
---@param self Game
function game.provoke(self)
  bombs.drop(self)
  tremor.update(self)
end

---One frame.
---@param self Game
---@param input Input
function game.update(self, input)
  local hero = self.player
  self.frame = self.frame + 1
  self.world.gravity = rules.GRAVITY
  if hero.alive then
    player.steer(self, input)
  end
  self.ground.flow:step()
  self.world:step()
  bombs.update(self)
  rubble.update(self)
  effects.update(self.effects, self.ground)
  if hero.alive then
    hero.afraid = hero.heat > 0 or bombs.threaten(self)
    player.animate(self)
    keepScore(self)
    player.scorch(self)
  end
  ground.follow(self.ground, hero.body.y)
  view.update(self.view, hero.body.y)
end

---@param self Game
function game.draw(self)
  camera(0, self.view.y + self.view.shakeY)
  ground.draw(self.ground, self.view.y, self.frame)
  rubble.draw(self)
  bombArt.draw(self)
  player.draw(self)
  effects.draw(self.effects)
  camera()
  if self.view.shakeX ~= 0 then
    screen:scroll(self.view.shakeX, 0, true) -- the sides are joined, so no gap opens
  end
end

return game

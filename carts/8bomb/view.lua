-- The camera, which follows the player up and down, and shakes.
local rules = require("rules")

local view = {}

local TOP_LIMIT, BOTTOM_LIMIT = 32, 96 -- it is still while the player is between these rows
local PULL, MOMENTUM = 0.2, 0.8
local SHAKE_DECAY = 0.7

---@class View
---@field y number the world's row at the top of the screen
---@field speed number
---@field shake number
---@field shakeX integer
---@field shakeY integer

---@return View
function view.new()
  return { y = 0, speed = 0, shake = 0, shakeX = 0, shakeY = 0 }
end

---Whether a row of the world is on the screen.
---@param self View
---@param y number
---@return boolean
function view.shows(self, y)
  return y >= self.y and y < self.y + rules.HEIGHT
end

---@param self View
---@param pixels number
function view.shake(self, pixels)
  self.shake = math.max(self.shake, pixels)
end

---@param self View
---@param targetY number
function view.update(self, targetY)
  local row = targetY - self.y
  self.speed = self.speed * MOMENTUM + (row - clamp(row, TOP_LIMIT, BOTTOM_LIMIT)) * PULL
  self.y = self.y + self.speed

  local reach = math.floor(self.shake / 2)
  self.shakeX, self.shakeY = random(-reach, reach), random(-reach, reach)
  self.shake = reach > 0 and self.shake * SHAKE_DECAY or 0
end

return view

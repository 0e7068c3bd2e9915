-- The player's only tool. The mouse or the arrows move it, in screen pixels.

local BIG, SMALL = 12, 4
local LEFT_BUTTON_SPRITE, SMALL_RING_SPRITE = 20, 25
local LAST_PIXEL = 127
local PAD_SPEED, PAD_ERASING_SPEED = 2, 0.8
local PAD_PICKUP = 0.2 -- the share of the way to full speed covered each frame

---@class Eraser
---@field x number
---@field y number
---@field fromX number With `fromY`, where this frame's stroke began.
---@field fromY number
---@field radius number 0 while no button is held.
---@field heldStill integer Frames for which it has erased without moving.
---@field speed number Under the arrows.
---@field mouseX number With `mouseY`, where the mouse was last seen.
---@field mouseY number
local Eraser = { BIG = BIG, SMALL = SMALL }
Eraser.__index = Eraser

---@return Eraser
function Eraser.new()
  local eraser = { x = 20, y = 80, fromX = 20, fromY = 80, radius = 0, speed = 0 }
  eraser.mouseX, eraser.mouseY, eraser.heldStill = 0, 0, 0
  return setmetatable(eraser, Eraser)
end

---A held eraser sweeps the whole way, so that a quick stroke cuts without gaps.
---@param x number
---@param y number
---@param radius number
function Eraser:moveTo(x, y, radius)
  x, y = clamp(x, 0, LAST_PIXEL), clamp(y, 0, LAST_PIXEL)
  if self.radius == radius then
    self.fromX, self.fromY = self.x, self.y
  else
    self.fromX, self.fromY = x, y
  end
  self.heldStill = radius > 0 and x == self.x and y == self.y and self.heldStill + 1 or 0
  self.x, self.y, self.radius = x, y, radius
end

---@param input Input
function Eraser:steer(input)
  local radius = 0
  if input.mouseRight or input.b then
    radius = SMALL
  elseif input.mouseLeft or input.a then
    radius = BIG
  end

  local dx = (input.right and 1 or 0) - (input.left and 1 or 0)
  local dy = (input.down and 1 or 0) - (input.up and 1 or 0)
  local fullSpeed = radius > 0 and PAD_ERASING_SPEED or PAD_SPEED
  self.speed = (dx == 0 and dy == 0) and 0 or self.speed + (fullSpeed - self.speed) * PAD_PICKUP

  local mouseMoved = input.mouseX ~= self.mouseX or input.mouseY ~= self.mouseY
  self.mouseX, self.mouseY = input.mouseX, input.mouseY
  if mouseMoved or input.mouseLeftPressed or input.mouseRightPressed then
    self:moveTo(input.mouseX, input.mouseY, radius)
  else
    self:moveTo(self.x + dx * self.speed, self.y + dy * self.speed, radius)
  end
end

---Whether this frame's stroke passes over a point of the screen.
---@param x number
---@param y number
---@return boolean
function Eraser:covers(x, y)
  local strokeX, strokeY = self.x - self.fromX, self.y - self.fromY
  local dx, dy = x - self.fromX, y - self.fromY
  local along, whole = dx * strokeX + dy * strokeY, strokeX * strokeX + strokeY * strokeY
  if along > 0 then
    local share = along < whole and along / whole or 1
    dx, dy = dx - strokeX * share, dy - strokeY * share
  end
  return dx * dx + dy * dy < self.radius * self.radius
end

---Shows the player where to rub.
---@param x number
---@param y number
---@param color integer
function Eraser.drawGhost(x, y, color)
  circStroke(x, y, BIG + 1, color)
  sprite(x - 3, y - 4, LEFT_BUTTON_SPRITE)
end

function Eraser:draw()
  local x, y, radius = self.x, self.y, self.radius
  if radius == SMALL then
    sprite(x - SMALL, y - SMALL, SMALL_RING_SPRITE)
  elseif radius == BIG then
    dither(0.125)
    circFill(x, y, radius, 2)
    dither()
    circStroke(x, y, radius + 1, 0)
  else
    dither(0.5)
    circStroke(x, y, BIG + 1, 2)
    dither()
    circFill(x, y, 3, 7)
    circFill(x, y, 2, 0)
  end
end

return Eraser

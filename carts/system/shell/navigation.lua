-- How every view is steered, and the sounds of that.

local ui = require("ui")

---@class View
---@field update? fun(input: Input): View? Returns the view to show instead, if there is one.
---@field draw fun()

local navigation = { MOVE_SOUND = 0, CHOOSE_SOUND = 1, BACK_SOUND = 2 }

local REPEAT_DELAY, REPEAT_EVERY = 20, 5
local CLICK_REACH = 8

local heldFor = { up = 0, down = 0, left = 0, right = 0 }
---@type { x: integer, y: integer }?
local pressedAt
local isClick = false

---@param input Input
function navigation.update(input)
  ui.begin(input.mouseX, input.mouseY, input.mouseLeft, input.mouseLeftPressed, 0)
  for direction, ticks in pairs(heldFor) do
    heldFor[direction] = input[direction] and ticks + 1 or 0
  end

  local x, y = input.mouseX, input.mouseY
  isClick = input.mouseLeftReleased
    and pressedAt ~= nil
    and math.max(math.abs(x - pressedAt.x), math.abs(y - pressedAt.y)) <= CLICK_REACH
  if input.mouseLeftPressed then
    pressedAt = { x = x, y = y }
  elseif not input.mouseLeft then
    pressedAt = nil
  end
end

---A press belongs to the view that it began in.
function navigation.forgetPress()
  pressedAt, isClick = nil, false
end

---@return boolean # Whether the mouse's button has just come up, near where it went down.
function navigation.clicked()
  return isClick
end

---@param direction string
---@return integer step 1 on a press, and again and again while it is held; otherwise 0
local function steps(direction)
  local ticks = heldFor[direction]
  return (ticks == 1 or ticks > REPEAT_DELAY and ticks % REPEAT_EVERY == 0) and 1 or 0
end

---@return integer dx
---@return integer dy
function navigation.move()
  return steps("right") - steps("left"), steps("down") - steps("up")
end

---@param input Input
---@return boolean
function navigation.confirmed(input)
  return input.aPressed or input.startPressed or input.selectPressed
end

---@param input Input
---@return boolean
function navigation.cancelled(input)
  return input.bPressed or input.mouseRightPressed
end

return navigation

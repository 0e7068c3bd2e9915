-- The title screen: the logo above the ground, and the controls on a sign below it.
local effects = require("effects")
local hud = require("hud")
local pen = require("pen")
local rules = require("rules")

local title = {}

local LOGO_SCALE = 2
local BOMB_X, BOMB_Y, BOMB_RADIUS = 61, 26, 13
local SIGN = { x = 11, y = 75, width = 106, height = 39 }
local SPARK_PERIOD = 3

local FIZZ = { kind = effects.SPARK, count = 1, speed = 1.8, life = 12, colors = { 0, 1 } }
local BURST = { kind = effects.SPARK, count = 20, speed = 7, life = 24, colors = { 0, 1 } }

local EIGHT = [[
  .#######.
  #########
  ###...###
  ###...###
  .#######.
  .#######.
  ###...###
  ###...###
  ###...###
  #########
  .#######.
]]
local B = [[
  #######..
  ########.
  ###..###.
  ###..###.
  #######..
  ########.
  ###...###
  ###...###
  ###...###
  #########
  ########.
]]
local M = [[
  ###.....###
  ####...####
  #####.#####
  ###########
  ###########
  ###.###.###
  ###..#..###
  ###.....###
  ###.....###
  ###.....###
  ###.....###
]]

---The middle of each letter. A bomb stands in for the O.
local LETTERS = { { EIGHT, 17 }, { B, 38 }, { M, 87 }, { B, 110 } }

---@class Letter
---@field picture Grid
---@field x number
---@field y number
---@field vx number
---@field vy number
---@field angle number

---@class Title
---@field letters Letter[]
---@field frame integer
---@field blown boolean

---Draws a letter in the colours of the ground, with an outline and a shadow.
---@param rows string
---@return Grid
local function emboss(rows)
  local shape = Grid.parse(rows)
  local picture = Grid.new(shape.width * LOGO_SCALE + 2, shape.height * LOGO_SCALE + 4)
  drawTo(picture)
  for x = 0, 2 do
    for y = 0, 4, 2 do
      shape:draw(x, y, { scale = LOGO_SCALE, colors = { 7 } })
    end
  end
  shape:draw(1, 3, { scale = LOGO_SCALE, colors = { 3 } })
  shape:draw(1, 1, { scale = LOGO_SCALE, colors = { 1 } })
  for step = 1, 2 do
    clip(0, 0, picture.width, 18 - 4 * step)
    dither(step / 2)
    shape:draw(1, 1, { scale = LOGO_SCALE, colors = { pen.LIGHTEST } })
  end
  clip()
  drawTo()
  return picture
end

---@return Title
function title.new()
  local letters = {}
  for i, letter in ipairs(LETTERS) do
    local picture = emboss(letter[1])
    letters[i] = { picture = picture, x = letter[2], y = BOMB_Y, vx = 0, vy = 0, angle = 0 }
  end
  return { letters = letters, frame = 0, blown = false }
end

---Sets off the logo's bomb, which scatters the letters.
---@param self Title
---@param game Game
function title.blow(self, game)
  self.blown = true
  for _, letter in ipairs(self.letters) do
    letter.vx, letter.vy = (letter.x < BOMB_X and -1 or 1) * random(1.5, 2.5), -random(0.5, 1.5)
  end
  effects.explode(game.effects, BOMB_X, BOMB_Y)
  effects.spray(game.effects, BURST, BOMB_X, BOMB_Y)
end

---@param self Title
---@param game Game
---@return boolean whether any of it is still on the screen
function title.update(self, game)
  self.frame = self.frame + 1
  if not self.blown and self.frame % SPARK_PERIOD == 0 then
    effects.spray(game.effects, FIZZ, BOMB_X + 11, BOMB_Y - 19)
  end
  local showing = false
  for i, letter in ipairs(self.letters) do
    if self.blown then
      letter.x, letter.y = letter.x + letter.vx, letter.y + letter.vy
      letter.vy, letter.angle = letter.vy + rules.GRAVITY, letter.angle + 4 * letter.vx
    else
      letter.y = BOMB_Y + math.floor(1.5 * math.sin(self.frame / 18 - i) + 0.5)
    end
    showing = showing or math.abs(letter.x - rules.WIDTH / 2) < rules.WIDTH
  end
  return showing
end

---@param frame integer
local function drawBomb(frame)
  local x, y = BOMB_X, BOMB_Y
  line(x + 5, y - 14, x + 6, y - 17, 1)
  line(x + 6, y - 17, x + 10, y - 19, 1)
  circFill(x + 11, y - 19, 2 + frame // 4 % 2, 0)
  polyFill({ x, y - 14, x + 8, y - 12, x + 7, y - 7, x - 1, y - 9 }, 2)
  pen.disc(x, y, BOMB_RADIUS, 7)
  pen.disc(x, y, BOMB_RADIUS - 1, 2)
  pen.disc(x, y, BOMB_RADIUS - 2, 5)
  pen.disc(x + 1, y + 1, BOMB_RADIUS - 3, 7)
  circFill(x - 4, y - 4, 3, 4)
  rectFill(x - 5, y - 5, 2, 2, 0)
end

---@param frame integer
local function drawSign(frame)
  local x, y = SIGN.x, SIGN.y
  pen.panel(x, y + 1, SIGN.width, SIGN.height, 0)
  pen.panel(x, y, SIGN.width, SIGN.height, 6)
  pen.centered(y + 3, "Dodge the blasts.", 1)
  pen.centered(y + 10, "Follow the craters down.", 1)
  hud.drawPrompt(x + SIGN.width // 4, y + 20, { "left", "right" }, "ROLL")
  hud.drawPrompt(x + SIGN.width * 3 // 4, y + 20, { "a" }, "JUMP")
  pen.centered(y + 31, "JUMP TO START", frame // 30 % 2 * 2)
end

---@param self Title
---@param best integer
function title.draw(self, best)
  for _, letter in ipairs(self.letters) do
    local picture = letter.picture
    local middleX, middleY = picture.width / 2, picture.height / 2
    picture:draw(letter.x, letter.y, { angle = letter.angle, originX = middleX, originY = middleY })
  end
  if not self.blown then
    drawBomb(self.frame)
    drawSign(self.frame)
    if best > 0 then
      hud.drawBest(rules.WIDTH - 2, 3, best)
    end
  end
end

return title

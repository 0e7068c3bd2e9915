-- Ground that has been cut loose. It falls as rigid chunks, which become ground again at rest.
local effects = require("effects")
local ground = require("ground")
local materials = require("materials")
local rules = require("rules")
local soil = require("soil")
local view = require("view")

local rubble = {}

local SEARCH_BUDGET = 3000 -- samples a frame
local TERRAIN = 0 -- its layer
local LEAST_PIXELS = 12 -- anything smaller crumbles
-- Anything larger cracks in two. A toppled tower would otherwise reach round the world to itself.
local LONGEST_SIDE = 72
local RESTING_SPEED, RESTING_SPIN, FRAMES_TO_SET = 0.05, 0.2, 20
local HEAVY_LANDING = 0.6 -- the speed that it must lose in a frame
local LANDING_SHAKE = 5

local CRUMBS = { kind = effects.DEBRIS, count = 4, speed = 0.6, life = 50, colors = { 1, 2 } }
local DUST = { kind = effects.PUFF, count = 2, speed = 0.9, life = 22, colors = { 1, 2 } }

---@class Chunk
---@field body Body a piece, made of the chunk's pixels
---@field density Grid
---@field paint Grid
---@field rested integer frames for which it has lain still on the ground
---@field lastFall number its downward speed a frame ago

---The separate parts of a lump that has been cut.
---@param lump Lump
---@return Lump[]
local function partsOf(lump)
  local parts = {}
  local count, labels = lump.density:label({ level = soil.LEVEL, diagonal = true })
  for i = 1, count do
    local part = labels:piece(i)
    local left, top = part.x * soil.CELL, part.y * soil.CELL
    local width, height = part.grid.width * soil.CELL, part.grid.height * soil.CELL
    local paint = lump.paint:clone(left, top, width, height)
    parts[i] = { x = lump.x + left, y = lump.y + top, density = part.grid, paint = paint }
  end
  return parts
end

---Lets a lump fall. A huge one cracks first, and a tiny one crumbles.
---@param game Game
---@param lump Lump
---@param parent? Body the chunk that it broke from, in whose pixels it is then placed
local function release(game, lump, parent)
  if math.max(lump.paint.width, lump.paint.height) > LONGEST_SIDE then
    soil.crack(lump.density)
    for _, part in ipairs(partsOf(lump)) do
      release(game, part, parent)
    end
    return
  end
  local pixels = soil.render(lump.density, lump.paint, 0, false)
  local body = game.world:piece({ grid = pixels, x = lump.x, y = lump.y, from = parent })
  if body.count < LEAST_PIXELS then
    effects.spray(game.effects, CRUMBS, body.centerX, body.centerY)
    game.world:remove(body)
    return
  end
  body.maxSpeed = rules.TOP_SPEED
  table.insert(game.chunks, {
    body = body,
    density = lump.density,
    paint = lump.paint,
    rested = 0,
    lastFall = 0,
  })
  playPhrase("crack", { pitch = clamp(6 - body.count / 80, -9, 6) })
end

---Lets go of whatever no longer hangs on to the ground.
---@param game Game
function rubble.loosen(game)
  for _, lump in ipairs(ground.takeLoose(game.ground, SEARCH_BUDGET)) do
    release(game, lump)
  end
end

---Replaces a chunk with whatever a crater leaves of it.
---@param game Game
---@param chunk Chunk
---@param x number
---@param y number
local function shatter(game, chunk, x, y)
  local localX, localY = chunk.body:toLocal(x, y)
  soil.carve(chunk.density, localX, localY, false)
  for _, part in ipairs(partsOf({ x = 0, y = 0, density = chunk.density, paint = chunk.paint })) do
    release(game, part, chunk.body)
  end
  game.world:remove(chunk.body)
end

---Blows a crater in the chunks that are still falling.
---@param game Game
---@param x number
---@param y number
function rubble.crater(game, x, y)
  local reached = {}
  for _, body in ipairs(game.world:near(x, y, rules.CRATER_RADIUS)) do
    reached[body] = true
  end
  for i = #game.chunks, 1, -1 do
    if reached[game.chunks[i].body] then
      shatter(game, table.remove(game.chunks, i), x, y)
    end
  end
end

---@param game Game
---@param body Body
local function crash(game, body)
  for _, contact in ipairs(body:contacts()) do
    effects.spray(game.effects, DUST, contact.x, contact.y)
  end
  view.shake(game.view, LANDING_SHAKE)
  playPhrase("thud")
end

---@param body Body
---@return boolean
local function isResting(body)
  local speed = math.abs(body.vx) + math.abs(body.vy)
  return speed < RESTING_SPEED and math.abs(body.spin) < RESTING_SPIN and body:touching(TERRAIN)
end

---A chunk that lies only on sand has nothing to join, so it crumbles.
---@param game Game
---@param chunk Chunk
local function settle(game, chunk)
  for _, contact in ipairs(chunk.body:contacts()) do
    if materials.isFirm(contact.value) then
      return ground.absorb(game.ground, chunk)
    end
  end
  ground.crumble(game.ground, chunk)
end

---@param game Game
function rubble.update(game)
  for i = #game.chunks, 1, -1 do
    local chunk = game.chunks[i]
    local body = chunk.body
    if chunk.lastFall - body.vy > HEAVY_LANDING then
      crash(game, body)
    end
    chunk.lastFall = body.vy
    chunk.rested = isResting(body) and chunk.rested + 1 or 0
    if chunk.rested == FRAMES_TO_SET then
      settle(game, chunk)
    end
    local isLost = body.centerY < game.ground.top or body.centerY > ground.bottom(game.ground)
    if chunk.rested == FRAMES_TO_SET or isLost then
      game.world:remove(body)
      table.remove(game.chunks, i)
    end
  end
  rubble.loosen(game)
end

---@param game Game
function rubble.draw(game)
  for _, chunk in ipairs(game.chunks) do
    chunk.body:draw()
  end
end

return rubble

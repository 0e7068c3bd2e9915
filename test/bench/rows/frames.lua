-- Whole frames against TIC-80. The variable TIC80 names a program that is given a scene's path and
-- prints the time of its own port of that scene.

-- A scene, TIC-80's time in yardsticks, and how many times faster we mean to be.
local STANDARD = {
  { "pixels", 0.94, 2 },
  { "readback", 0.78, 2 },
  { "objects", 2.76, 2 },
  { "life", 0.79, 2 },
  { "lines", 0.39, 2 },
  { "sprites", 0.88, 4 },
  { "circles", 0.43, 5 },
  { "rects", 0.73, 6 },
  { "text", 1.07, 10 },
  { "tiles", 0.34, 10 },
}

local OTHERS = {
  { "flipped", 1.10, 2 },
  { "scaled", 0.54, 2 },
  { "outlines", 0.26, 2 },
  { "sparks", 0.64, 2 },
  { "triangles", 0.29, 2 },
  { "labels", 0.53, 2 },
  { "plasma", 5.66, 2 },
  { "sorted", 0.37, 2 },
}

local hasPeer = (os.getenv("TIC80") or "") ~= ""
local rows = {}

---@param scenes table[]
---@param group? table
local function addRows(scenes, group)
  for _, scene in ipairs(scenes) do
    local name, yardsticks, target = table.unpack(scene)
    local cart = "test/bench/scenes/" .. name .. ".cart"
    local command = hasPeer and '"$TIC80" ' .. cart or nil
    rows[#rows + 1] = {
      name = name,
      ours = "$TIME_CART " .. cart,
      peer = { name = "TIC-80", command = command, yardsticks = yardsticks },
      target = target,
      group = group,
    }
  end
end

addRows(STANDARD, { name = "geometric mean", size = #STANDARD, target = 4 })
addRows(OTHERS)
-- TIC-80 has nothing like grid:draw.
rows[#rows + 1] = { name = "ground", ours = "$TIME_CART test/bench/scenes/ground.cart" }
return rows

-- The five levels. Each teaches one thing.

local Level = require("level")

-- stylua: ignore
return {
  Level.build({
    name = "The hill",
    width = 340,
    ground = { 0,120, 96,120, 124,114, 156,96, 178,91, 200,98, 236,122, 262,126, 340,126 },
    checkpoints = { { x = 56, y = 120 } },
    goal = { x = 306, y = 126 },
    hints = {
      { x = 0, text = "Hold the button and rub out\nits back. It grows in front." },
      { x = 105, text = "Keep pushing, up and over." },
      { x = 215, text = "Reach the tall mushroom." },
    },
  }),

  Level.build({
    name = "The burrow",
    width = 400,
    ground = { 0,116, 80,116, 110,122, 160,124, 186,132, 226,132, 244,126, 268,108, 292,104,
               316,112, 400,112 },
    roof = { 84,-20, 92,40, 104,72, 100,92, 116,107, 162,109, 176,100, 186,84, 212,80, 228,96,
             232,118, 240,116, 263,97, 294,92, 308,74, 304,46, 322,-20 },
    checkpoints = { { x = 50, y = 116 }, { x = 204, y = 132 } },
    goal = { x = 368, y = 112 },
    hints = {
      { x = 0, text = "It grows to fit any crack.\nSqueeze it through." },
      { x = 190, text = "The other button is a small\neraser, for fine work." },
      { x = 300, text = "" },
    },
  }),

  Level.build({
    name = "The gap",
    width = 380,
    ground = { 0,112, 106,112, 108,154, 126,154, 128,112, 232,112, 234,154, 262,154, 264,115,
               380,115 },
    lava = { { left = 102, right = 132, top = 130 }, { left = 228, right = 268, top = 130 } },
    checkpoints = { { x = 50, y = 112 }, { x = 178, y = 112 } },
    goal = { x = 344, y = 115 },
    hints = {
      { x = 0, text = "Lava burns. One cell on the\nfar side is enough." },
      { x = 160, text = "Trim its top to grow it long,\nthen bridge the gap." },
      { x = 280, text = "" },
    },
  }),

  Level.build({
    name = "The switch",
    width = 320,
    ground = { 0,116, 84,116, 92,120, 320,120 },
    roof = { 146,-20, 152,40, 162,66, 160,92, 192,92, 190,62, 204,34, 208,-20 },
    gate = { x = 170, top = 92, height = 28, switchX = 104, switchY = 120 },
    checkpoints = { { x = 46, y = 116 }, { x = 214, y = 120 } },
    goal = { x = 284, y = 120 },
    hints = {
      { x = 0, text = "Weight on the switch\nlifts the door." },
      { x = 100, text = "Cut it with the small eraser.\nLeave a piece on the switch." },
      { x = 190, text = "Pieces left behind wither,\nand their cells come back." },
    },
  }),

  Level.build({
    name = "The see-saw",
    width = 380,
    ground = { 0,112, 92,112, 96,119, 114,119, 118,156, 214,156, 218,119, 236,119, 240,116,
               380,116 },
    roof = { 212,-20, 220,30, 234,56, 236,88, 262,94, 280,78, 278,40, 296,-20 },
    lava = { { left = 110, right = 222, top = 134 } },
    seeSaw = { x = 170, y = 100, left = 70, right = 58, angle = -12 },
    checkpoints = { { x = 50, y = 112 }, { x = 290, y = 116 } },
    goal = { x = 346, y = 116 },
    hints = {
      { x = 0, text = "Cells have weight.\nClimb the plank." },
      { x = 150, text = "Go past the pin to tip it." },
      { x = 240, text = "" },
    },
  }),
}

-- The five levels. Each teaches one thing.

local Level = require("level")

-- stylua: ignore
return {
  Level.build({
    name = "The hill",
    width = 430,
    ground = { 0,120, 96,120, 124,115, 156,99, 178,93, 200,95, 228,106, 262,106, 296,100,
               300,124, 320,134, 350,136, 430,136 },
    checkpoints = { { x = 56, y = 120 }, { x = 240, y = 106 } },
    goal = { x = 394, y = 136 },
    hints = {
      { x = 0, text = "Hold the button and rub out\nits back. It grows in front." },
      { x = 105, text = "Keep pushing, up and over." },
      { x = 175, text = "Short strokes work best.\nGive it time to grow." },
      { x = 255, text = "It tips, rolls and falls,\nand no fall can hurt it." },
      { x = 325, text = "Reach the tall mushroom." },
    },
  }),

  Level.build({
    name = "The burrow",
    width = 540,
    ground = { 0,116, 80,116, 110,122, 160,124, 186,132, 226,132, 244,126, 268,108, 292,104,
               316,122, 346,128, 372,128, 392,104, 402,84, 420,78, 446,80, 470,98, 540,98 },
    roof = { 84,-20, 92,40, 104,72, 100,92, 116,107, 162,109, 176,100, 186,84, 212,80, 228,96,
             232,118, 240,116, 263,97, 294,92, 312,84, 336,80, 354,96, 360,116,
             368,114, 381,98, 392,74, 418,65, 444,66, 456,50, 450,24, 464,-20 },
    checkpoints = { { x = 50, y = 116 }, { x = 204, y = 132 }, { x = 334, y = 126 } },
    goal = { x = 508, y = 98 },
    hints = {
      { x = 0, text = "It grows to fit any crack.\nSqueeze it through." },
      { x = 190, text = "The other button is a small\neraser, for fine work." },
      { x = 310, text = "Wedged in, it can climb.\nErase it from below." },
      { x = 430, text = "" },
    },
  }),

  Level.build({
    name = "The gap",
    width = 540,
    ground = { 0,110, 108,110, 109,154, 120,154, 121,112, 232,112, 233,154, 257,154, 258,116,
               368,114, 369,156, 389,156, 390,116, 408,116, 409,156, 429,156, 430,118, 540,118 },
    lava = { { left = 102, right = 126, top = 130 }, { left = 228, right = 264, top = 130 },
             { left = 364, right = 436, top = 132 } },
    checkpoints = { { x = 50, y = 110 }, { x = 178, y = 112 }, { x = 314, y = 115 } },
    goal = { x = 504, y = 118 },
    hints = {
      { x = 0, text = "Lava burns.\nPush it over the crack." },
      { x = 160, text = "Trim its top to grow it long,\nthen bridge the gap." },
      { x = 300, text = "Mind where its weight is." },
      { x = 440, text = "" },
    },
  }),

  Level.build({
    name = "The switch",
    width = 320,
    ground = { 0,116, 66,116, 78,120, 320,120 },
    roof = { 146,-20, 152,40, 162,66, 160,92, 192,92, 190,62, 204,34, 208,-20 },
    gate = { x = 170, top = 92, height = 28, switchX = 90, switchY = 120 },
    checkpoints = { { x = 46, y = 116 }, { x = 214, y = 120 } },
    goal = { x = 284, y = 120 },
    hints = {
      { x = 0, text = "Weight on the switch\nlifts the door." },
      { x = 92, text = "Cut off its tail with the small\neraser, and leave it here." },
      { x = 190, text = "Pieces left behind wither,\nand their cells come back." },
    },
  }),

  Level.build({
    name = "The see-saw",
    width = 380,
    ground = { 0,112, 92,112, 96,119, 114,119, 118,156, 214,156, 218,119, 236,119, 240,116,
               380,116 },
    roof = { 212,-20, 220,30, 230,56, 231,92, 262,94, 280,78, 278,40, 296,-20 },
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

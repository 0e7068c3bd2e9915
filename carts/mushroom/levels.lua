-- The levels. Each has one new idea, and words only for what it could not show.

local Beetle = require("props.beetle")
local Bridge = require("props.bridge")
local Cart = require("props.cart")
local Dune = require("props.dune")
local Gate = require("props.gate")
local Level = require("level")
local SeeSaw = require("props.seesaw")
local Springs = require("props.springs")
local Well = require("props.well")
local Wheel = require("props.wheel")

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
      { x = 0, text = "Press, and rub out its left\nside. It grows on the right." },
      { x = 105, text = "" },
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
      { x = 190, text = "Right-click or hold {b} for a\nsmall eraser, for fine work." },
      { x = 280, text = "" },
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
      { x = 160, text = "Trim its top to grow it long." },
      { x = 260, text = "" },
    },
  }),

  Level.build({
    name = "The switch",
    width = 300,
    ground = { 0,102, 57,102, 58,120, 300,120 },
    roof = { 116,-20, 122,40, 132,66, 130,92, 162,92, 160,62, 174,34, 178,-20 },
    prop = { kind = Gate, door = { x = 140, top = 92, height = 28 }, switch = { x = 30, y = 102 } },
    checkpoints = { { x = 100, y = 120 }, { x = 184, y = 120 } },
    goal = { x = 260, y = 120 },
    hints = {
      { x = 0, text = "The small eraser cuts it in two." },
      { x = 84, text = "" },
    },
  }),

  Level.build({
    name = "The see-saw",
    width = 380,
    ground = { 0,112, 92,112, 96,119, 114,119, 118,156, 214,156, 218,119, 240,119, 244,116,
               380,116 },
    roof = { 212,-20, 220,30, 230,56, 230,92, 262,94, 280,78, 278,40, 296,-20 },
    lava = { { left = 110, right = 222, top = 134 } },
    prop = { kind = SeeSaw, plank = { x = 170, y = 100, left = 70, right = 58, angle = -12 },
             door = { x = 232, top = 90, height = 30 } },
    checkpoints = { { x = 50, y = 112 }, { x = 290, y = 116 } },
    goal = { x = 346, y = 116 },
  }),

  Level.build({
    name = "The bridge",
    width = 480,
    ground = { 0,98, 96,98, 97,156, 197,156, 198,98, 292,98, 293,105, 304,105, 305,156, 364,156,
               365,108, 370,108, 371,98, 480,98 },
    roof = { 382,-20, 384,28, 392,48, 424,52, 436,30, 440,-20 },
    lava = { { left = 92, right = 202, top = 140 }, { left = 300, right = 370, top = 134 } },
    prop = { kind = Bridge, span = { left = 96, right = 198, y = 98, sag = 7 },
             drawbridge = { plank = { x = 364, y = 101, left = 66, right = 2, angle = 62 },
                            hook = { x = 392, y = 36 } } },
    checkpoints = { { x = 50, y = 98 }, { x = 244, y = 98 } },
    goal = { x = 450, y = 98 },
  }),

  Level.build({
    name = "The well",
    width = 480,
    ground = { 0,100, 80,100, 100,140, 180,140, 196,106, 214,98, 270,98, 276,122, 218,124, 218,144,
               374,144, 338,98, 342,94, 480,94 },
    roof = { 120,-20, 126,50, 134,92, 152,94, 160,56, 176,30, 250,22, 290,36, 330,36, 350,20,
             360,-20 },
    prop = { kind = Well, pond = { left = 70, right = 220, top = 104 },
             switch = { x = 222, y = 144 }, spout = { x = 322, y = 44 },
             brim = { x = 280, y = 99 } },
    checkpoints = { { x = 44, y = 100 }, { x = 238, y = 98 } },
    goal = { x = 436, y = 94 },
  }),

  Level.build({
    name = "The spring",
    width = 540,
    ground = { 0,132, 93,132, 93,154, 139,154, 139,132, 148,132, 149,158, 203,158, 204,132,
               317,132, 317,154, 363,154, 363,132, 372,132, 373,158, 401,158, 402,104, 540,104 },
    lava = { { left = 146, right = 208, top = 144 }, { left = 370, right = 406, top = 144 } },
    prop = { kind = Springs, pads = { { x = 116, y = 132 }, { x = 340, y = 132 } } },
    checkpoints = { { x = 46, y = 132 }, { x = 270, y = 132 } },
    goal = { x = 506, y = 104 },
  }),

  Level.build({
    name = "The cart",
    width = 520,
    ground = { 0,118, 90,118, 91,142, 150,142, 180,146, 210,142, 310,142, 335,147, 360,142,
               410,142, 411,118, 520,118 },
    roof = { 250,-20, 256,30, 262,64, 296,64, 300,34, 310,-20 },
    lava = { { left = 86, right = 414, top = 138 } },
    prop = { kind = Cart, x = 93, y = 117, barricade = { x = 270, top = 64, height = 78 } },
    checkpoints = { { x = 46, y = 118 } },
    goal = { x = 478, y = 118 },
  }),

  Level.build({
    name = "The dune",
    width = 440,
    ground = { 0,112, 267,112, 267,152, 311,152, 311,112, 440,112 },
    roof = { 126,-20, 130,60, 140,86, 170,86, 184,50, 230,36, 262,54, 272,74, 306,74, 318,50,
             326,-20 },
    prop = { kind = Dune, boulder = { x = 289, y = 94, radius = 18 },
             lesson = { x = 114, y = 102 }, sand = {
      { 88,112, 132,68, 180,68, 224,112 }, { 260,112, 320,112, 320,156, 260,156 },
    } },
    checkpoints = { { x = 44, y = 112 }, { x = 240, y = 112 } },
    goal = { x = 396, y = 112 },
  }),

  Level.build({
    name = "The wheel",
    width = 360,
    ground = { 0,112, 360,112 },
    roof = { 196,-20, 204,40, 214,62, 212,84, 244,84, 242,58, 254,30, 260,-20 },
    prop = { kind = Wheel, x = 150, y = 128, radius = 32,
             door = { x = 222, top = 84, height = 28 } },
    checkpoints = { { x = 50, y = 112 } },
    goal = { x = 316, y = 112 },
  }),

  Level.build({
    name = "The beetle",
    width = 440,
    ground = { 0,106, 130,106, 131,140, 262,140, 300,118, 440,118 },
    roof = { 304,-20, 310,50, 318,70, 316,90, 346,90, 346,60, 356,30, 362,-20 },
    prop = { kind = Beetle, left = 136, right = 256, floor = 140,
             door = { x = 326, top = 90, height = 28 } },
    checkpoints = { { x = 70, y = 106 } },
    goal = { x = 400, y = 118 },
  }),
}

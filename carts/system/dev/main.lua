-- title: dusk8 dev
-- The overlay of `dusk8 dev`: all that is in the window around the game.

local keys = require("keys")
local layout = require("layout")
local logs = require("logs")
local meters = require("meters")
local problem = require("problem")
local timeline = require("timeline")
local tree = require("tree")
local ui = require("ui")

local NEWS_TICKS, NEWS_TICKS_PER_LETTER, NEWS_LINES = 60, 4, 3
local STATUS_COLORS = {
  playing = ui.GREEN,
  paused = ui.AMBER,
  rewinding = ui.AMBER,
  replaying = ui.BLUE,
  stopped = ui.RED,
}

local view = Grid.new(layout.WIDTH, layout.HEIGHT)
local newsCount, newsTicks = 0, 0

function update()
  ui.begin(dev.pointer())
  keys.update()
  timeline.update()
  meters.update()
  tree.update()
  logs.update()
  local news, count = dev.news()
  if count ~= newsCount then
    newsCount, newsTicks = count, NEWS_TICKS + NEWS_TICKS_PER_LETTER * #news
  end
  newsTicks = newsTicks - 1
end

---@param remark string
local function drawHeading(remark)
  local status, title = dev.status()
  local text = status:upper()
  if status == "replaying" then
    local frame, last = dev.timeline()
    text = ("%s %d%%"):format(text, 100 * frame // math.max(last, 1))
  end
  local width = textWidth(text) + 2 * ui.PADDING
  local left = layout.SIDE_LEFT + layout.SIDE_WIDTH - width
  ui.fill({ x = left, y = layout.MARGIN, width = width, height = 9 }, STATUS_COLORS[status])
  print(left + ui.PADDING, layout.MARGIN + 2, text, ui.BLACK)
  left = left - textWidth(remark) - ui.PADDING
  print(left, layout.MARGIN + 2, remark, ui.GREY)
  title = ui.fit(title, left - layout.SIDE_LEFT - ui.PADDING)
  print(layout.SIDE_LEFT, layout.MARGIN + 2, title, ui.BRIGHT)
end

---@param text string
local function drawNews(text)
  local lines = ui.wrap(text, layout.GAME_SIDE - 4 * ui.PADDING, NEWS_LINES)
  text = table.concat(lines, "\n")
  local x, height = layout.MARGIN + ui.PADDING, 7 * #lines + 4
  ui.fill({ x = x, y = x, width = textWidth(text) + 2 * ui.PADDING, height = height }, ui.BLACK)
  print(x + ui.PADDING, x + 3, text, ui.AMBER)
end

local function drawGame()
  local corner, side = layout.MARGIN - 1, layout.GAME_SIDE + 2
  rectStroke(corner, corner, side, side, ui.SHADE)
  dev.drawGame(view)
  local remark = ""
  if keys.showsPhysics then
    clip(layout.MARGIN, layout.MARGIN, layout.GAME_SIDE, layout.GAME_SIDE)
    local bodies, contacts = dev.drawPhysics(ui.GREEN, ui.BLUE, ui.RED, ui.AMBER)
    remark = ("bodies %d   contacts %d"):format(bodies, contacts)
    clip()
  end
  drawHeading(remark)
  local news, _, notice = dev.news()
  if notice or newsTicks > 0 then
    drawNews(notice or news)
  end
end

function draw()
  drawTo(view)
  clear(ui.BLACK)
  drawGame()
  meters.draw()
  tree.draw()
  logs.draw()
  problem.draw()
  timeline.draw()
  keys.draw()
  dev.show(view)
end

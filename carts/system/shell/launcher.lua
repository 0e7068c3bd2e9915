-- Rows of carts to leaf through: the built-in ones, the current folder's, recent ones, and those
-- to make a game from.

local backdrop = require("backdrop")
local hints = require("hints")
local navigation = require("navigation")
local pause = require("pause")
local ui = require("ui")

local launcher = {}

local ROWS = { "built in", "here", "recent", "make" }
local RECENT, MAKE = 3, 4
local TABS_Y, TAB_PADDING = 21, 4
local CARD_MIDDLE_Y, CARD_SIZE, SIDE_CARD_SIZE, CARD_PITCH = 65, 64, 40, 58
local TITLE_Y, TEXT_WIDTH = 102, 120
local GLIDE = 0.3
local CARTRIDGE_SPRITE = 16

-- These outlast the view, so that the launcher comes back as the player left it.
local row = 1
local selected = { 1, 1, 1, 1 }
---Which cart is in the middle; it has a fraction while the cards glide.
local scroll = 1

---@return { row: integer, left: integer, width: integer }[] tabs for the rows that have carts
local function listTabs()
  local tabs, total = {}, 0
  for number, name in ipairs(ROWS) do
    if system.cartCount(number) > 0 then
      local width = textWidth(name) + 2 * TAB_PADDING
      tabs[#tabs + 1] = { row = number, left = total, width = width }
      total = total + width
    end
  end
  for _, tab in ipairs(tabs) do
    tab.left = tab.left + ui.MIDDLE - total // 2
  end
  return tabs
end

---@param number integer
local function showRow(number)
  row = number
  selected[row] = math.max(1, math.min(selected[row], system.cartCount(row)))
  scroll = selected[row]
end

---@param step integer
local function changeRow(step)
  local number = row
  repeat
    number = ui.cycle(number, step, #ROWS)
  until system.cartCount(number) > 0 or number == row
  showRow(number)
end

---@param input Input
---@return integer step along the row
---@return boolean play
local function click(input)
  if input.mouseY < CARD_MIDDLE_Y - CARD_SIZE // 2 then
    for _, tab in ipairs(listTabs()) do
      if input.mouseX >= tab.left and input.mouseX < tab.left + tab.width then
        showRow(tab.row)
      end
    end
    return 0, false
  end
  local offset = input.mouseX - ui.MIDDLE
  if math.abs(offset) <= CARD_SIZE // 2 then
    return 0, true
  end
  return offset < 0 and -1 or 1, false
end

---@param input Input
local function browse(input)
  local oldRow, oldCart = row, selected[row]
  local dx, dy = navigation.move()
  local play = navigation.confirmed(input)
  dx = dx + input.wheel
  if navigation.clicked() then
    dx, play = click(input)
  elseif dy ~= 0 then
    changeRow(dy)
  end
  selected[row] = math.max(1, math.min(selected[row] + dx, system.cartCount(row)))
  if play and system.cartCount(row) > 0 then
    playPhrase(navigation.CHOOSE_SOUND)
    system.open(row, selected[row])
  elseif row ~= oldRow or selected[row] ~= oldCart then
    playPhrase(navigation.MOVE_SOUND)
  end
  local distance = selected[row] - scroll
  scroll = math.abs(distance) < 0.01 and selected[row] or scroll + distance * GLIDE
end

---@param index integer
local function drawCard(index)
  if index < 1 or index > system.cartCount(row) then
    return
  end
  local away = math.min(math.abs(index - scroll), 1)
  local half = math.floor((CARD_SIZE - (CARD_SIZE - SIDE_CARD_SIZE) * away) / 2 + 0.5)
  local x = math.floor(ui.MIDDLE + (index - scroll) * CARD_PITCH + 0.5) - half
  local y, size, darken = CARD_MIDDLE_Y - half, half * 2, math.floor(away + 0.5)
  ui.pill(x - 2, y - 2, size + 4, size + 4, ui.NIGHT)
  rectStroke(x - 1, y - 1, size + 2, size + 2, darken * ui.EDGE)
  if not system.drawPreview(row, index, x, y, size, darken) then
    rectFill(x, y, size, size, ui.PANEL)
    sprite(x + half - 8, y + half - 8, CARTRIDGE_SPRITE, -darken, false, false, 2)
  end
end

local function drawTabs()
  for _, tab in ipairs(listTabs()) do
    if tab.row == row then
      ui.pill(tab.left, TABS_Y - 2, tab.width, 9, ui.EDGE)
    end
    local color = tab.row == row and ui.BRIGHT or ui.DIM
    print(tab.left + (tab.width - textWidth(ROWS[tab.row])) // 2, TABS_Y, ROWS[tab.row], color)
  end
end

local function drawCaption()
  local title, author = system.cart(row, selected[row])
  local place = selected[row] .. "/" .. system.cartCount(row)
  local line = author and place .. "  by " .. author or place
  if row == MAKE then
    title = selected[row] == 1 and "a new game" or "remix " .. title
    line = place .. "  in a new folder here"
  elseif author and textWidth(line) > TEXT_WIDTH then
    line = author
  end
  ui.printCentered(ui.MIDDLE, TITLE_Y, ui.fit(title, TEXT_WIDTH), ui.BRIGHT)
  ui.printCentered(ui.MIDDLE, TITLE_Y + ui.LINE + 1, ui.fit(line, TEXT_WIDTH), ui.DIM)
end

local function drawBehindOptions()
  backdrop.draw()
  backdrop.drawLogo(2)
end

local function draw()
  backdrop.draw()
  backdrop.drawLogo(2)
  drawTabs()
  if system.cartCount(row) > 0 then
    -- The chosen cart comes first, so that its preview is made first.
    drawCard(selected[row])
    local middle = math.floor(scroll + 0.5)
    for _, offset in ipairs({ 1, -1, 0 }) do
      drawCard(middle + offset)
    end
    drawCaption()
  else
    ui.printCentered(ui.MIDDLE, CARD_MIDDLE_Y, "drop a cart on this window", ui.BRIGHT)
  end
  hints.footer("a", row == MAKE and "edit" or "play", "menu", "options")
end

---@return View
function launcher.new()
  selected[RECENT] = 1 -- the cart that was just played has moved to the front
  showRow(row)
  if system.cartCount(row) == 0 then
    changeRow(1)
  end
  ---@type View
  local view
  view = {
    update = function(input)
      local clickedFooter = navigation.clicked() and input.mouseY >= hints.FOOTER_TOP
      if navigation.cancelled(input) or clickedFooter then
        return pause.inLauncher(view, drawBehindOptions)
      end
      return browse(input)
    end,
    draw = draw,
  }
  return view
end

return launcher

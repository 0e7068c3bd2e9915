-- The painting surface of the sprite and map editors: its tools, cursor and selection.

local Selection = require("paint.selection")
local assets = require("assets")
local commands = require("kit.commands")
local events = require("kit.events")
local notices = require("kit.notices")
local shapes = require("paint.shapes")
local theme = require("kit.theme")
local tools = require("paint.tools")
local ui = require("ui")

---What is being painted in this frame.
---@class Subject
---@field cells Cells
---@field identity string changes when the cells are others, or were changed from elsewhere
---@field lock? string why they cannot be changed
---@field ink fun(erases: boolean): Ink
---@field pick fun(box: Box)
---@field toText fun(cells: Cells?): string of a selection, or else of what the editor would copy
---@field fromText fun(text: string): Cells? nil if there is nothing more to paste
---@field turnValue? fun(value: integer, turn: Transform): integer
---@field turnInk? fun(turn: Transform) without it, all the cells turn when none is selected

---A press of a mouse button or of Space, until it is released.
---@class Drag
---@field tool string or "move"
---@field button? integer
---@field startX integer
---@field startY integer
---@field x integer
---@field y integer
---@field stroke? Stroke
---@field waits? boolean Space was only tapped, and a second tap ends it

---@class Canvas
---@field viewport Viewport
---@field tool string
---@field lastTool string which the picker goes back to
---@field isSolid boolean
---@field x integer the cursor
---@field y integer
---@field subject Subject
---@field hasChanged boolean in this frame
---@field selection? Selection
---@field drag? Drag
local Canvas = {}
Canvas.__index = Canvas

local TOOLS = {
  { "pencil", "P", "Pencil", "Click or Space paints. Right-click or Q picks." },
  { "eraser", "E", "Eraser", "Click or Space erases." },
  { "fill", "F", "Fill", "Click or Space fills." },
  { "line", "L", "Line", "Drag, or tap Space at each end." },
  { "rectangle", "R", "Rectangle", "Drag, or tap Space at two corners." },
  { "ellipse", "O", "Ellipse", "Drag, or tap Space at two corners." },
  { "picker", "I", "Picker", "Click or Space picks. So does a right-click with any tool." },
  { "select", "S", "Select and move", "Drag, or tap Space at two corners." },
}
local SELECTED_HINT = "Drag it or Shift+arrows; Ctrl+drag copies. Delete clears. Esc lets go."
local TURNS = {
  { "flipH", "H", "Flip left to right" },
  { "flipV", "V", "Flip top to bottom" },
  { "turn", "T", "Turn a quarter" },
}
local IS_FREEHAND = { pencil = true, eraser = true, fill = true, picker = true }
local LONG_STEP, ANT_TICKS = 8, 8

---@param viewport Viewport
---@return Canvas
function Canvas.new(viewport)
  local canvas = { viewport = viewport, tool = "pencil", lastTool = "pencil", isSolid = false }
  canvas.x, canvas.y, canvas.subject = 0, 0, { identity = "" }
  return setmetatable(canvas, Canvas)
end

---Comes first in each frame.
---@param subject Subject
function Canvas:begin(subject)
  if subject.identity ~= self.subject.identity then
    self:letGo()
  end
  self.subject, self.hasChanged = subject, false
  self.x, self.y =
    clamp(self.x, 0, subject.cells.width - 1), clamp(self.y, 0, subject.cells.height - 1)
end

function Canvas:letGo()
  self.selection, self.drag = nil, nil
end

---@param tool string
function Canvas:choose(tool)
  self.lastTool = (tool == "picker" and self.tool ~= "picker") and self.tool or self.lastTool
  self.tool, self.drag = tool, nil
  self.selection = tool == "select" and self.selection or nil
end

---Says why not, if the cells cannot be changed.
---@return boolean
function Canvas:mayChange()
  local lock = self.subject.lock
  if lock then
    notices.say(lock)
  end
  self.hasChanged = self.hasChanged or not lock
  return not lock
end

---@param bar Toolbar
function Canvas:drawTools(bar)
  for _, entry in ipairs(TOOLS) do
    local tool = entry[1]
    if bar:button({ name = entry[3], key = entry[2], icon = tool, isOn = self.tool == tool }) then
      self:choose(tool)
    end
  end

  bar:group()
  local solid = { name = "Solid rectangles and ellipses", key = "X", icon = "solid" }
  self.isSolid = bar:toggle(solid, self.isSolid)
end

---@param bar Toolbar
function Canvas:drawTurns(bar)
  local subject, cells = self.subject, self.subject.cells
  bar:group(48)
  for _, entry in ipairs(TURNS) do
    local turn, isWhole = entry[1], not self.selection and not subject.turnInk
    local isOff = isWhole and turn == "turn" and cells.width ~= cells.height
    if bar:button({ name = entry[3], key = entry[2], icon = turn, isOff = isOff }) then
      if not self.selection and subject.turnInk then
        subject.turnInk(turn)
      elseif self:mayChange() then
        local selection = self.selection or Selection.new(ui.box(0, 0, cells.width, cells.height))
        selection:turn(cells, turn, subject.turnValue)
      end
    end
  end
end

---@param bar Toolbar
function Canvas:drawZoom(bar)
  local viewport = self.viewport
  local cursor = viewport:place(ui.box(self.x, self.y, 1, 1))
  bar:group(48)
  if bar:button({ name = "Zoom out, as the wheel does", key = "-", icon = "minus" }) then
    viewport:zoomBy(-1, cursor.x, cursor.y)
  end
  if
    bar:button({ name = "Zoom in. Shift+drag or the middle button pans", key = "+", icon = "plus" })
  then
    viewport:zoomBy(1, cursor.x, cursor.y)
  end
  viewport.fits = bar:button({ name = "Show all of it", key = "Home", icon = "fit" })
    or viewport.fits
end

---@param text string
function Canvas:paste(text)
  local cells, pasted = self.subject.cells, self:mayChange() and self.subject.fromText(text)
  if pasted then
    local x = math.max(math.min(self.x, cells.width - pasted.width), 0)
    local y = math.max(math.min(self.y, cells.height - pasted.height), 0)
    self:choose("select")
    self.selection = Selection.paste(cells, pasted, x, y)
  end
end

function Canvas:followClipboard()
  local cells, selection = self.subject.cells, self.selection
  local isCut = commands.offer("Cut", "Ctrl+X")
  if commands.offer("Copy", "Ctrl+C") or isCut then
    dev.copy(self.subject.toText(selection and selection:content(cells)))
    notices.say(selection and "Copied the selection" or "Copied", ui.GREEN)
  end

  local isCleared = commands.offer("Clear", "Delete", "Backspace") or isCut
  if isCleared and (selection or not self.subject.turnInk) and self:mayChange() then
    selection = selection or Selection.new(ui.box(0, 0, cells.width, cells.height))
    selection:delete(cells)
    self:letGo()
  end

  commands.describe("Paste", "Ctrl+V")
  if events.now.pasted then
    self:paste(events.now.pasted)
  end
  if commands.offer("Select all", "Ctrl+A") then
    self:choose("select")
    self.selection = Selection.new(ui.box(0, 0, cells.width, cells.height))
  end
end

---@param dx integer
---@param dy integer
function Canvas:moveCursor(dx, dy)
  local cells = self.subject.cells
  self.x, self.y = clamp(self.x + dx, 0, cells.width - 1), clamp(self.y + dy, 0, cells.height - 1)
  self.viewport:reveal(self.x, self.y)
end

function Canvas:followArrows()
  local cells, isMap = self.subject.cells, self.subject.turnInk ~= nil
  commands.describe("Move the cursor", "Arrows")
  commands.describe("Use the tool", "Space")
  commands.describe(
    "Move the selection, or " .. (isMap and "leap" or "shift it all"),
    "Shift+Arrows"
  )
  local dx, dy = events.takeArrow()
  if dx then
    self:moveCursor(dx, dy)
  end

  dx, dy = events.takeArrow("Shift+")
  if dx and not self.selection and isMap then
    self:moveCursor(dx * LONG_STEP, dy * LONG_STEP)
  elseif dx and not self.drag and self:mayChange() then
    if self.selection then
      self.selection:move(cells, dx, dy)
    else
      local old = cells:clone()
      for _, wrap in ipairs({ -1, 0, 1 }) do
        cells:paste(old, dx + wrap * dx * cells.width, dy + wrap * dy * cells.height)
      end
    end
  end
end

---@param tool string
---@param button? integer
function Canvas:startDrag(tool, button)
  local cells, x, y = self.subject.cells, self.x, self.y
  local drag = { tool = tool, button = button, startX = x, startY = y, x = x, y = y }

  if tool == "select" and self.selection and self.selection:contains(x, y) then
    if not self:mayChange() then
      return
    end
    drag.tool = "move"
    self.selection:lift(cells, events.ctrl)
  elseif tool == "select" then
    self.selection = nil
  elseif tool ~= "picker" then
    if not self:mayChange() then
      return
    end
    drag.stroke = {
      tool = tool,
      ink = self.subject.ink(tool == "eraser"),
      isSolid = self.isSolid,
      before = cells:clone(),
      startX = x,
      startY = y,
      x = x,
      y = y,
    }
    tools.extend(drag.stroke, cells, x, y)
  end
  self.drag = drag
end

---@param drag Drag
---@param x integer
---@param y integer
function Canvas:continueDrag(drag, x, y)
  local cells = self.subject.cells
  if drag.tool == "move" then
    self.selection:move(cells, x - drag.x, y - drag.y)
    self.hasChanged = true
  elseif drag.stroke and drag.tool ~= "fill" then
    tools.extend(drag.stroke, cells, x, y)
    self.hasChanged = true
  elseif not drag.stroke then
    x, y = self.x, self.y
  end
  drag.x, drag.y = x, y
end

---@param drag Drag
function Canvas:finishDrag(drag)
  local box = shapes.boxOf(drag.startX, drag.startY, drag.x, drag.y)
  self.drag = nil
  if drag.tool == "select" and (box.width * box.height > 1 or not drag.button) then
    self.selection = Selection.new(box)
  elseif drag.tool == "picker" then
    self.subject.pick(box)
    self.tool = self.tool == "picker" and self.lastTool or self.tool
  end
end

---@param drag Drag
---@param isTapped boolean
---@return boolean
local function isOver(drag, isTapped)
  if drag.button then
    return events.buttons & drag.button == 0
  elseif drag.waits or events.held.Space then
    return isTapped or drag.waits and events.now.pressed ~= nil or false
  end
  drag.waits = not IS_FREEHAND[drag.tool] and drag.x == drag.startX and drag.y == drag.startY
  return not drag.waits
end

function Canvas:followDrags()
  local cells, drag, pointer = self.subject.cells, self.drag, ui.pointer
  local x, y = self.viewport:cellAt(pointer.x, pointer.y)
  local isPointed = ui.isOver(self.viewport.box)
    and x >= 0
    and x < cells.width
    and y >= 0
    and y < cells.height
  if drag and drag.button or isPointed and (pointer.moved or events.now.pressed) then
    self.x, self.y = clamp(x, 0, cells.width - 1), clamp(y, 0, cells.height - 1)
  end
  if not (drag and drag.button) then
    x, y = self.x, self.y
  end

  local isTapped = not events.now.isRepeat and events.take("Space")
  local button = events.now.pressed
  if drag then
    if x ~= drag.x or y ~= drag.y then
      self:continueDrag(drag, x, y)
    end
    if isOver(drag, isTapped) then
      self:finishDrag(drag)
    end
  elseif isTapped then
    self:startDrag(self.tool)
  elseif isPointed and (button == events.LEFT or button == events.RIGHT) then
    self:startDrag((button == events.RIGHT or events.alt) and "picker" or self.tool, button)
  elseif button == events.LEFT and ui.isOver(self.viewport.box) then
    self.selection = nil
  end
end

---Follows the keys and the mouse.
---@param box Box
---@return boolean hasChanged whether the cells have, since `begin`
function Canvas:update(box)
  local cells = self.subject.cells
  self.viewport:update(box, cells.width, cells.height)
  self:followArrows()
  self:followClipboard()
  if commands.offer("Pick what is under the cursor", "Q") then
    self.subject.pick(self.selection and self.selection.box or ui.box(self.x, self.y, 1, 1))
  end

  if events.take("Esc") then
    local stroke = self.drag and self.drag.stroke
    if stroke then
      cells:paste(stroke.before, 0, 0)
      self.hasChanged = true
    end
    self:letGo()
  end
  self:followDrags()

  if self.drag then
    assets.hold()
  end
  return self.hasChanged
end

---A frame that shows against any colour.
---@param box Box
---@param color integer
local function drawFrame(box, color)
  rectStroke(box.x - 1, box.y - 1, box.width + 3, box.height + 3, ui.BLACK)
  rectStroke(box.x, box.y, box.width + 1, box.height + 1, color)
end

---Draws the selection and the cursor over the cells.
function Canvas:drawMarks()
  local drag, viewport = self.drag, self.viewport
  local marked = self.selection and self.selection.box
  if drag and (drag.tool == "select" or drag.tool == "picker") then
    marked = shapes.boxOf(drag.startX, drag.startY, drag.x, drag.y)
  end
  if marked then
    local box = viewport:place(marked)
    drawFrame(box, ui.BLACK)
    dither(ui.ticks // ANT_TICKS % 2 == 0 and 0x33cc or 0xcc33)
    rectStroke(box.x, box.y, box.width + 1, box.height + 1, ui.AMBER)
    dither()
  end

  local cursor = ui.box(self.x, self.y, 1, 1)
  if self.tool == "pencil" or self.tool == "eraser" then
    cursor = tools.nibAt(self.subject.ink(self.tool == "eraser"), self.x, self.y)
  end
  drawFrame(viewport:place(cursor), theme.WHITE)
end

---@return string
function Canvas:hint()
  local text = self.subject.lock or self.selection and SELECTED_HINT
  for _, entry in ipairs(TOOLS) do
    text = text or entry[1] == self.tool and entry[3] .. ": " .. entry[4] or nil
  end

  local drag = self.drag
  local box = drag and shapes.boxOf(drag.startX, drag.startY, drag.x, drag.y)
  local size = box and (" (%d by %d)"):format(box.width, box.height) or ""
  return ("%d, %d%s    %s"):format(self.x, self.y, size, text)
end

return Canvas

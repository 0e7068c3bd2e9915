-- Screens that tell the player something and offer a few ways on.

local Menu = require("menu")
local hints = require("hints")
local navigation = require("navigation")
local ui = require("ui")

local dialogs = {}

local MARGIN, HEAD = 4, 13
local TEXT_WIDTH = ui.SIZE - 2 * MARGIN
local WARNING_SPRITE = 0
-- A player who is still tapping at the game must not dismiss its error unseen.
local DEAF_TICKS = 30

---@class Dialog
---@field heading string
---@field text string
---@field details? string Dimmer, in whatever room is left.
---@field items MenuItem[]
---@field hints string[] For `hints.footer`.
---@field cancel? string What Esc requests.

---@param dialog Dialog
---@return View
local function new(dialog)
  local menuTop = hints.FOOTER_TOP - 2 - #dialog.items * Menu.ROW
  local menu = Menu.new(dialog.items, MARGIN - 2, menuTop, TEXT_WIDTH + 4)
  local room = (menuTop - HEAD - 2 * MARGIN) // ui.LINE
  local lines = ui.wrap(dialog.text, TEXT_WIDTH, room)
  local details = #lines < room and ui.wrap(dialog.details or "", TEXT_WIDTH, room - #lines) or {}
  local listensAt = ui.ticks + DEAF_TICKS
  return {
    update = function(input)
      if ui.ticks < listensAt then
        return nil
      elseif dialog.cancel and navigation.cancelled(input) then
        system.request(dialog.cancel)
      end
      return menu:update(input)
    end,
    draw = function()
      system.drawGame(6)
      rectFill(0, 0, ui.SIZE, HEAD, ui.DIM)
      sprite(MARGIN, 2, WARNING_SPRITE)
      print(MARGIN + 11, 4, dialog.heading, ui.BRIGHT)
      print(MARGIN, HEAD + MARGIN, table.concat(lines, "\n"), ui.BRIGHT)
      print(MARGIN, HEAD + MARGIN + #lines * ui.LINE + 2, table.concat(details, "\n"), ui.SOFT)
      rectFill(0, menuTop - 2, ui.SIZE, ui.SIZE, ui.PANEL)
      menu:draw()
      hints.footer(table.unpack(dialog.hints))
    end,
  }
end

---The problem, without the long folders of absolute paths. The terminal has those.
---@return string message
---@return string trace
local function problem()
  local message, trace = system.problem()
  message = message:gsub("^/[^:\n]*/", "")
  trace = ("\n" .. trace):gsub("\n%s+", "\n"):gsub("(%s)/[^:\n]*/", "%1"):sub(2)
  return message, trace
end

---@return View
function dialogs.error()
  local message, trace = problem()
  local _, frame = system.game()
  return new({
    heading = "the cart has stopped",
    text = message,
    details = trace,
    items = Menu.withExits(Menu.withUndo({ Menu.request("restart", "restart") })),
    hints = frame > 1 and { "a", "choose", "rewind", "rewind" } or { "a", "choose" },
    cancel = system.has("launcher") and "launcher" or nil,
  })
end

---@return View
function dialogs.refusal()
  return new({
    heading = "that cannot be played",
    text = (problem()),
    items = { Menu.request("back", "resume") },
    hints = { "a", "choose" },
    cancel = "resume",
  })
end

---@return View
function dialogs.question()
  local title, owner = ui.fit(system.game(), TEXT_WIDTH), system.saveOwner()
  local question = '"%s" wants to use the save of another cart, "%s".'
  return new({
    heading = "whose save is this?",
    text = question:format(title, owner ~= "" and owner or "unknown"),
    details = "\nShare it if this is a new version of the same game. It can then change the save.",
    items = Menu.withExits({
      Menu.request("play without saving", "skipSave"),
      Menu.request("share the save", "shareSave"),
    }),
    hints = { "a", "choose" },
  })
end

return dialogs

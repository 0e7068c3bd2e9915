-- Undo, whether the edits are in their files, and leaving without losing any.

local assets = require("assets")
local events = require("kit.events")
local notices = require("kit.notices")
local popups = require("kit.popups")
local ui = require("ui")

local saving = {}

local COLORS = { saved = ui.GREEN, saving = ui.GREY, ["not saved"] = ui.RED }
local PATIENCE_TICKS = 120

---@type integer?
local closingTick
local hasAsked = false

---@return "saved"|"saving"|"not saved"|nil
local function statusOfAll()
  local _, _, hasRefusedNumber = dev.dial()
  return hasRefusedNumber and "not saved" or (assets.status())
end

---@class Undoer
---@field canUndo fun(isRedo: boolean): boolean
---@field undo fun(isRedo: boolean)

---@param bar Toolbar
---@param history Undoer
function saving.drawButtons(bar, history)
  local undo = { name = "Undo", key = "Ctrl+Z", icon = "undo" }
  local redo = { name = "Redo", key = "Ctrl+Y", otherKey = "Ctrl+Shift+Z", icon = "redo" }
  bar:group()
  for _, button in ipairs({ undo, redo }) do
    button.isOff = not history.canUndo(button == redo)
    if bar:button(button) then
      history.undo(button == redo)
    end
  end
end

---@param bar Toolbar
function saving.drawStatus(bar)
  local status = statusOfAll()
  bar:group()
  bar:label(status or "", COLORS[status])
  if events.take("Ctrl+S") then
    notices.say("Each edit is saved as you make it", ui.GREEN)
  end
end

---@return string?
function saving.problem()
  local _, problem = assets.status()
  return problem and "Not saved, but kept and tried again: " .. problem:gsub("^[^:]*/", "")
end

local function leaveUnsaved()
  if dev.rescue() or hasAsked then
    return dev.quit()
  end

  hasAsked = true
  popups.menu(
    "Your last edits cannot be written, here or anywhere else. Make some room on the disk.",
    {
      {
        label = "Keep the studio open",
        run = function()
          hasAsked = false
        end,
      },
      { label = "Quit, and lose them", run = dev.quit },
    }
  )
end

---Closing it after an error, which ends the studio, keeps any edits that are not yet written.
saving.lifeline = setmetatable({}, {
  __close = function(_, problem)
    local status = problem and statusOfAll()
    if status and status ~= "saved" then
      dev.rescue()
    end
  end,
})

---Comes last in each frame.
---@param bookmark fun(): fun()?
function saving.finishFrame(bookmark)
  closingTick = closingTick or events.now.isClosing and ui.ticks or nil
  assets.finishFrame(bookmark, events.now.isLeaving or closingTick ~= nil, events.isBehind())

  local status = statusOfAll()
  dev.owe(events.isBehind() or status == "saving" or status == "not saved")
  if not closingTick then
    return
  elseif status == "not saved" or ui.ticks > closingTick + PATIENCE_TICKS then
    closingTick = nil
    leaveUnsaved()
  elseif status ~= "saving" then
    dev.quit()
  end
end

return saving

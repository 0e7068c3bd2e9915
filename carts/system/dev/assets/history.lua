-- Undo and redo, shared by all the editors. What other programs change is a step too.

local values = require("assets.values")

---@class Change
---@field asset Asset
---@field back table<any, Patch>
---@field forward table<any, Patch>
---@field isMaking boolean the asset was not there before

---@class Step
---@field changes Change[]
---@field reveal? fun() shows where it was made

local history = {}

---@type Step[], Step[]
local done, undone = {}, {}

---Makes one step of all that has changed in these since they were last recorded.
---@param changed Asset[]
---@param reveal? fun()
function history.record(changed, reveal)
  local changes = {}
  for _, asset in ipairs(changed) do
    local back, forward = values.patches(asset.recorded, asset.value)
    if back then
      local isMaking = asset.name ~= "" and not next(asset.recorded)
      changes[#changes + 1] = { asset = asset, back = back, forward = forward, isMaking = isMaking }
      asset.recorded = values.copy(asset.value, asset.recorded)
    end
  end
  if #changes > 0 then
    done[#done + 1], undone = { changes = changes, reveal = reveal }, {}
  end
end

---@param isRedo boolean
---@return boolean
function history.has(isRedo)
  return #(isRedo and undone or done) > 0
end

---@param isRedo boolean
---@return Step
function history.travel(isRedo)
  local step = table.remove(isRedo and undone or done)
  table.insert(isRedo and done or undone, step)
  for _, change in ipairs(step.changes) do
    local asset = change.asset
    values.apply(asset.value, isRedo and change.forward or change.back)
    asset.recorded = values.copy(asset.value, asset.recorded)
  end
  return step
end

---@param steps Step[]
---@param asset Asset
---@param onlyMaking? boolean
---@return Step[]
local function without(steps, asset, onlyMaking)
  local kept = {}
  for _, step in ipairs(steps) do
    for index = #step.changes, 1, -1 do
      local change = step.changes[index]
      if change.asset == asset and (change.isMaking or not onlyMaking) then
        table.remove(step.changes, index)
      end
    end
    kept[#kept + 1] = #step.changes > 0 and step or nil
  end
  return kept
end

---For an asset that has gone, or that its old steps no longer fit.
---@param asset Asset
function history.forget(asset)
  done, undone = without(done, asset), without(undone, asset)
end

---@param asset Asset
function history.forgetMaking(asset)
  done = without(done, asset, true)
end

return history

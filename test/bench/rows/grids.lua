-- Flood fill, labelling and contours against OpenCV and contourpy, which read our cart's own input.
-- OpenCV labels into an image of numbers, where ours are kept by run and looked up by labels:get.

-- The peers' times were measured where a yardstick was this many microseconds.
local YARDSTICK = 635

-- A job, its input and size, how many times faster we mean to be, and the peer's microseconds.
local JOBS = {
  { "flood", "open", 128, 4, 34 },
  { "flood", "open", 1024, 4, 1807 },
  { "flood", "maze", 1024, 2 },
  { "label", "blobs", 128, 3, 46 },
  { "label", "blobs", 1024, 3, 4267 },
  { "label", "noise", 1024, 2, 8417 },
  { "contours", "field", 128, 3, 202 },
  { "contours", "field", 1024, 3, 24369 },
}

---@param job string
---@param input string
---@param size integer
---@param frames integer
---@return string
local function cart(job, input, size, frames)
  local command = "$TIME_CART test/bench/primitives/grids.cart --window 1 --frames %d"
    .. " --set job=%s --set input=%s --set size=%d"
  return command:format(frames, job, input, size)
end

---@param job string
---@param input string
---@param size integer
---@param microseconds? number
---@return table
local function peer(job, input, size, microseconds)
  return {
    name = job == "contours" and "contourpy" or "OpenCV",
    command = cart("print", input, size, 1)
      .. " | /usr/bin/python3 test/bench/peers/grids.py "
      .. job,
    yardsticks = microseconds and microseconds / YARDSTICK,
  }
end

local rows = {}
for i, entry in ipairs(JOBS) do
  local job, input, size, target, microseconds = table.unpack(entry)
  rows[i] = {
    name = ("%s %s %d"):format(job, input, size),
    ours = cart(job, input, size, size <= 128 and 300 or 20),
    peer = peer(job, input, size, microseconds),
    target = target,
  }
end

rows[#rows + 1] = {
  name = "worst frame of a cut 1024",
  ours = "$TIME_CART test/bench/primitives/organism.cart --frames 1800 --repeat 9 --report worst",
  peer = peer("label", "blobs", 1024, 4267),
  target = 20,
  check = function(pieces)
    return pieces:find("^%d+\n%d%d%d%d%d%d\n$") ~= nil, "the corner and the half did not detach"
  end,
}
return rows

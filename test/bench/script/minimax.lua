-- An opponent for four in a row: recursion, and small functions on a flat board.
local WIDTH, HEIGHT = 7, 6
local board, heights, frame, tried = {}, {}, 0, 0
for cell = 1, WIDTH * HEIGHT do
  board[cell] = 0
end
for column = 1, WIDTH do
  heights[column] = 0
end

local function at(column, row)
  if column < 1 or column > WIDTH or row < 1 or row > HEIGHT then
    return nil
  end
  return board[(row - 1) * WIDTH + column]
end

local function run(column, row, dx, dy, side)
  return at(column + dx, row + dy) == side and 1 + run(column + dx, row + dy, dx, dy, side) or 0
end

local function worth(column, row, side)
  local across = run(column, row, 1, 0, side) + run(column, row, -1, 0, side)
  return math.max(across, run(column, row, 0, -1, side), run(column, row, 1, -1, side)) * 10
    - math.abs(column - 1 - frame % WIDTH)
end

local function search(depth, side, alpha, beta)
  for column = 1, WIDTH do
    local row = heights[column] + 1
    heights[column], board[(row - 1) * WIDTH + column] = row, side
    local score = worth(column, row, side)
    tried = tried + 1
    if depth > 1 then
      score = score - search(depth - 1, -side, score - beta, score - alpha)
    end
    heights[column], board[(row - 1) * WIDTH + column] = row - 1, 0
    alpha = math.max(alpha, score)
    if alpha >= beta then
      break
    end
  end
  return alpha
end

return function()
  frame = frame + 1
  return search(4, 1, -1000, 1000) + tried
end

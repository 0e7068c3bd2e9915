local grids = {}

-- The grid as Grid.parse would read it, with "/" between rows and "+" for values over 9.
function grids.picture(grid)
  local rows = {}
  for y = 0, grid.height - 1 do
    local row = ""
    for x = 0, grid.width - 1 do
      local value = grid:get(x, y)
      row = row .. (value == 0 and "." or value > 9 and "+" or value)
    end
    rows[y + 1] = row
  end
  return table.concat(rows, "/")
end

function grids.of(picture)
  return Grid.parse((picture:gsub("/", "\n")))
end

function grids.random(width, height)
  local grid = Grid.new(width, height)
  grid:noise({ seed = math.random(1000), size = 1, low = -100, high = 300 })
  return grid
end

-- Checks every cell against expected(x, y).
function grids.each(grid, expected)
  for y = 0, grid.height - 1 do
    for x = 0, grid.width - 1 do
      if grid:get(x, y) ~= expected(x, y) then
        test.equal(grid:get(x, y), expected(x, y), ("cell %d, %d"):format(x, y))
      end
    end
  end
end

function grids.same(actual, expected)
  test.equal({ actual.width, actual.height }, { expected.width, expected.height })
  grids.each(actual, function(x, y)
    return expected:get(x, y)
  end)
end

grids.NOWHERE = { 0 / 0, math.huge, -math.huge, 1e300, -1e300, math.maxinteger, math.mininteger }

-- Each call is a function and its arguments, under the text that its error must have.
function grids.refuse(calls)
  for message, call in pairs(calls) do
    test.errors(function()
      call[1](table.unpack(call, 2))
    end, message)
  end
end

return grids

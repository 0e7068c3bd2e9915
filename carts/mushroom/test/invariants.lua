-- What holds after every frame of the smoke runs, the recorded solutions and the monkey.

local Organism = require("organism")
local materials = require("level.materials")

local function everyPiece(check)
  return function(game)
    for _, piece in ipairs(game.stage.organism.pieces) do
      if not check(piece, game.stage) then
        return false
      end
    end
    return true
  end
end

local function everyBud(check)
  return everyPiece(function(piece, stage)
    for _, cell in ipairs(piece.cells) do
      if cell.age == 0 and cell.parent and not check(cell, stage) then
        return false
      end
    end
    return true
  end)
end

test.invariant("there are never more cells than the total", function(game)
  return game.stage.organism:count() <= Organism.TOTAL
end)

test.invariant("only lava and the beetle take the last cell", function(game)
  local stage = game.stage
  return stage.organism:count() > 0 or #stage.level.lava > 0 or stage.prop.eat ~= nil
end)

test.invariant(
  "a piece's list of cells matches its grid",
  everyPiece(function(piece)
    for _, cell in ipairs(piece.cells) do
      if piece.grid:get(cell.x, cell.y) == 0 then
        return false
      end
    end
    return #piece.cells > 0 and #piece.cells == piece.grid:count()
  end)
)

test.invariant(
  "a piece is connected unless its search is under way",
  everyPiece(function(piece)
    return piece.fill:busy() or piece.grid:label() == 1
  end)
)

test.invariant(
  "pieces stay inside the level",
  everyPiece(function(piece, stage)
    local x, y = piece.body.centerX, piece.body.centerY
    return x > 0 and x < stage.rock.width and y > 0 and y < stage.rock.height
  end)
)

test.invariant(
  "nothing grows inside rock",
  everyBud(function(cell, stage)
    local value = stage.rock:get(cell.worldX, cell.worldY)
    return value == 0 or value == materials.WATER
  end)
)

test.invariant(
  "nothing grows under the eraser",
  everyBud(function(cell, stage)
    local dx = cell.worldX - stage.cameraX - stage.eraser.x
    local dy = cell.worldY - stage.cameraY - stage.eraser.y
    return math.sqrt(dx * dx + dy * dy) >= stage.eraser.radius - 0.001
  end)
)

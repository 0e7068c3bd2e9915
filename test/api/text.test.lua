local grids = test.load("helpers/grids.lua")

local function printed(text, scale)
  local grid = Grid.new(math.max(textWidth(text, scale), 1), 24 * (scale or 1))
  drawTo(grid)
  print(0, 3 * (scale or 1), text, 1, scale)
  drawTo()
  return grids.picture(grid)
end

local function inBothFonts(name, body)
  for _, size in ipairs { "small", "large" } do
    test.case(name .. ", in the " .. size .. " font", function()
      font(size)
      body()
    end)
  end
end

inBothFonts("every promised character has a glyph", function()
  local promised = "ЁёЄєІіЇїҐґ‘’“”„–—…€←↑→↓♥★"
  for _, range in ipairs { { 33, 126 }, { 0xa1, 0xac }, { 0xae, 0x17f }, { 0x410, 0x44f } } do
    for code = range[1], range[2] do
      promised = promised .. utf8.char(code)
    end
  end

  local block = printed("\127")
  for character in promised:gmatch(utf8.charpattern) do
    local glyph = printed(character)
    assert(glyph ~= block and glyph:find("1"), character)
  end
end)

inBothFonts("no two letters of a language look alike", function()
  for _, alphabet in ipairs {
    "aàâcçeéèêëiîïoôuùûüyÿæœAÀÂCÇEÉÈÊËIÎÏOÔUÙÛÜYŸÆŒ",
    "aäoöuüßBAÄOÖUÜåÅøØñnÑNãÃõÕőŐűŰ",
    "aącćeęlłnńoósśzźżAĄCĆEĘLŁNŃOÓSŚZŹŻ",
    "aácčdďeéěiínňoórřsštťuúůyýzžAÁCČDĎEÉĚIÍNŇOÓRŘSŠTŤUÚŮYÝZŽ",
    "cçgğıioösşuüCÇGĞIİOÖSŞUÜ",
    "абвгґдеёєжзиіїйклмнопрстуфхцчшщъыьэюя0123456789",
    "АБВГҐДЕЁЄЖЗИІЇЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ0123456789",
  } do
    local seen = {}
    for letter in alphabet:gmatch(utf8.charpattern) do
      local glyph = printed(letter)
      test.equal(seen[glyph], nil, letter)
      seen[glyph] = letter
    end
  end
end)

inBothFonts("a combining accent composes with its letter", function()
  test.equal(printed("Cafe\u{301} z\u{30c}A\u{328} и\u{306}d\u{30c}"), printed("Café žĄ йď"))
  test.equal(printed("за\u{301}мок ♥\u{fe0f}\u{a0}!"), printed("замок ♥ !"))
end)

inBothFonts("any other character is one block", function()
  test.equal(printed("中😀\xff!"), printed("\127\127\127!"))
end)

inBothFonts("a text is its letters side by side, at any scale", function()
  local text, whole = "aéBж♥.", Grid.new(120, 48)
  drawTo(whole)
  local x = 0
  for letter in text:gmatch(utf8.charpattern) do
    print(x, 6, letter, 1, 2)
    x = x + textWidth(letter, 2)
  end
  test.equal(printed(text, 2), grids.picture(whole:clone(0, 0, x, 48)))
end)

test.case("six languages", function()
  clear()
  for i, sentence in ipairs {
    "Où est le cœur âgé ?",
    "Größe: zwölf Äpfel",
    "Zażółć gęślą jaźń",
    "Žluťoučký kůň úpěl",
    "İşçi yağız şoförü",
    "Съешь ещё булок, Юля",
  } do
    font()
    print(2, i * 21 - 18, sentence, 2)
    font("large")
    print(2, i * 21 - 9, sentence, 0)
  end
  test.golden("languages")
end)

test.case("a cart's own font is cut along the rows, and outlives its grid and object", function()
  local art = "1.2.../.1.2../3.3333/3.3..3"
  font(Font.new(grids.of(art), "あ\n一e\u{301}", 2, 2))
  for _ = 1, 300 do
    Grid.new(512, 512)
  end

  local page = Grid.new(8, 4)
  drawTo(page)
  print(0, 0, "一 éあ\nあ", 5)
  test.equal(grids.picture(page), "5...555./5...5..5/5......./.5......")
  test.equal({ textWidth("あ一"), textWidth("ab") }, { 4, 8 })
  font()
  test.equal(textWidth("あ一 "), 11)
end)

test.case("a tall font keeps all its rows", function()
  local art = grids.random(20, 30)
  font(Font.new(art, "#", 20, 30))
  local page = Grid.new(20, 30)
  drawTo(page)
  print(0, 0, "#", 1)
  grids.each(page, function(x, y)
    return math.min(art:get(x, y), 1)
  end)
end)

test.case("bad fonts are refused", function()
  local art = Grid.new(16, 8)
  grids.refuse({
    ["needs 2 rows of 2 cells, but the grid has only 1"] = { Font.new, art, "abc", 8, 8 },
    ["'width' must be from 1 to 16"] = { Font.new, art, "a", 17, 8 },
    ['must be "small", "large" or a Font'] = { font, "huge" },
  })
end)

local function lasts(isPlaying, frames)
  test.step(frames)
  assert(isPlaying())
  test.step()
  assert(not isPlaying())
end

test.case("a chain and a song play once, at their own tempos", function()
  assert(not isChainPlaying() and not isSongPlaying())
  playChain(0)
  lasts(isChainPlaying, 50)
  playSong(0, false)
  lasts(isSongPlaying, 25)
end)

test.case("parts are found by name, in any letter case", function()
  playPhrase("jump")
  playChain("Verse")
  lasts(isChainPlaying, 50)
  playSong("theme")
  lasts(isSongPlaying, 25)
end)

test.case("loops go on until each is stopped", function()
  playChain(0, true)
  playSong(0, true)
  playPhrase(0)
  test.step(200)
  stopChain()
  assert(not isChainPlaying() and isSongPlaying())
  playChain(0, true)
  stopSong()
  assert(isChainPlaying() and not isSongPlaying())
end)

test.case("playing again starts again", function()
  playChain(0)
  test.step(30)
  playChain(0)
  lasts(isChainPlaying, 50)
end)

test.case("what is not defined is silent", function()
  playPhrase(63)
  playChain(63, true)
  playSong(7, true)
  test.step()
  assert(not isChainPlaying() and not isSongPlaying())
end)

test.case("bad arguments are named", function()
  for _, case in ipairs({
    { playPhrase, {}, "playPhrase: argument 'phrase' is missing" },
    { playPhrase, { "jmup" }, "no phrase is named 'jmup'; did you mean 'jump'?" },
    { playSong, { "verse" }, "no song is named 'verse'" },
    { stopPhrase, { "" }, "no phrase is named ''" },
    { playPhrase, { 0, { volume = 2 } }, "'volume' must be from 0 to 1" },
    { tunePhrase, { "jump", { pich = 2 } }, "there is no option 'pich'" },
    { playPhrase, { 64 }, "must be from 0 to 63, not 64" },
    { playPhrase, { 0 / 0 }, "must be from 0 to 63" },
    { playChain, { -1 }, "must be from 0 to 63, not -1" },
    { playSong, { 8 }, "must be from 0 to 7, not 8" },
    { playSong, { 0, 1 }, "argument 'loop' must be true or false" },
  }) do
    test.errors(function()
      case[1](table.unpack(case[2]))
    end, case[3])
  end
end)

local host = require("host")
local user = test.load("helpers/user.lua")

local function case(name, body)
  test.case(name, function()
    user.press("Ctrl+4")
    body()
  end)
end

local function steps()
  return (user.copied():match("\n(.*)\n"):gsub("| ", ""))
end

case("the keys are a piano by their places, and each note sounds", function()
  host.key("W", true, "Z")
  user.press("S Return Delete Q - Z")
  test.equal(host.notes, { "C4", "C#4", "C5", "C3" })
  test.equal(user.file("sound.txt"), "phrase 0 bpm=120 synth=pulse\nC4 C#4 - . | C5 C3\n")
end)

case("effects and volume go on the note that was just typed", function()
  user.press("Z Shift+Down Shift+Down X Shift+S Return Shift+V Shift+F B Shift+C Down Return Up")
  test.equal(steps(), "C4:5 D4/ -~> G#4+4+7")
  user.golden("roll", 138, 100)
  user.golden("lanes", 138, 192)
end)

case("the mouse places, holds and erases notes", function()
  user.drag({ 180, 150, 220, 150 })
  user.drag({ 270, 150, 270, 140 })
  user.drag({ 270, 250, 270, 245 })
  local pitch = steps():match("%S+")
  test.equal(steps():gsub("%u#?%d", "N"), "N - - . . N:2")

  user.drag({ 200, 120 }, 4)
  test.equal(steps():sub(1, #pitch + 4), pitch .. " . .")
end)

case("steps are transposed, inserted and deleted", function()
  user.press("Z X C Left Left Ctrl+I Ctrl+Up Ctrl+Shift+Down")
  test.equal(steps(), "C#3 . D#3 F3")
  user.press("Ctrl+Delete Ctrl+Delete")
  test.equal(steps(), "C#3 F3")
end)

case("an effect takes a spare phrase, and a second click varies it", function()
  user.press("Z Shift+J")
  local jump = user.copied()
  test.equal(jump:match("^[^\n]*"), "phrase 1 bpm=420 synth=pulse name=jump")
  test.equal(host.playing, "phrase 1 from 0")
  user.press("Shift+J")
  assert(user.copied() ~= jump and host.clipboard:find("^phrase 1 .*name=jump\n"))
end)

case("a song is built from a chain, and played from the cursor with a channel muted", function()
  user.press("Z Tab 0 Right Right N Z Escape Down 1 Tab 0 Down 0 Space E")
  test.equal(
    user.file("sound.txt"):match("phrase 1.*"),
    table.concat({
      "phrase 1 bpm=120 synth=triangle\nC4\n",
      "chain 0 bpm=120\n 0  .  1  .\n .  .  1  .\n",
      "song 0 bpm=120\n0 0\n",
    }, "\n")
  )
  test.equal(host.playing, "song 0 from 1")
  assert(host.heard:find(" 0  .  2  .\n .  .  2  .", 1, true))
  user.golden("song", 138, 20)
  user.press("Tab Tab")
  user.golden("chain", 138, 20, 0.375)

  user.press("Ctrl+2")
  test.equal({ host.playing, host.heard }, {})
end)

case("the code that plays each part is shown, by its name once it has one", function()
  user.press("Z")
  user.sees("0\nunnamed\n")
  user.sees("playPhrase(0)")
  user.press("Tab")
  user.sees("playChain(0, true)")
  user.press("Tab Shift+N")
  user.answer("theme")
  user.sees('playSong("theme", true)')
end)

case("an empty song asks for chains, and an empty chain for phrases", function()
  user.press("Tab")
  user.sees("add a phrase...")
  user.press("Tab")
  user.sees("add a chain...")
  user.sees("A song is a list of chains")
end)

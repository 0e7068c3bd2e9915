-- Names for what is in sound.txt.
return {
  -- Songs
  TITLE = 0,
  GAME = 1,

  -- Phrases
  JUMP = 40,
  LAND = 41,
  WHISTLE = 42,
  CLUNK = 43,
  TICK = 44,
  ALARM = 45,
  BLAST = 46,
  BOOM = 47,
  CRACK = 48,
  THUD = 49,
  DEATH = 50,
  NEW_STRATUM = 51,
  NEW_BEST = 52,
  START = 53,
  RESULT = 54,
}

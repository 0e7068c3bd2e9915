-- The studio's page, in Chromium.
return {
  {
    name = "studio: first frame, browser",
    ours = "node test/bench/time_studio.js start",
    unit = "ms",
    limit = 1000,
  },
  {
    name = "studio: 8Bomb edit, browser",
    ours = "node test/bench/time_studio.js edit",
    unit = "ms",
    limit = 100,
  },
}

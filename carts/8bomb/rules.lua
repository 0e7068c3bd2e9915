-- The numbers that decide how the game plays, in pixels and frames. They are read on every frame,
-- so they can be tuned while `dusk8 dev` runs.
return {
  -- Bodies
  GRAVITY = 0.06,
  GROUND_FRICTION = 0.95, -- the share of its speed that a rolling body keeps
  TOP_SPEED = 5,

  -- The player
  PLAYER_RADIUS = 4,
  GROUND_ACCELERATION = 0.08,
  AIR_ACCELERATION = 0.02,
  JUMP_SPEED = 2,

  -- The world is as wide as the screen, and its sides are joined.
  WIDTH = 128,
  HEIGHT = 128,
  SURFACE = 70,

  -- Bombs
  BOMB_RADIUS = 4.5,
  BOMB_PERCENT = 0.25, -- the chance of a new bomb on each frame, at the surface
  SCORE_PER_PERCENT = 800,
  DROP_MARGIN = 8,
  DROP_HEIGHT = 300,
  OPENING_BOMBS = 2, -- these do not wait for chance,
  LONGEST_LULL = 60, -- and nor does the next one, once this long has passed with none in sight
  FUSE = 100, -- the time to the first flash
  FUSE_SHORTENING = 0.75,

  -- Blasts
  CRATER_RADIUS = 25,
  DEADLY_SHARE = 0.75, -- of the crater's radius
  KNOCKBACK = 30,

  -- The deeper strata
  ICE_ACCELERATION = 0.03,
  SWIM_ACCELERATION = 0.05,
  LAVA_FRAMES = 36, -- how long the player can stand it
  PATIENCE = 660, -- frames without a new depth, before the ground caves in
}

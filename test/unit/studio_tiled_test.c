// The editors beside Tiled, whose files they show but never write.
#include "test/unit/studio_rig.h"

#define INPUTS "test/inputs/tiled/"

// Its second tile has a type.
static void save_in_tiled(const char *image, const char *tiles) {
  char *map =
      text_format("<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
                  "<tileset firstgid='1' tilewidth='8' tileheight='8'><image source='%s'/>"
                  "<tile id='1' type='7'/></tileset>"
                  "<layer width='2' height='1'><data encoding='csv'>%s</data></layer></map>",
                  image, tiles);
  rig_write("game/map.tmx", map);
  free(map);
}

// The tileset has 32 tiles.
static void develop_with_tileset(const char *image) {
  char *path = text_format("game/%s", image);
  rig_write("game/main.lua", CODE);
  copy_in(INPUTS "two-tilesets/sprites.png", path);
  save_in_tiled(image, "1,2");
  develop_on_disk("game");
  free(path);
}

static int first_tile(void) {
  return cells_get(&dev->newest->maps->layers->cells, 0, 0) - 1;
}

TEST(sprites_are_drawn_beside_a_tileset_and_move_no_tile) {
  develop_with_tileset("tiles.png");
  user_press("Ctrl+2 3 Space J =31 Enter Space Y =5 Enter");
  rig_tick(WRITE_TICKS);
  assert_null(rig_read("game/sprites.txt"));

  user_press("J =32 Enter Space J =1000 Enter Space");
  rig_tick(WRITE_TICKS);
  assert_contains(rig_read("game/sprites.txt"), "@32\n3.......\n");
  assert_contains(rig_read("game/sprites.txt"), "@1000\n3.......\n");
  assert_files_load_as_shown();
  assert_int_equal(first_tile(), 0);
}

TEST(a_type_that_tiled_gives_is_not_edited_but_its_sprite_is) {
  develop_with_tileset("sprites.png");
  user_press("Ctrl+2 J =1 Enter Y =3 Enter 5 Space J =2 Enter Y =3 Enter");
  rig_tick(WRITE_TICKS);
  assert_string_equal(rig_read("game/sprites.txt"), "@2 type=3\n");
  assert_int_equal(dev->newest->sprites.types[1], 7);
  assert_int_equal(dev->newest->sprites.pixels[1][0][0], 5);
  assert_files_load_as_shown();
}

TEST(an_undo_takes_back_the_last_stroke_and_nothing_of_tileds) {
  develop_with_tileset("tiles.png");
  user_press("Ctrl+2 J =60 Enter 3 Space");
  save_in_tiled("tiles.png", "3,2");
  copy_in(INPUTS "large-tiles/tiles.png", "game/tiles.png"); // more tiles, and then fewer
  rig_tick(WRITE_TICKS);
  copy_in(INPUTS "json-zlib/sprites.png", "game/tiles.png");
  rig_tick(RETRY_TICKS + WRITE_TICKS);
  assert_int_equal(first_tile(), 2);

  user_press("Ctrl+Z Ctrl+Z Ctrl+Z");
  rig_tick(WRITE_TICKS);
  assert_null(rig_read("game/sprites.txt"));
  assert_null(rig_read("game/map.txt"));
  assert_int_equal(first_tile(), 2);
  assert_files_load_as_shown();
}

TEST(under_a_new_palette_tiles_are_shown_as_they_will_load) {
  develop_with_tileset("tiles.png");
  SpriteSheet *before = malloc(sizeof *before);
  *before = dev->newest->sprites;
  user_press("Ctrl+2 C <ff00ff");
  rig_tick(WRITE_TICKS);
  assert_memory_not_equal(before->pixels, dev->newest->sprites.pixels, sizeof before->pixels);
  assert_files_load_as_shown();

  user_press("Ctrl+Z");
  rig_tick(WRITE_TICKS);
  assert_memory_equal(before->pixels, dev->newest->sprites.pixels, sizeof before->pixels);
  assert_null(rig_read("game/sprites.txt"));
  assert_null(rig_read("game/palette.hex"));
  free(before);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(sprites_are_drawn_beside_a_tileset_and_move_no_tile),
      STUDIO_TEST(a_type_that_tiled_gives_is_not_edited_but_its_sprite_is),
      STUDIO_TEST(an_undo_takes_back_the_last_stroke_and_nothing_of_tileds),
      STUDIO_TEST(under_a_new_palette_tiles_are_shown_as_they_will_load),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

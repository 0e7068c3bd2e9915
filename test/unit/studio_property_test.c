// Random edits, undos and outside changes, on files as people save them.
#include "test/unit/studio_rig.h"

#include "runtime/base/list.h"
#include "runtime/base/random.h"
#include "runtime/os/file.h"

#define ROWS(row) row "\n" row "\n" row "\n" row "\n" row "\n" row "\n" row "\n" row "\n"
#define SPRITES                                                                                    \
  "# kept 1\n@1 type = 2  # a wall\n" ROWS("  01234567") "\n# kept 2\n@0\n" ROWS("........ # x")
#define MAP                                                                                        \
  "# kept 3\n0A..01  # the top\n# kept 4\n..H001\n\nLayer name=\"a # b\"  # walls\n..\n  0202\n\n" \
  "object name=\"hero\" x=8 y=8\n"
#define SOUND                                                                                      \
  "Phrase 0 Tempo = 3   # a tune\nc4 ... | Bb3:5 ---  # low\n# kept 5\nF#4\n\n# kept 6\n"          \
  "chain 0\n0\n . 0 | . .\nsong 0 name=theme\n0 . 0"

static void write_for_windows(const char *name, const char *text) {
  Bytes saved = text_begin();
  text_add(&saved, "\xef\xbb\xbf");
  for (; *text; text++) text_add_format(&saved, *text == '\n' ? "\r\n" : "%c", *text);
  rig_write(name, saved.data);
  free(saved.data);
}

static const char *const MOVES[] = {
    "Ctrl+2 1 P Space Right",
    "Ctrl+2 6 L Space Down Right Right Space",
    "Ctrl+2 3 F Space",
    "Ctrl+2 E Space Up Left",
    "Ctrl+2 T Shift+Down",
    "Ctrl+2 Delete",
    "Ctrl+2 PageDown",
    "Ctrl+2 PageUp",
    "Ctrl+2 Ctrl+Down",
    "Ctrl+2 Y =3 Return",
    "Ctrl+2 Y =0 Return",
    "Ctrl+2 M Up Up Return",
    "Ctrl+2 M Up Return =new Return =4x4 Return",
    "Ctrl+2 Z =5x3 Return",
    "Ctrl+2 C 2 Shift+Right",
    "Ctrl+3 P Space Right",
    "Ctrl+3 Down T P Space",
    "Ctrl+3 PageDown Shift+Right Down Down R Space Up Left Space",
    "Ctrl+3 C E Space Right Space",
    "Ctrl+3 <01h002..+1ff Shift+Down",
    "Ctrl+3 M Up Return =cave Return",
    "Ctrl+3 M Down Return",
    "Ctrl+3 N",
    "Ctrl+3 1 W",
    "Ctrl+3 2 Shift+N =top Return",
    "Ctrl+3 Alt+Down",
    "Ctrl+3 Shift+Delete",
    "Ctrl+3 Z =130x66 Return",
    "Ctrl+4 Z Return X",
    "Ctrl+4 1 Down Right 0",
    "Ctrl+4 Shift+V Shift+Down Left Left Left",
    "Ctrl+4 Delete",
    "Ctrl+4 Ctrl+I Ctrl+Up",
    "Ctrl+4 Ctrl+Delete",
    "Ctrl+4 Tab",
    "Ctrl+4 PageDown",
    "Ctrl+4 PageUp",
    "Ctrl+4 Shift+L",
    "Ctrl+4 Shift+T =133 Return",
    "Ctrl+4 Shift+N =tune Return",
    "Ctrl+4 Shift+Delete",
    "Ctrl+4 <Bb2:3",
    "Ctrl+Z",
    "Ctrl+Z Ctrl+Z Ctrl+Z",
    "Ctrl+Y",
};

static const char *make_cart(int variant) {
  if (variant == 0) {
    write_for_windows("game/one.cart",
                      "--[==[sprites\n" SPRITES "]==]\n" CODE "--[[map\n" MAP "--]]\n"
                      "--[[dusk8:image sky\n01.\n# kept 7\n.23\n]]\n--[[sound\n" SOUND "]]");
    return "game/one.cart";
  }
  if (variant == 1) {
    rig_write("game/bare.cart", "-- kept 1\n" CODE "-- kept 2");
    return "game/bare.cart";
  }

  rig_write("game/main.lua", CODE);
  write_for_windows("game/sound.txt", SOUND);
  if (variant == 2) {
    rig_write("game/sprites.txt", "# kept 1\n@1 type=7\n# kept 2");
    rig_write("game/map.txt", MAP);
    copy_in("test/inputs/sheets/indexed-reordered.png", "game/sprites.png");
    copy_in("test/inputs/sheets/colour-shifted.png", "game/images/sky.png");
  } else {
    write_for_windows("game/sprites.txt", SPRITES);
    write_for_windows("game/map.csv", "1;\"2\";-1\n;3.0; 4");
  }
  return "game";
}

typedef struct Saved {
  char *name;
  Bytes content;
} Saved;

static Saved *read_all(void) {
  char **names;
  Saved *all = NULL;
  assert_true(cart_files_list(files, &names, &(Error){0}));
  for (ptrdiff_t i = 0; i < arrlen(names); i++) {
    Saved saved = {names[i]};
    assert_true(files->read(files, names[i], CART_SIZE_LIMIT, &saved.content, &(Error){0}));
    arrput(all, saved);
  }
  arrfree(names);
  return all;
}

static void free_all(Saved *all) {
  for (ptrdiff_t i = 0; i < arrlen(all); i++) {
    free(all[i].name);
    free(all[i].content.data);
  }
  arrfree(all);
}

// Its comments are there in order, and its line ends are all of one kind.
static void assert_kept(const Saved *first, Bytes now) {
  const char *at = now.data;
  for (const char *mark = first->content.data; (mark = strstr(mark, " kept ")); mark++) {
    char comment[sizeof " kept 1"];
    snprintf(comment, sizeof comment, "%s", mark);
    assert_non_null(at = strstr(at, comment));
  }
  bool is_for_windows = strchr(first->content.data, '\r');
  for (at = now.data + 1; (at = strchr(at, '\n')); at++)
    assert_int_equal(at[-1] == '\r', is_for_windows);
}

static int check_files(const Saved *first, bool must_be_the_same) {
  int changed = 0;
  assert_files_load_as_shown();
  for (ptrdiff_t i = 0; i < arrlen(first); i++) {
    Bytes now, old = first[i].content;
    assert_true(files->read(files, first[i].name, CART_SIZE_LIMIT, &now, &(Error){0}));
    changed += now.size != old.size || memcmp(now.data, old.data, now.size) != 0;
    if (must_be_the_same && changed) fail_msg("%s is now:\n%s", first[i].name, now.data);
    if (!text_ends_with(first[i].name, ".png")) assert_kept(&first[i], now);
    free(now.data);
  }
  return changed;
}

// As a text editor that has the latest version would: one digit or note becomes another.
static void change_outside(const Saved *first, Random *random) {
  static const char *const SWAPS[][2] = {{"01234567", "71234567"}, {"0A", "0B"}, {"F#4", "G5"},
                                         {"(7)", "(6)"},           {"C4", "D4"}, {"\n01", "\n21"}};
  const char *name = first[random_up_to(random, arrlenu(first) - 1)].name;
  const char *const *swap = SWAPS[random_up_to(random, COUNT_OF(SWAPS) - 1)];
  Bytes old, edited = text_begin();
  assert_true(files->read(files, name, CART_SIZE_LIMIT, &old, &(Error){0}));

  const char *at = text_ends_with(name, ".png") ? NULL : strstr(old.data, swap[0]);
  if (at) {
    text_add_format(&edited, "%.*s%s%s", (int)(at - old.data), old.data, swap[1],
                    at + strlen(swap[0]));
    studio_put(name, edited.data);
  }
  free(old.data);
  free(edited.data);
}

static void edit_at_random(uint64_t seed) {
  enum { MOVE_COUNT = 40 };
  Random random = {seed};
  bool has_rival = seed / 4 % 2;
  develop_on_disk(make_cart((int)(seed % 4)));
  Saved *first = read_all();

  int changed = 0;
  for (int move = 0; move < MOVE_COUNT; move++) {
    // So that the rival also meets edits that are still to be written.
    studio.disk_is_full = has_rival && random_up_to(&random, 1) == 0;
    user_press(MOVES[random_up_to(&random, COUNT_OF(MOVES) - 1)]);
    user_press("Escape");
    if (has_rival && random_up_to(&random, 3) == 0) change_outside(first, &random);
    studio.disk_is_full = false;
    if (random_up_to(&random, 3) > 0) continue;
    rig_tick(has_rival ? RETRY_TICKS + WRITE_TICKS : WRITE_TICKS);
    changed += check_files(first, false);
  }
  assert_true(changed > 0);

  for (int move = 0; move < 4 * MOVE_COUNT; move++) user_press("Ctrl+Z");
  rig_tick(RETRY_TICKS + WRITE_TICKS);
  check_files(first, !has_rival);

  Saved *last = read_all();
  if (!has_rival) assert_int_equal(arrlen(last), arrlen(first));
  for (ptrdiff_t i = 0; i < arrlen(last); i++) {
    char *path = cart_files_path(files, last[i].name);
    file_remove(path);
    free(path);
  }
  free_all(first);
  free_all(last);
  studio_stop();
}

TEST(after_any_edits_undos_and_outside_changes_the_files_load_as_shown_and_nothing_else_moves) {
  const char *wanted = getenv("STUDIO_SEEDS");
  for (uint64_t seed = 0; seed < (wanted ? strtoull(wanted, NULL, 10) : 16); seed++) {
    if (wanted) print_message("seed %d\n", (int)seed);
    edit_at_random(seed);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STUDIO_TEST(
          after_any_edits_undos_and_outside_changes_the_files_load_as_shown_and_nothing_else_moves),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

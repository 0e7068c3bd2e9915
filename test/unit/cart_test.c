#include "runtime/cart/lines.h"
#include "runtime/cart/pack.h"
#include "test/unit/unit.h"
#include <stdlib.h>

#define ROW "01234567\n"
#define SEVEN_ROWS ROW ROW ROW ROW ROW ROW ROW
#define ROWS SEVEN_ROWS ROW

static const char CLEAN[] = "-- title: A: b\n-- author: me\n-- id: a_1-b\nx = 1\n"
                            "--[[sprites\n@1 type=2\n.7......\n" SEVEN_ROWS "@255\n" ROWS "]]\n"
                            "--[[map\n01..ff\n..\n..0a\n]]\n"
                            "--[[sound\nphrase 3 tempo=1\nC4 - .\n]]\n";

static Error error;

static Cart *parse(const char *text) {
  Cart *cart = cart_parse("c", text, strlen(text), &error);
  if (!cart) fail_msg("%s\nin\n%s", error.message, text);
  return cart;
}

static void assert_refused(Span text, const char *place, const char *cause) {
  if (cart_parse("c", text.text, text.size, &error)) fail_msg("accepted:\n%s", text.text);
  if (strncmp(error.message, place, strlen(place)) != 0 || !strstr(error.message, cause))
    fail_msg("expected %s ... %s, not: %s", place, cause, error.message);
  assert_int_equal(error.kind, ERROR_CART);
}

static uint64_t digest_of(const char *text) {
  Cart *cart = parse(text);
  uint64_t digest = cart_digest(cart);
  cart_free(cart);
  return digest;
}

static char *replaced(const char *text, const char *from, const char *to) {
  Bytes result = text_begin();
  assert_contains(text, from);
  for (const char *at; (at = strstr(text, from)); text = at + strlen(from))
    text_add_format(&result, "%.*s%s", (int)(at - text), text, to);
  text_add(&result, text);
  return result.data;
}

static int cell_at(const Cart *cart, int x, int y) {
  return cells_get(&cart->maps->layers->cells, x, y);
}

static void assert_is_the_clean_cart(const Cart *cart) {
  assert_string_equal(cart->title, "A: b");
  assert_string_equal(cart->author, "me");
  assert_string_equal(cart->id, "a_1-b");
  assert_memory_equal(cart->sprites.pixels[1][0], "\xff\7\xff", 3);
  assert_memory_equal(cart->sprites.pixels[255][7], "\0\1\2\3\4\5\6\7", 8);
  assert_int_equal(cart->sprites.types[1], 2);
  assert_true(cart->sprites.defined[1] && !cart->sprites.defined[0]);
  for (int x = 0; x < 4; x++) {
    assert_int_equal(cell_at(cart, x, 0), ((int[]){2, 0, 256, 0})[x]);
    assert_int_equal(cell_at(cart, x, 2), ((int[]){0, 11, 0, 0})[x]);
  }
  assert_int_equal(cart->score.phrases[3].steps[0].pitch, 24);
  assert_null(cart->warning);
}

TEST(reads_a_cart_however_it_was_saved) {
  static const char *const edits[][2] = {
      {"x", "x"},
      {"\n", "\r\n"},
      {"\n", "\r"},
      {"\n", " \t\n"},
      {"\n", "\n  \n"},
      {"-- title", "\xef\xbb\xbf-- title"},
      {"\n0", "\n\t 0"},
      {"\n@", "\n  @"},
      {"ff", "FF"},
      {"type=2", " TYPE = 2 # solid"},
      {".\n]]\n", ".\n]]"},
      {"\n]]", "\n--]]"},
      {"\n]]", "]]"},
      {"-- id: ", "--ID:"},
      {"-- author", "--[[ a licence ]]\n-- note: just a comment\n-- author"},
  };
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    char *edited = replaced(CLEAN, edits[i][0], edits[i][1]), *text = edited;
    // Blank lines may go anywhere but between the map's rows.
    if (strstr(edited, "  \n..\n")) text = replaced(edited, "  \n..\n  \n", "..\n");
    Cart *cart = parse(text);
    assert_is_the_clean_cart(cart);
    cart_free(cart);
    if (text != edited) free(text);
    free(edited);
  }
}

TEST(the_digest_follows_content_and_not_line_ends) {
  char *windows = replaced(CLEAN, "\n", "\r\n");
  assert_true(digest_of(windows) == digest_of(CLEAN));
  free(windows);
  static const char *const edits[][2] = {
      {"x = 1", "x = 2"}, {".7.", ".6."}, {"type=2", "type=3"}, {"0a", "0b"}, {"C4", "D4"}};
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    char *text = replaced(CLEAN, edits[i][0], edits[i][1]);
    assert_true(digest_of(text) != digest_of(CLEAN));
    free(text);
  }
}

TEST(names_the_line_and_cause_of_a_mistake) {
  static const char *const mistakes[][3] = {
      {"--[[sprites\n@1\n0123456\n]]", "c:3:", "has 7 pixels"},
      {"--[[sprites\n@1\n012345670\n]]", "c:3:", "has 9 pixels"},
      {"--[[sprites\n@1\n01234569\n]]", "c:3:", "'9' in sprite 1 is not a colour"},
      {"--[[sprites\n@1\n0123456é\n]]", "c:3:", "'é'"},
      {"--[[sprites\n@1\n" SEVEN_ROWS "@2\n" ROWS "]]", "c:2:", "has 7 rows"},
      {"--[[sprites\n@1 type=1\n]]", "c:2:", "has 0 rows"},
      {"--[[sprites\n@1\n" ROWS ROW "]]", "c:11:", "has 8 rows"},
      {"--[[sprites\n" ROW "]]", "c:2:", "such as @0"},
      {"--[[sprites\n@1\n" ROWS "@01\n]]", "c:11:", "sprite 1 is defined twice"},
      {"--[[sprites\n@1\n" ROWS "]]\n--[[sprites\n@1\n]]", "c:13:", "defined twice"},
      {"--[[sprites\n@4096\n]]", "c:2:", "0 to 4095"},
      {"--[[sprites\nsheet gap=1\n]]", "c:2:", "'gap'"},
      {"--[[sprites\nsheet columns=0\n]]", "c:2:", "from 1 to 4096"},
      {"--[[sprites\nsheet transparent=pink\n]]", "c:2:", "RRGGBB"},
      {"--[[map\nh01\n]]", "c:2:", "'h01'"},
      {"--[[map\nsize rows=1025\n]]", "c:2:", "1 to 1024"},
      {"--[[map\nlayer walls\n]]", "c:2:", "name="},
      {"--[[map\n01\nlayer\nlayer\nlayer\nlayer\nlayer\nlayer\nlayer\nlayer\n]]",
       "c:10:", "8 layers"},
      {"--[[map\nobject X=1\n]]", "c:2:", "'X'"},
      {"--[[map\nobject x=left\n]]", "c:2:", "x=N"},
      {"--[[map\nobject properties={a=1\n]]", "c:2:", "'}' is missing"},
      {"--[[map\nobject\n01\n]]", "c:3:", "expected 'object'"},
      {"--[[dusk8:image a\n01\n2\n]]", "c:3:", "the first has 2"},
      {"--[[dusk8:image ../a\n0\n]]", "c:1:", "NAME is a path"},
      {"--[[dusk8:image a\n0\n]]\n--[[dusk8:image a\n0\n]]", "c:4:", "image a is defined twice"},
      {"--[[dusk8:palette\n000000\n]]", "c:1:", "needs a name"},
      {"-- palette: a.hex\n--[[dusk8:palette\n00000\n]]", "c:3:", "six hex digits"},
      {"--[[sprites\n@1 tpye=2\n]]", "c:2:", "'tpye=2'"},
      {"--[[sprites\n@1 type=256\n]]", "c:2:", "0 to 255"},
      {"--[[sprites\n@1 type=1 type=2\n]]", "c:2:", "not a type"},
      {"--[[map\n01\n\n\n02\n]]", "c:3:", "blank line between map rows is ambiguous"},
      {"--[[map\n010\n]]", "c:2:", "cell 1,0"},
      {"--[[map\n..\n0g\n]]", "c:3:", "'0g'"},
      {"--[[map\n01\n]]\n--[[map\n02\n]]", "c:4:", "defined twice"},
      {"\n--[[sound\nphrase 0\nH4\n]]", "c:4:", "H4"},
      {"x = '\\\n'\n--[==[map\n01\n]]", "c:3:", "no ']==]' closes it"},
      {"\nx = [[\n", "c:2:", "unfinished long string"},
      {"-- title: x\n-- id: My Game\n", "c:2:", "'My Game'"},
      {"-- id: ../x\n", "c:1:", "an id is"},
      {"--[[module a.lua\n]]\n--[[module a.lua\n]]", "c:", "a.lua is defined twice"},
  };
  for (size_t i = 0; i < COUNT_OF(mistakes); i++)
    assert_refused(span_of(mistakes[i][0]), mistakes[i][1], mistakes[i][2]);
}

TEST(the_map_ends_at_its_edges) {
  char dots[2 * MAP_MAX_SIDE + 1] = {0}, rows[3 * MAP_MAX_SIDE + 1] = {0};
  memset(dots, '.', sizeof dots - 1);
  for (size_t i = 0; i < sizeof rows - 1; i++) rows[i] = "..\n"[i % 3];
  char *corner = text_format("--[[map\n%s%s07\n]]", rows + 3, dots + 2);
  char *wide = text_format("--[[map\n%s07\n]]", dots),
       *tall = text_format("--[[map\n%s07\n]]", rows);
  Cart *cart = parse(corner);
  assert_int_equal(cell_at(cart, MAP_MAX_SIDE - 1, MAP_MAX_SIDE - 1), 8);
  assert_refused(span_of(wide), "c:2:", "1024,0 is outside");
  assert_refused(span_of(tall), "c:1026:", "0,1024 is outside");
  cart_free(cart);
  free(corner), free(wide), free(tall);
}

TEST(refuses_module_names_that_leave_the_cart) {
  static const char *const names[] = {"../x", "/etc/x", "a/../../x", "a//b",   ".hidden",
                                      "a\\b", "a/",     "main",      "test/x", "a\033b"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    char *text = text_format("--[[module %s.lua\n]]", names[i]);
    assert_refused(span_of(text), "c:1:", "a module cannot be named");
    free(text);
  }
}

TEST(finds_modules_by_dots_or_slashes) {
  Cart *cart = parse("--[[module z.lua\n]]\n--[[module a/b.lua\nb\n]]\n--[[module c/init.lua\n]]");
  assert_string_equal(cart_find_module(cart, "a.b")->source.data, "b\n");
  assert_string_equal(cart_find_module(cart, "a/b")->file, "a/b.lua");
  assert_string_equal(cart_find_module(cart, "c")->file, "c/init.lua");
  assert_string_equal(cart_find_module(cart, "z")->file, "z.lua");
  static const char *const absent[] = {"", "a", "../z", "/z", "a/../z", "z.lua", "Z"};
  for (size_t i = 0; i < COUNT_OF(absent); i++) assert_null(cart_find_module(cart, absent[i]));
  cart_free(cart);
}

#define BYTES(literal) ((Span){literal, sizeof(literal) - 1})

TEST(names_what_a_foreign_file_is) {
  assert_refused(BYTES("\xff\xfex\0=\0"), "c:", "UTF-16");
  assert_refused(BYTES("\xfe\xff\0x\0="), "c:", "UTF-16");
  assert_refused(BYTES("x\0=\0001\0"), "c:", "UTF-16");
  assert_refused(BYTES("\x89PNG\r\n\x1a\n\0\0"), "c:", "PNG");
  assert_refused(BYTES("\x1bLuaT\0"), "c:", "bytecode");
  assert_refused(BYTES("x = 1\n\0\0\0"), "c:", "binary");
  assert_refused(BYTES("pico-8 cartridge // http://www.pico-8.com\nversion 41\n"), "c:", "PICO-8");
  assert_refused(BYTES("<!DOCTYPE html>"), "c:", "web page");
  static const char *const scripts[] = {"// title: it's mine\n", "/* a game */",
                                        "const speed = 2\n",     "draw = state => {\n}",
                                        "draw = () => {}",       "function draw(state) {\n}",
                                        "x = 1\nlet y=2",        "update = (a, b) => {\n}"};
  for (size_t i = 0; i < COUNT_OF(scripts); i++)
    assert_refused(span_of(scripts[i]), "c:", "JavaScript");
}

TEST(sees_markers_only_where_lua_sees_a_comment_start_a_line) {
  static const char *const plain[] = {
      "x = [==[\n--[[map\n01\n]]\n]==]\n",
      "x = 'a\\\n--[[map\\\n01]]'\n",
      "x = \"\\z\n\n--[[map \\z\n01]]\"\n",
      "--[=[\n--[[map\n01\n]]\n]=]\n",
      "---[[map\nx = 1\n--]]\n",
      "--[[map the keys\nto actions]]\n",
      "-- palette: nyx8\n--[[image level\n01\n]]\n--[[palette\n000000\n]]\n--[[map cave\n01\n]]\n",
      "--[[module for bats\n]]\n",
      "x = 7\n// 2\nlet = 1\nconst = '() => /*'\nf(x) {}\n",
      "x = 1\n-- id: Not A Header\n",
  };
  for (size_t i = 0; i < COUNT_OF(plain); i++) {
    Cart *cart = parse(plain[i]);
    assert_string_equal(cart->modules[0].source.data, plain[i]);
    assert_true(cell_at(cart, 0, 0) == 0 && !cart->warning && !cart->id);
    cart_free(cart);
  }
  Cart *cart = parse("x = '[[' .. \"\\\"[[\" -- [[\n--[==[map\n01\n]==] y = 2\n");
  assert_int_equal(cell_at(cart, 0, 0), 2);
  assert_string_equal(strchr(cart->modules[0].source.data, '\n'), "\n\n\n  y = 2\n");
  cart_free(cart);
}

TEST(warns_of_a_comment_that_was_meant_as_a_block) {
  static const char *const misses[] = {"\n  --[[map\n01\n]]", "\n--[[ map\n01\n]]",
                                       "\n--[[MAP\n01\n]]", "\n--[[sprite\n@1\n" ROWS "]]",
                                       "\n--[[\nsprites\n@1\n" ROWS "]]"};
  for (size_t i = 0; i < COUNT_OF(misses); i++) {
    Cart *cart = parse(misses[i]);
    if (!cart->warning || !strstr(cart->warning, "c:2: this is read as a comment"))
      fail_msg("no warning for%s", misses[i]);
    cart_free(cart);
  }
}

TEST(a_packed_cart_knows_whether_it_was_edited) {
  Cart *cart = cart_parse("main.lua", CLEAN, strlen(CLEAN), &error);
  Bytes packed = cart_pack(cart);
  assert_false(cart->is_packed);
  cart_free(cart);
  static const char *const edits[][3] = {{"x", "x", "main.lua"},
                                         {"\n", "\r\n", "main.lua"},
                                         {"x = 1", "x = 2", "c"},
                                         {"-- packed", "y = 1\n-- packed", "c"}};
  for (size_t i = 0; i < COUNT_OF(edits); i++) {
    char *text = replaced(packed.data, edits[i][0], edits[i][1]);
    cart = parse(text);
    assert_is_the_clean_cart(cart);
    assert_string_equal(cart->main_name, edits[i][2]);
    cart_free(cart);
    free(text);
  }
  free(packed.data);
}

TEST(a_cart_may_be_as_large_as_the_limit) {
  char *text = memset(or_abort(malloc(CART_SIZE_LIMIT + 1)), '-', CART_SIZE_LIMIT + 1);
  Cart *cart = cart_parse("c", text, CART_SIZE_LIMIT, &error);
  assert_non_null(cart);
  assert_refused((Span){text, CART_SIZE_LIMIT + 1}, "c:", "8 MiB");
  cart_free(cart);
  free(text);
}

TEST(keyboard_and_rewind_are_keys_only_with_yes_or_no) {
  Cart *cart = parse("-- Keyboard: yes\n-- rewind:no\n");
  assert_true(cart->has_keyboard && cart->forbids_rewind);
  cart_free(cart);
  cart = parse("-- keyboard: yes, and a pad\n-- rewind: No\nx = 1\n-- keyboard: yes\n");
  assert_false(cart->has_keyboard || cart->forbids_rewind);
  cart_free(cart);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(keyboard_and_rewind_are_keys_only_with_yes_or_no),
      cmocka_unit_test(reads_a_cart_however_it_was_saved),
      cmocka_unit_test(the_digest_follows_content_and_not_line_ends),
      cmocka_unit_test(names_the_line_and_cause_of_a_mistake),
      cmocka_unit_test(the_map_ends_at_its_edges),
      cmocka_unit_test(refuses_module_names_that_leave_the_cart),
      cmocka_unit_test(finds_modules_by_dots_or_slashes),
      cmocka_unit_test(names_what_a_foreign_file_is),
      cmocka_unit_test(sees_markers_only_where_lua_sees_a_comment_start_a_line),
      cmocka_unit_test(warns_of_a_comment_that_was_meant_as_a_block),
      cmocka_unit_test(a_packed_cart_knows_whether_it_was_edited),
      cmocka_unit_test(a_cart_may_be_as_large_as_the_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

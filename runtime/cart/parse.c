// The text of a .cart file, or of a folder's main.lua: a header, Lua, and blocks in long comments.
#include "runtime/base/digest.h"
#include "runtime/cart/comments.h"
#include "runtime/cart/loader.h"
#include <stdlib.h>

enum { ID_LIMIT = 64 };

static char *copy_text(Span text) {
  return text_copy(text.text, text.size);
}

// Any other value is a comment, unless it looks like a file that palette sites give.
static void read_palette_name(Loader *loader, const Lines *where, Span value) {
  static const char *const ENDINGS[] = {"hex", "gpl", "pal", "png", "txt", "act", "ase"};
  AUTO_FREE char *file = copy_text(value);
  if (text_ends_with(file, ".hex") && cart_is_asset_name(file))
    loader->cart->palette_file = text_clone(file);
  const char *dot = loader->cart->palette_file ? NULL : strrchr(file, '.');
  for (size_t i = 0; dot && i < COUNT_OF(ENDINGS); i++)
    if (text_same_letters(dot + 1, ENDINGS[i]))
      loader_warn(loader, "%s:%d: the palette is left out: export it as HEX, to a file NAME.hex",
                  where->file, where->number);
}

static bool read_header_line(Loader *loader, const Lines *where, Span line) {
  Cart *cart = loader->cart;
  Span key = span_take_until(&line, ':'), value = span_trim(line);
  // With any other value, such as "-- keyboard: arrows to move", the line is only a comment.
  cart->has_keyboard |= span_is(key, "keyboard") && span_is_exactly(value, "yes");
  cart->forbids_rewind |= span_is(key, "rewind") && span_is_exactly(value, "no");
  if (span_is(key, "palette") && !cart->palette_file) read_palette_name(loader, where, value);

  char **field = span_is(key, "title")    ? &cart->title
                 : span_is(key, "author") ? &cart->author
                 : span_is(key, "id")     ? &cart->id
                                          : NULL;
  if (!field || *field || value.size == 0) return true;
  *field = copy_text(value);
  if (field != &cart->id) return true;
  if (value.size <= ID_LIMIT &&
      !cart->id[strspn(cart->id, "abcdefghijklmnopqrstuvwxyz0123456789_-")])
    return true;
  return lines_fail(where, "an id is 1 to %d of a-z, 0-9, '_' and '-', not '%.*s'", ID_LIMIT,
                    SPAN_SHOWN(value));
}

typedef struct Block {
  Asset asset; // ASSET_COUNT for a module
  bool has_prefix;
  Span file;   // a module's, or the name of an image or a further map
  Span inside; // from the line after the marker
} Block;

// Whether the comment's first line names a block, however it is spaced and capitalised.
static bool names_block(const Comment *comment, Block *block) {
  *block = (Block){.inside = comment->body};
  Span marker = {0};
  while (marker.size == 0 && block->inside.size > 0) marker = span_take_until(&block->inside, '\n');
  if (marker.size == 0) return false;
  Span name = span_take_word(&marker);
  block->file = span_trim(marker);
  block->has_prefix = span_take_prefix(&name, BLOCK_PREFIX);
  while (block->asset < ASSET_COUNT && !span_is(name, ASSET_NAMES[block->asset])) block->asset++;
  if (block->has_prefix) return true;
  if (block->asset < ASSET_COUNT) return block->asset < ASSET_PALETTE && block->file.size == 0;
  size_t size = block->file.size;
  return span_is(name, "module") && size >= 4 && span_is(span_after(block->file, size - 4), ".lua");
}

// Any other comment stays a comment, but one that was probably meant as a block earns a warning.
static bool is_block(Loader *loader, const Scanner *scanner, const Comment *comment, Block *block) {
  if (!comment->is_long) return false;
  const char *name = "sprites";
  if (names_block(comment, block)) {
    name = block->asset < ASSET_COUNT ? ASSET_NAMES[block->asset] : "module";
    if (block->has_prefix) name = BLOCK_PREFIX;
    bool starts_line = comment->whole.text == scanner->start || comment->whole.text[-1] == '\n';
    if (starts_line && text_starts_with(comment->body.text, name)) return true;
    if (block->inside.size == 0) return false;
  } else {
    Span inside = block->inside, word = span_take_word(&inside);
    uint64_t number;
    if (!span_take_prefix(&word, "@") || !span_whole(word, 10, SHORT_SPRITE_COUNT, &number))
      return false;
  }
  loader_warn(loader,
              "%s:%d: this is read as a comment: a block starts with exactly '--[[%s', at the "
              "beginning of a line",
              scanner->file, comment->line, name);
  return false;
}

static bool read_asset_block(Loader *loader, const Block *block, Lines lines) {
  lines.rest = span_trim_end(block->inside);
  // Many authors close a long comment with "--]]".
  if (lines.rest.size >= 2 && span_is(span_after(lines.rest, lines.rest.size - 2), "--"))
    lines.rest.size -= 2;

  AUTO_FREE char *name = copy_text(block->file);
  AssetSource source = {block->asset, name, "main.lua", lines.number + 1};
  for (size_t i = 0; i < block->inside.size; i++)
    source.line_count += block->inside.text[i] == '\n';
  bool is_named = block->asset == ASSET_MAP || block->asset == ASSET_IMAGE;
  bool is_known = !block->has_prefix || (is_named ? cart_is_asset_name(source.name)
                                                  : block->asset == ASSET_PALETTE && !*source.name);
  if (!is_known)
    return lines_fail(
        &lines,
        "a block that starts '" BLOCK_PREFIX
        "' is 'palette', 'image NAME' or 'map NAME', where NAME is a path such as caves/first");
  return loader_check_new(loader, &source, &lines) && loader_read_asset(loader, source, lines);
}

static bool read_block(Loader *loader, const Block *block, Lines lines) {
  if (block->asset < ASSET_COUNT || block->has_prefix)
    return read_asset_block(loader, block, lines);
  AUTO_FREE char *file = copy_text(block->file);
  if (cart_is_module_file(file) && strcmp(file, "main.lua") != 0) {
    loader_add_module(loader, file, block->inside);
    return true;
  }
  return lines_fail(&lines,
                    "a module cannot be named '%.*s': its name is a path inside the cart, such as "
                    "enemies/bat.lua, that has no other dot and is not main.lua or in test/",
                    SPAN_SHOWN(block->file));
}

static bool is_seal(const Scanner *scanner, const Comment *comment, uint64_t *digest,
                    Span *source) {
  Span line = span_trim(comment->whole);
  if (!span_take_prefix(&line, PACK_SEAL)) return false;
  const char *mark = text_find(line.text, line.size, PACK_SOURCE);
  size_t digits = mark ? (size_t)(mark - line.text) : line.size;
  *source = mark ? span_after(line, digits + strlen(PACK_SOURCE)) : span_of("main.lua");
  return span_whole((Span){line.text, digits}, 16, UINT64_MAX, digest) &&
         (comment->whole.text == scanner->start || comment->whole.text[-1] == '\n');
}

// What is left of the text once its blocks are taken out.
typedef struct Code {
  Bytes bytes;
  const char *copied_to; // in the text
} Code;

static void copy_code(Code *code, const char *end) {
  text_add_bytes(&code->bytes, code->copied_to, (size_t)(end - code->copied_to));
  code->copied_to = end;
}

// Leaves its newlines, so that later code keeps its line numbers.
static void leave_out(Code *code, Span comment) {
  copy_code(code, comment.text);
  for (size_t i = 0; i < comment.size; i++)
    if (comment.text[i] == '\n') text_add_char(&code->bytes, '\n');
  code->copied_to += comment.size;
  // A comment that followed on the same line must not come to start one.
  if (*code->copied_to != '\n') text_add_char(&code->bytes, ' ');
}

static bool read_comment(Loader *loader, const Scanner *scanner, const Comment *comment,
                         Code *code) {
  Lines where = {scanner->file, comment->line, .error = loader->error};
  Block block;
  uint64_t digest;
  Span source;
  if (is_block(loader, scanner, comment, &block)) {
    leave_out(code, comment->whole);
    return read_block(loader, &block, where);
  }
  if (is_seal(scanner, comment, &digest, &source)) {
    leave_out(code, comment->whole);
    size_t sealed_size = (size_t)(comment->whole.text - scanner->start);
    loader->cart->is_packed = !scanner->at[strspn(scanner->at, " \t\n")] &&
                              digest == digest_add(0, scanner->start, sealed_size);
    if (loader->cart->is_packed && !loader->cart->main_name)
      loader->cart->main_name = text_copy(source.text, source.size);
    return true;
  }
  bool in_header = !scanner->seen_code && !comment->is_long;
  return !in_header || read_header_line(loader, &where, comment->body);
}

static bool read_clean_text(Loader *loader, const char *name, Bytes text) {
  Scanner scanner = {name, text.data, text.data, 1, .error = loader->error};
  Code code = {text_begin(), text.data};
  loader_check_encoding(loader, name, span_of_bytes(text));
  Comment comment;
  ScanResult result;
  do result = scan_comment(&scanner, &comment);
  while (result == SCAN_COMMENT && read_comment(loader, &scanner, &comment, &code));
  copy_code(&code, text.data + text.size);
  loader_add_module(loader, "main.lua", span_of_bytes(code.bytes));
  free(code.bytes.data);
  return result == SCAN_END;
}

bool loader_read_main(Loader *loader, const char *name, Span text) {
  AUTO(Bytes) clean = {0};
  return text_clean(name, text, &clean, loader->error) && read_clean_text(loader, name, clean);
}

Cart *cart_parse(const char *name, const char *text, size_t size, Error *error) {
  if (size > CART_SIZE_LIMIT) {
    fail_at(error, ERROR_CART, name, 0, "too large: the limit is %d MiB", CART_SIZE_LIMIT >> 20);
    return NULL;
  }
  Loader loader = loader_begin(error);
  bool loaded = loader_read_main(&loader, name, (Span){text, size});
  if (!loader.cart->main_name) loader.cart->main_name = text_clone(name);
  return loader_finish(&loader, name, loaded);
}

#include "runtime/cart/comments.h"

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

// The length of the long bracket, such as "[==[" or "]]", that starts at `at`; or 0.
static size_t bracket_size(const char *at, char bracket) {
  if (*at != bracket) return 0;
  size_t size = 1;
  while (at[size] == '=') size++;
  return at[size] == bracket ? size + 1 : 0;
}

size_t long_bracket_level(const char *text) {
  size_t level = 0;
  for (const char *at = text; (at = strchr(at, ']')); at++) {
    size_t size = bracket_size(at, ']');
    if (size > 0) level = MAX(level, size - 1);
  }
  return level;
}

// Skips from an opening long bracket to the end of its match.
static bool skip_long(Scanner *scanner, const char *what, Span *body) {
  size_t size = bracket_size(scanner->at, '[');
  const char *start = scanner->at + size, *end = start;
  int line = scanner->line;
  for (; (end = strpbrk(end, "]\n")) && bracket_size(end, ']') != size; end++) line += *end == '\n';
  if (!end)
    return fail_at(scanner->error, ERROR_CART, scanner->file, scanner->line,
                   "unfinished long %s: no ']%.*s]' closes it", what, (int)MIN(size - 2, 60),
                   scanner->at + 1);
  *body = (Span){start, (size_t)(end - start)};
  scanner->at = end + size;
  scanner->line = line;
  return true;
}

// An unfinished string ends with its line and is left for Lua to report, unless a last "\z" would
// carry it on into the blocks that packing adds.
static bool skip_quoted(Scanner *scanner) {
  char quote = *scanner->at++;
  while (*scanner->at && *scanner->at != '\n') {
    char character = *scanner->at++;
    if (character == quote) break;
    if (character != '\\' || !*scanner->at) continue;
    const char *end = scanner->at + 1;
    if (*scanner->at == 'z') end += strspn(end, " \t\n\v\f");
    if (*scanner->at == 'z' && !*end)
      return fail_at(scanner->error, ERROR_CART, scanner->file, scanner->line, "unfinished string");
    for (; scanner->at < end; scanner->at++) scanner->line += *scanner->at == '\n';
  }
  return true;
}

// Whether `at` starts "const x =" or the like.
static bool is_declaration(const char *at) {
  size_t keyword = !strncmp(at, "const ", 6)                            ? 6
                   : !strncmp(at, "let ", 4) || !strncmp(at, "var ", 4) ? 4
                                                                        : 0;
  size_t name = keyword ? strspn(at + keyword, WORD_CHARACTERS) : 0;
  return name > 0 && at[keyword + name + (at[keyword + name] == ' ')] == '=';
}

static bool is_block_start(const char *at) {
  return at[*at == ' '] == '{';
}

static bool follows_parameters(const Scanner *scanner) {
  return scanner->at - scanner->start >= 3 && strncmp(scanner->at - 3, "() ", 3) == 0;
}

// Whether `at` starts "function name(a, b) {".
static bool is_braced_function(const char *at) {
  if (strncmp(at, "function ", 9) != 0) return false;
  at += strspn(at, WORD_CHARACTERS " (,");
  return *at == ')' && is_block_start(at + 1);
}

// Only what no Lua program would have, and not slips such as "!=" or "x => 1", which Lua reports.
static bool is_javascript(const Scanner *scanner) {
  const char *at = scanner->at;
  if (*at == '=') return at[1] == '>' && (is_block_start(at + 2) || follows_parameters(scanner));
  if (*at == '/') return at[1] == '*' || (at[1] == '/' && !scanner->seen_code);
  bool starts_line = at == scanner->start || at[-1] == '\n';
  return starts_line && (is_declaration(at) || is_braced_function(at));
}

static ScanResult read_comment(Scanner *scanner, Comment *comment) {
  const char *start = scanner->at;
  scanner->at += 2;
  *comment = (Comment){.line = scanner->line, .is_long = bracket_size(scanner->at, '[') > 0};
  if (!comment->is_long) {
    comment->body = (Span){scanner->at, strcspn(scanner->at, "\n")};
    scanner->at += comment->body.size;
  } else if (!skip_long(scanner, "comment", &comment->body)) {
    return SCAN_ERROR;
  }
  comment->whole = (Span){start, (size_t)(scanner->at - start)};
  return SCAN_COMMENT;
}

// What a text is, if its first code shows that it is not a cart; or NULL.
static const char *foreign_text(const char *code) {
  Span text = span_of(code);
  if (span_take_prefix(&text, "pico-8 cartridge")) return "a PICO-8 cart, which dusk8 cannot run";
  if (span_take_prefix(&text, "version https://git-lfs")) return "a Git LFS pointer, not a cart";
  if (span_take_prefix(&text, "<<<<<<<")) return "a merge conflict";
  return *code == '<' ? "a web page or XML, not a cart" : *code == '{' ? "JSON, not a cart" : NULL;
}

static bool skip_code(Scanner *scanner) {
  const char *foreign = scanner->seen_code ? NULL : foreign_text(scanner->at);
  if (foreign)
    return fail_at(scanner->error, ERROR_CART, scanner->file, scanner->line, "this is %s", foreign);
  if (is_javascript(scanner))
    return fail_at(scanner->error, ERROR_CART, scanner->file, scanner->line,
                   "this looks like JavaScript, but carts are written in Lua");
  scanner->seen_code = true;
  Span body;
  if (bracket_size(scanner->at, '[')) return skip_long(scanner, "string", &body);
  if (*scanner->at == '"' || *scanner->at == '\'') return skip_quoted(scanner);
  scanner->at += 1 + strcspn(scanner->at + 1, "\n-[\"'=/");
  return true;
}

ScanResult scan_comment(Scanner *scanner, Comment *comment) {
  for (char next; (next = *scanner->at);) {
    if (next == '-' && scanner->at[1] == '-') return read_comment(scanner, comment);
    if (next == ' ' || (next >= '\t' && next <= '\r')) {
      scanner->line += next == '\n';
      scanner->at++;
    } else if (!skip_code(scanner)) {
      return SCAN_ERROR;
    }
  }
  return SCAN_END;
}

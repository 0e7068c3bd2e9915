#include "tools/testing/lcov.h"

#include "runtime/base/list.h"
#include "runtime/cart/lines.h"
#include "runtime/os/path.h"
#include <inttypes.h>

// The lines of a .cart file that come before a module inside it; or -1 if it is not there as it is.
static int lines_before(Bytes cart_text, const Module *module) {
  if (!cart_text.data) return -1;
  const char *start = strstr(cart_text.data, module->source.data);
  if (!start) return -1;
  int count = 0;
  for (const char *at = cart_text.data; at < start; at++) count += *at == '\n';
  return count;
}

// Adds a module's lines to `lines`, `offset` further down.
static void add_lines(int64_t **lines, const Subject *subject, size_t module, int offset) {
  AUTO_LIST int64_t *added = coverage_lines(subject->coverage, module);
  for (int line = 0; offset >= 0 && line < arrlen(added); line++) {
    while (arrlen(*lines) <= line + offset) arrput(*lines, -1);
    (*lines)[line + offset] = MAX((*lines)[line + offset], added[line]);
  }
}

// Frees `lines`.
static void write_record(Bytes *out, const char *path, int64_t *lines) {
  if (!lines) return;
  int found = 0, hit = 0;
  text_add_format(out, "TN:\nSF:%s\n", path);
  for (int line = 1; line < arrlen(lines); line++) {
    if (lines[line] < 0) continue;
    text_add_format(out, "DA:%d,%" PRId64 "\n", line, lines[line]);
    found++;
    hit += lines[line] > 0;
  }
  text_add_format(out, "LF:%d\nLH:%d\nend_of_record\n", found, hit);
  arrfree(lines);
}

static void write_folder(Bytes *out, const Subject *subject) {
  for (size_t i = 0; i < arrlenu(subject->cart->modules); i++) {
    AUTO_FREE char *path = path_join(subject->target->path, subject->cart->modules[i].file);
    int64_t *lines = NULL;
    add_lines(&lines, subject, i, 0);
    write_record(out, path, lines);
  }
}

static void write_file(Bytes *out, const Subject *subject) {
  const char *path = subject->target->path;
  AUTO(Bytes) text = {0};
  if (!text_read(path, CART_SIZE_LIMIT, &text, &(Error){0})) return; // it is built in
  int64_t *lines = NULL;
  for (size_t i = 0; i < arrlenu(subject->cart->modules); i++)
    add_lines(&lines, subject, i, i == 0 ? 0 : lines_before(text, &subject->cart->modules[i]));
  write_record(out, path, lines);
}

char *lcov_records(Subject *subject) {
  Trial trial;
  trial_open(&trial, subject, &(Recording){0});
  coverage_add_unused(subject->coverage, trial.console->machine);
  trial_close(&trial);
  Bytes records = text_begin();
  if (path_is_folder(subject->target->path))
    write_folder(&records, subject);
  else
    write_file(&records, subject);
  return records.data;
}

#include "runtime/base/list.h"
#include "runtime/os/file.h"
#include "tools/escape/base64.h"
#include "tools/escape/markup.h"
#include "tools/testing/report_files.h"
#include <string.h>

enum { PICTURE_SIZE_LIMIT = 1 << 20 };

#include "report_head.html.inc"

static void write_element(Bytes *out, const char *before, const char *text, const char *after) {
  if (text && *text) markup_write_between(out, before, text, after);
}

static void write_picture(Bytes *out, const char *path, const char *caption) {
  Bytes png;
  if (!path || !file_read(path, PICTURE_SIZE_LIMIT, &png, &(Error){0})) return;
  AUTO_FREE char *url = png_data_url(png);
  text_add_format(out, "<figure><img src=\"%s\" alt=\"\"><figcaption>%s</figcaption></figure>\n",
                  url, caption);
}

static void write_input_link(Bytes *out, const Target *target, const char *path) {
  if (!path) return;
  // The page lies beside the carts' folders, whose names and files need no escapes.
  text_add_format(out, "<dt>Input<dd><a href=\"%s%s\">", path_name(target->folder),
                  strrchr(path, '/'));
  write_element(out, "", path, "</a>\n");
}

static void write_failure(Bytes *out, const Target *target, const Result *result) {
  char *const *notes = result->notes;
  write_element(out, "<section><h3>", target->path, ": ");
  write_element(out, "", notes[NOTE_NAME], "</h3>\n");
  write_element(out, "<pre class=\"failed\">", notes[NOTE_MESSAGE], "</pre>\n");
  write_element(out, "<pre>", notes[NOTE_TRACE], "</pre>\n");
  write_element(out, "<p>", notes[NOTE_REMARK], "</p>\n");
  text_add(out, "<div class=\"row\">\n");
  write_picture(out, notes[NOTE_EXPECTED], "Expected");
  write_picture(out, notes[NOTE_FRAME], notes[NOTE_EXPECTED] ? "Actual" : "Last frame");
  write_picture(out, notes[NOTE_DIFFERENCE], "Difference");
  text_add(out, "</div>\n<dl>\n");
  write_input_link(out, target, notes[notes[NOTE_SHRUNK] ? NOTE_SHRUNK : NOTE_INPUT]);
  write_element(out, "<dt>Watch<dd>", notes[NOTE_WATCH], "\n");
  write_element(out, "<dt>Rerun<dd>", notes[NOTE_RERUN], "\n");
  text_add(out, "</dl>\n");
  write_element(out, "<details><summary>Log</summary><pre>", notes[NOTE_LOG], "</pre></details>\n");
  text_add(out, "</section>\n");
}

static void write_failures(Bytes *out, const Report *report, size_t number) {
  if (reports_tally(report, 1).failed == 0) return;
  text_add_format(out, "<div id=\"cart%zu\">\n", number);
  for (int i = 0; i < arrlen(report->results); i++)
    if (result_failed(&report->results[i])) write_failure(out, report->target, &report->results[i]);
  text_add(out, "</div>\n");
}

static void write_cart(Bytes *out, const Report *report, size_t number) {
  Tally tally = reports_tally(report, 1);
  text_add(out, "<div class=\"cart\">");
  if (report->notes[NOTE_PICTURE])
    text_add_format(out, "<img src=\"%s\" alt=\"\">", report->notes[NOTE_PICTURE]);
  else
    text_add(out, "<div class=\"blank\"></div>");
  write_element(out, "<b>", report->notes[NOTE_TITLE], "</b><br>");
  write_element(out, "<small>", report->target->path, "</small><br>");
  text_add_format(out, "%d passed", tally.passed);
  if (tally.failed > 0)
    text_add_format(out, ", <a class=\"failed\" href=\"#cart%zu\">%d failed</a>", number,
                    tally.failed);
  text_add(out, "</div>\n");
}

void page_write(Bytes *out, const Report *reports, size_t count) {
  Tally tally = reports_tally(reports, count);
  AUTO_FREE char *summary = text_format("%d passed, %d failed", tally.passed, tally.failed);
  text_add_format(out, "%s<title>dusk8 test: %s</title>\n<h1>%s</h1>\n", REPORT_HEAD_HTML, summary,
                  summary);
  if (tally.failed > 0) text_add(out, "<h2>Failures</h2>\n");
  for (size_t i = 0; i < count; i++) write_failures(out, &reports[i], i + 1);
  text_add(out, "<h2>Carts</h2>\n<div class=\"row\">\n");
  for (size_t i = 0; i < count; i++)
    if (reports[i].results) write_cart(out, &reports[i], i + 1);
  text_add(out, "</div>\n</html>\n");
}

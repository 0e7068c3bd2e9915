#include "runtime/base/list.h"
#include "runtime/os/file.h"
#include "tools/escape/base64.h"
#include "tools/escape/markup.h"
#include "tools/testing/report_files.h"
#include <string.h>

enum { PICTURE_SIZE_LIMIT = 1 << 20, TITLE_REACH = 8192 };

static const char TITLE[] = "<title>dusk8 test: ";

static const char HEAD[] =
    "<!DOCTYPE html>\n"
    "<html lang=\"en\">\n"
    "<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<style>\n"
    "body { max-width: 1120px; margin: 2em auto; padding: 0 1em; font: 15px/1.45 system-ui,"
    " sans-serif; background: #08141e; color: #f6d6bd; overflow-wrap: anywhere }\n"
    "a { color: inherit }\n"
    "img, .blank { display: block; width: 256px; aspect-ratio: 1; max-width: 100%;"
    " image-rendering: pixelated; outline: 1px solid #4e495f }\n"
    "section { margin: 1em 0; padding: 0 1em 1em; background: #0f2a3f; display: flow-root;"
    " border-left: 4px solid #ff8f80 }\n"
    "pre { white-space: pre-wrap }\n"
    "figure { margin: 0 }\n"
    "figcaption, small, dt { color: #c3a38a }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: .3em 1em }\n"
    "dd { margin: 0; font-family: monospace; user-select: all }\n"
    ".row { display: flex; flex-wrap: wrap; gap: 1.2em }\n"
    ".cart { width: 128px }\n"
    ".failed { color: #ff8f80 }\n"
    "</style>\n";

static void write_element(FILE *stream, const char *before, const char *text, const char *after) {
  if (!text || !*text) return;
  fputs(before, stream);
  markup_write(stream, text);
  fputs(after, stream);
}

static void write_picture(FILE *stream, const char *path, const char *caption) {
  Bytes png;
  Error error;
  if (!path || !file_read(path, PICTURE_SIZE_LIMIT, &png, &error)) return;
  char *url = png_data_url(png);
  fprintf(stream, "<figure><img src=\"%s\" alt=\"\"><figcaption>%s</figcaption></figure>\n", url,
          caption);
  free(url);
}

static void write_input_link(FILE *stream, const Target *target, const char *path) {
  if (!path) return;
  // The page lies beside the carts' folders, whose names and files need no escapes.
  fprintf(stream, "<dt>Input<dd><a href=\"%s%s\">", path_name(target->folder), strrchr(path, '/'));
  write_element(stream, "", path, "</a>\n");
}

static void write_failure(FILE *stream, const Target *target, const Result *result) {
  char *const *notes = result->notes;
  write_element(stream, "<section><h3>", target->path, ": ");
  write_element(stream, "", notes[NOTE_NAME], "</h3>\n");
  write_element(stream, "<pre class=\"failed\">", notes[NOTE_MESSAGE], "</pre>\n");
  write_element(stream, "<pre>", notes[NOTE_TRACE], "</pre>\n");
  write_element(stream, "<p>", notes[NOTE_REMARK], "</p>\n");
  fputs("<div class=\"row\">\n", stream);
  write_picture(stream, notes[NOTE_EXPECTED], "Expected");
  write_picture(stream, notes[NOTE_FRAME], notes[NOTE_EXPECTED] ? "Actual" : "Last frame");
  write_picture(stream, notes[NOTE_DIFFERENCE], "Difference");
  fputs("</div>\n<dl>\n", stream);
  write_input_link(stream, target, notes[notes[NOTE_SHRUNK] ? NOTE_SHRUNK : NOTE_INPUT]);
  write_element(stream, "<dt>Watch<dd>", notes[NOTE_WATCH], "\n");
  write_element(stream, "<dt>Rerun<dd>", notes[NOTE_RERUN], "\n");
  fputs("</dl>\n", stream);
  write_element(stream, "<details><summary>Log</summary><pre>", notes[NOTE_LOG],
                "</pre></details>\n");
  fputs("</section>\n", stream);
}

static void write_failures(FILE *stream, const Report *report, size_t number) {
  if (reports_tally(report, 1).failed == 0) return;
  fprintf(stream, "<div id=\"cart%zu\">\n", number);
  for (int i = 0; i < arrlen(report->results); i++)
    if (result_failed(&report->results[i]))
      write_failure(stream, report->target, &report->results[i]);
  fputs("</div>\n", stream);
}

static void write_cart(FILE *stream, const Report *report, size_t number) {
  Tally tally = reports_tally(report, 1);
  fputs("<div class=\"cart\">", stream);
  if (report->notes[NOTE_PICTURE])
    fprintf(stream, "<img src=\"%s\" alt=\"\">", report->notes[NOTE_PICTURE]);
  else
    fputs("<div class=\"blank\"></div>", stream);
  write_element(stream, "<b>", report->notes[NOTE_TITLE], "</b><br>");
  write_element(stream, "<small>", report->target->path, "</small><br>");
  fprintf(stream, "%d passed", tally.passed);
  if (tally.failed > 0)
    fprintf(stream, ", <a class=\"failed\" href=\"#cart%zu\">%d failed</a>", number, tally.failed);
  fputs("</div>\n", stream);
}

bool page_is_replaceable(const char *path) {
  FILE *file = fopen(path, "rbe");
  if (!file) return true;
  char start[TITLE_REACH];
  size_t size = fread(start, 1, sizeof start, file);
  fclose(file);
  return size == 0 || memmem(start, size, TITLE, strlen(TITLE));
}

void page_write(FILE *stream, const Report *reports, size_t count) {
  Tally tally = reports_tally(reports, count);
  char *summary = text_format("%d passed, %d failed", tally.passed, tally.failed);
  fprintf(stream, "%s%s%s</title>\n<h1>%s</h1>\n", HEAD, TITLE, summary, summary);
  free(summary);
  if (tally.failed > 0) fputs("<h2>Failures</h2>\n", stream);
  for (size_t i = 0; i < count; i++) write_failures(stream, &reports[i], i + 1);
  fputs("<h2>Carts</h2>\n<div class=\"row\">\n", stream);
  for (size_t i = 0; i < count; i++)
    if (reports[i].results) write_cart(stream, &reports[i], i + 1);
  fputs("</div>\n</html>\n", stream);
}

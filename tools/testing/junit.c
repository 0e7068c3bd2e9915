#include "runtime/base/list.h"
#include "tools/escape/markup.h"
#include "tools/testing/report_files.h"

static void write_attribute(FILE *stream, const char *name, const char *value) {
  fprintf(stream, " %s=\"", name);
  markup_write(stream, value);
  fputc('"', stream);
}

static void open_suite(FILE *stream, const char *tag, const char *name, Tally tally) {
  fputs(tag, stream);
  write_attribute(stream, "name", name);
  fprintf(stream, " tests=\"%d\" failures=\"%d\" errors=\"0\" time=\"%.3f\">\n",
          tally.passed + tally.failed, tally.failed, tally.seconds);
}

static void write_failure(FILE *stream, const Result *result) {
  char *details = result_details(result);
  fputs("\n      <failure", stream);
  write_attribute(stream, "message", result->notes[NOTE_MESSAGE]);
  fputc('>', stream);
  markup_write(stream, details);
  fputs("</failure>\n", stream);
  free(details);
  // GitLab and Jenkins show a picture that is named like this beside the failure.
  const char *picture =
      result->notes[result->notes[NOTE_DIFFERENCE] ? NOTE_DIFFERENCE : NOTE_FRAME];
  if (picture) {
    fputs("      <system-out>[[ATTACHMENT|", stream);
    markup_write(stream, picture);
    fputs("]]</system-out>\n", stream);
  }
  fputs("    ", stream);
}

static void write_case(FILE *stream, const char *cart, const Result *result) {
  fputs("    <testcase", stream);
  write_attribute(stream, "classname", cart);
  write_attribute(stream, "name", result->notes[NOTE_NAME]);
  fprintf(stream, " time=\"%.3f\">", strtod(result->notes[NOTE_SECONDS], NULL));
  if (result_failed(result)) write_failure(stream, result);
  fputs("</testcase>\n", stream);
}

void junit_write(FILE *stream, const Report *reports, size_t count) {
  fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n", stream);
  open_suite(stream, "<testsuites", "dusk8 test", reports_tally(reports, count));
  for (size_t i = 0; i < count; i++) {
    const Report *report = &reports[i];
    if (!report->results) continue;
    open_suite(stream, "  <testsuite", report->target->path, reports_tally(report, 1));
    for (int j = 0; j < arrlen(report->results); j++)
      write_case(stream, report->target->path, &report->results[j]);
    fputs("  </testsuite>\n", stream);
  }
  fputs("</testsuites>\n", stream);
}

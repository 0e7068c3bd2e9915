#include "runtime/base/list.h"
#include "tools/escape/markup.h"
#include "tools/testing/report_files.h"

static void open_suite(Bytes *out, const char *tag, const char *name, Tally tally) {
  text_add(out, tag);
  markup_write_between(out, " name=\"", name, "\"");
  text_add_format(out, " tests=\"%d\" failures=\"%d\" errors=\"0\" time=\"%.3f\">\n",
                  tally.passed + tally.failed, tally.failed, tally.seconds);
}

static void write_failure(Bytes *out, const Result *result) {
  AUTO_FREE char *details = result_details(result);
  markup_write_between(out, "\n      <failure message=\"", result->notes[NOTE_MESSAGE], "\"");
  markup_write_between(out, ">", details, "</failure>\n");
  // GitLab and Jenkins show a picture that is named like this beside the failure.
  const char *picture =
      result->notes[result->notes[NOTE_DIFFERENCE] ? NOTE_DIFFERENCE : NOTE_FRAME];
  if (picture)
    markup_write_between(out, "      <system-out>[[ATTACHMENT|", picture, "]]</system-out>\n");
  text_add(out, "    ");
}

static void write_case(Bytes *out, const char *cart, const Result *result) {
  markup_write_between(out, "    <testcase classname=\"", cart, "\"");
  markup_write_between(out, " name=\"", result->notes[NOTE_NAME], "\"");
  text_add_format(out, " time=\"%.3f\">", strtod(result->notes[NOTE_SECONDS], NULL));
  if (result_failed(result)) write_failure(out, result);
  text_add(out, "</testcase>\n");
}

void junit_write(Bytes *out, const Report *reports, size_t count) {
  text_add(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
  open_suite(out, "<testsuites", "dusk8 test", reports_tally(reports, count));
  for (size_t i = 0; i < count; i++) {
    const Report *report = &reports[i];
    if (!report->results) continue;
    open_suite(out, "  <testsuite", report->target->path, reports_tally(report, 1));
    EACH(const Result, result, report->results) write_case(out, report->target->path, result);
    text_add(out, "  </testsuite>\n");
  }
  text_add(out, "</testsuites>\n");
}

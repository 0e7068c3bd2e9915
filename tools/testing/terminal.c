#include "tools/testing/terminal.h"

#include "runtime/base/list.h"
#include "runtime/base/text.h"
#include "runtime/os/clock.h"
#include "runtime/os/process.h"
#include <string.h>

#define PROGRESS_INTERVAL 0.1

static const char GREEN[] = "\033[32m", RED[] = "\033[1;31m", PLAIN[] = "\033[0m";
static const char ERASE_LINE[] = "\r\033[K";
// A progress line that wrapped could not be erased.
static const char NO_WRAP[] = "\033[?7l", WRAP[] = "\033[?7h";

Terminal terminal_open(const Plan *plan, const Report *reports) {
  const char *no_color = getenv("NO_COLOR");
  bool is_live = process_has_terminal();
  return (Terminal){plan, reports, 0, is_live, is_live && !(no_color && *no_color)};
}

static void print_on_one_line(const char *text) {
  for (;;) {
    size_t size = strcspn(text, "\n");
    text_write_plain(stdout, text, size);
    if (!text[size]) return;
    putchar(' ');
    text += size + 1;
  }
}

static void print_colored(const Terminal *terminal, bool failed, const char *text) {
  if (terminal->has_color)
    printf("%s%s%s", failed ? RED : GREEN, text, PLAIN);
  else
    fputs(text, stdout);
}

static void print_verdict(const Terminal *terminal, const Report *report, bool failed,
                          const char *name) {
  print_colored(terminal, failed, failed ? "FAIL " : "ok   ");
  print_on_one_line(report->target->path);
  fputs(": ", stdout);
  print_on_one_line(name);
  putchar('\n');
}

static void print_report(const Terminal *terminal, const Report *report) {
  int folded = 0;
  EACH(const Result, result, report->results) {
    AUTO_FREE char *details = result_details(result);
    if (*details || !terminal->is_live || terminal->plan->verbose) {
      print_verdict(terminal, report, result_failed(result), result->notes[NOTE_NAME]);
      fputs(details, stdout);
    } else {
      folded++;
    }
  }
  if (folded == 0) return;
  AUTO_FREE char *summary =
      text_format("%d%s passed", folded, folded < arrlen(report->results) ? " more" : "");
  print_verdict(terminal, report, false, summary);
}

static void draw_progress(Terminal *terminal) {
  size_t count = arrlenu(terminal->plan->targets), complete = 0;
  for (size_t i = 0; i < count; i++) complete += terminal->reports[i].is_complete;
  const Report *report = &terminal->reports[terminal->printed];
  printf("%s%s[%zu/%zu] ", ERASE_LINE, NO_WRAP, complete, count);
  print_on_one_line(report->target->path);
  if (arrlen(report->results) > 0) {
    fputs(": ", stdout);
    print_on_one_line(arrlast(report->results).notes[NOTE_NAME]);
  }
  if (report->notes[NOTE_PROGRESS]) printf(" %s", report->notes[NOTE_PROGRESS]);
  fputs(WRAP, stdout);
  terminal->next_draw = clock_seconds() + PROGRESS_INTERVAL;
}

void terminal_update(void *context) {
  Terminal *terminal = context;
  size_t count = arrlenu(terminal->plan->targets);
  while (terminal->printed < count && terminal->reports[terminal->printed].is_complete) {
    if (terminal->is_live) fputs(ERASE_LINE, stdout);
    print_report(terminal, &terminal->reports[terminal->printed++]);
    terminal->next_draw = 0;
  }
  if (terminal->is_live && terminal->printed < count && clock_seconds() >= terminal->next_draw)
    draw_progress(terminal);
  fflush(stdout);
}

void terminal_close(Terminal *terminal, const char *page) {
  Tally tally = reports_tally(terminal->reports, arrlenu(terminal->plan->targets));
  if (page && (tally.failed > 0 || terminal->is_live)) {
    fputs("report: ", stdout);
    print_on_one_line(page);
    putchar('\n');
  }
  AUTO_FREE char *summary = text_format("%d passed, %d failed", tally.passed, tally.failed);
  print_colored(terminal, tally.failed > 0, summary);
  putchar('\n');
  fflush(stdout);
}

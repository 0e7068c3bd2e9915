#include "runtime/base/list.h"
#include "runtime/cart/lines.h"
#include "runtime/machine/recording.h"
#include "runtime/os/file.h"
#include "runtime/os/process.h"
#include "tools/command.h"
#include "tools/outputs.h"
#include "tools/testing/pool.h"
#include "tools/testing/report_files.h"
#include "tools/testing/terminal.h"
#include <errno.h>

enum { JOB_LIMIT = 1024 };

#define COUNT_LIMIT (UINT64_C(1) << 60)

static const char DEFAULT_OUTPUT[] = "build/test-results";

typedef void Writer(Bytes *out, const Report *reports, size_t count);

static bool read_shard(const char *text, uint64_t *index, uint64_t *count, Error *error) {
  if (!text) return true;
  Span rest = span_of(text), first = span_take_until(&rest, '/');
  if (span_whole(rest, 10, COUNT_LIMIT, count) && span_whole(first, 10, *count, index) &&
      *index > 0)
    return true;
  return fail(error, ERROR_USAGE, "--shard must be I/N with I from 1 to N, such as 2/4, not '%s'",
              text);
}

static char *page_path(const Plan *plan) {
  return text_format("%s/index.html", plan->output);
}

static bool check_outputs(const Arguments *arguments, const Plan *plan, Error *error) {
  const char *junit = option_text(arguments, "junit"), *lcov = option_text(arguments, "coverage");
  if (junit && lcov && (strcmp(junit, lcov) == 0 || path_is_same(junit, lcov)))
    return fail_at(error, ERROR_USAGE, junit, 0, "--junit and --coverage need a file each");

  AUTO_FREE char *page = page_path(plan);
  return (!junit || output_check(junit, OUTPUT_JUNIT, error)) &&
         (!lcov || output_check(lcov, OUTPUT_LCOV, error)) &&
         output_check(page, OUTPUT_REPORT_PAGE, error);
}

static bool make_plan(const Arguments *arguments, Plan *plan, Error *error) {
  const char *output = option_text(arguments, "output");
  *plan = (Plan){.output = output ? output : DEFAULT_OUTPUT,
                 .filter = option_text(arguments, "filter"),
                 .input = option_text(arguments, "input"),
                 .smoke_frames = DEFAULT_SMOKE_FRAMES,
                 .update = option_text(arguments, "update") != NULL,
                 .coverage = option_text(arguments, "coverage") != NULL,
                 .verbose = option_text(arguments, "verbose") != NULL};
  uint64_t work_cap = DEFAULT_WORK_CAP, shard = 1, shard_count = 1;
  if (!option_whole(arguments, "seed", 0, UINT64_MAX, &plan->seed, error) ||
      !option_whole(arguments, "frames", 1, RECORDING_FRAME_LIMIT, &plan->smoke_frames, error) ||
      !option_whole(arguments, "monkey", 1, COUNT_LIMIT, &plan->monkey_frames, error) ||
      !option_whole(arguments, "work-cap", 1, COUNT_LIMIT, &work_cap, error) ||
      !read_shard(option_text(arguments, "shard"), &shard, &shard_count, error))
    return false;
  plan->work_cap = (int64_t)work_cap;
  if (!*plan->output) return fail(error, ERROR_USAGE, "--output needs a folder's name");
  if (plan->input && plan->monkey_frames > 0)
    return fail(error, ERROR_USAGE, "--input replays one file, so it cannot go with --monkey");
  if (plan->input && !path_exists(plan->input))
    return fail_at(error, ERROR_USAGE, plan->input, 0, "cannot open: %s", strerror(errno));

  pool_serve(plan);
  for (int i = 0; i < arguments->operand_count; i++)
    if (!plan_add(plan, arguments->operands[i], error)) return false;
  if (!check_outputs(arguments, plan, error)) return false;
  plan->found_count = arrlenu(plan->targets);
  plan_keep_shard(plan, shard, shard_count);
  return true;
}

static bool write_report(const char *path, Writer *writer, const Report *reports, size_t count,
                         Error *error) {
  if (!path) return true;
  AUTO(Bytes) text = text_begin();
  writer(&text, reports, count);
  return folder_create_for(path, error) && file_write(path, text.data, text.size, error);
}

static void lcov_join(Bytes *out, const Report *reports, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (reports[i].notes[NOTE_LCOV]) text_add(out, reports[i].notes[NOTE_LCOV]);
}

static bool judge(const Plan *plan, const Report *reports, Error *error) {
  size_t count = arrlenu(plan->targets);
  Tally tally = reports_tally(reports, count);
  if (plan->found_count == 0)
    return fail(error, ERROR_CART,
                "no carts found: a cart is a .cart file or a folder with main.lua");
  // One shard may well have nothing to do.
  if (plan->filter && tally.passed + tally.failed == 0 && count == plan->found_count)
    return fail(error, ERROR_CART, "no test has '%s' in its name", plan->filter);
  return tally.failed == 0 || fail(error, ERROR_CART, "%s", "");
}

static bool report(const Arguments *arguments, Terminal *terminal, Error *error) {
  const Plan *plan = terminal->plan;
  const Report *reports = terminal->reports;
  size_t count = arrlenu(plan->targets);
  AUTO_FREE char *page = page_path(plan);
  bool has_page = write_report(page, page_write, reports, count, error);
  // A page that nobody asked for must not fail the tests of a read-only checkout.
  bool written = has_page || !option_text(arguments, "output");
  if (!has_page && written) command_warn(error->message);
  written &= write_report(option_text(arguments, "junit"), junit_write, reports, count, error);
  written &= write_report(option_text(arguments, "coverage"), lcov_join, reports, count, error);
  bool passed = written && judge(plan, reports, error);
  // The count is the last line, even where both streams go to one place.
  if (!passed && *error->message) command_warn(error->message);
  *error->message = '\0';
  terminal_close(terminal, has_page ? page : NULL);
  return passed;
}

static bool run(const Arguments *arguments, Error *error) {
  Plan plan;
  uint64_t jobs = (uint64_t)processor_count();
  bool passed = make_plan(arguments, &plan, error) &&
                option_whole(arguments, "jobs", 1, JOB_LIMIT, &jobs, error);
  size_t count = arrlenu(plan.targets);
  AUTO_FREE Report *reports = or_abort(calloc(count + 1, sizeof *reports));
  Terminal terminal = terminal_open(&plan, reports);
  passed = passed && pool_run(&plan, (int)jobs, reports, terminal_update, &terminal, error) &&
           report(arguments, &terminal, error);
  for (size_t i = 0; i < count; i++) report_free(&reports[i]);
  plan_free(&plan);
  return passed;
}

static const Option options[] = {
    {"update", NULL, "Write golden frames, and record input files' checksums again"},
    {"filter", "TEXT", "Run only the tests with TEXT in their name"},
    {"monkey", "FRAMES", "Explore each cart for this many frames, and shrink what fails"},
    {"seed", "N", "Seed the smoke runs and the monkey (default: 0)"},
    {"frames", "N", "Make each smoke run this long (default: 600)"},
    {"input", "FILE", "Only replay this input file, under the cart's invariants"},
    {"jobs", "N", "Test this many carts at once (default: one for each core)", 'j'},
    {"shard", "I/N", "Test only the Ith of N shares of the carts, counting from 1"},
    {"junit", "FILE", "Write the results as JUnit XML"},
    {"coverage", "FILE", "Write the line coverage of the carts' Lua as LCOV"},
    {"output", "FOLDER", "Put the page and failures' files here (default: build/test-results)",
     'o'},
    {"work-cap", "UNITS", "Cap the work of all of one cart's tests (default: 30000000000)"},
    {"verbose", NULL, "Show every test and its log lines", 'v'},
    {0}};

const Command command_test = {
    .name = "test",
    .order = 30,
    .operands = "PATH...",
    .summary = "Run carts' tests and replays, and hunt for crashes",
    .details = "PATH is a cart, a test file, or a folder to search for carts. Each cart runs with "
               "no input and with random input. Then come its Lua tests (NAME.test.lua beside it, "
               "or test/*.lua in "
               "its folder) and its input files (NAME.input and NAME.*.input, or test/*.input).\n\n"
               "Each failure leaves its last frame, an input file and the command that replays it, "
               "and one HTML page shows them all. The last line is 'N passed, N failed'.",
    .options = options,
    .run = run,
};

// Runs a cart headless, and prints its log lines and then a frame's time in microseconds.
//
//   time_cart CART [--frames N] [--skip N] [--repeat N] [--report best|mean|worst] [--window N]
//                  [--input FILE] [--set NAME=VALUE]...
//
// Every repeat is the same run, so each frame keeps its least time. `best` is the mean of the
// fastest --window frames in a row. The cart gets bench.setting(name), and bench.timed(fn): in a
// frame that calls it, only the time in `fn` counts.
#include "api/api.h"
#include "runtime/console/replay.h"
#include "runtime/os/clock.h"
#include "runtime/script/binding.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_FRAMES = 300, SETTING_LIMIT = 16 };

typedef struct Plan {
  int frames, skip, repeat, window;
  const char *report, *input;
  const char *settings[SETTING_LIMIT];
  int setting_count;
} Plan;

static Plan plan = {.repeat = 1, .window = 30, .report = "best"};

// The running frame's seconds in bench.timed; negative until it is called.
static double timed_seconds;

static int bench_timed(lua_State *L) {
  double start = clock_seconds();
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  timed_seconds = MAX(timed_seconds, 0) + (clock_seconds() - start);
  return lua_gettop(L);
}

static int bench_setting(lua_State *L) {
  size_t size;
  const char *name = check_string(L, 1, &size);
  for (int i = 0; i < plan.setting_count; i++) {
    if (strncmp(plan.settings[i], name, size) != 0 || plan.settings[i][size] != '=') continue;
    const char *value = plan.settings[i] + size + 1;
    if (!lua_stringtonumber(L, value)) lua_pushstring(L, value);
    return 1;
  }
  lua_pushnil(L);
  return 1;
}

static const ApiTopic BENCH_API = {
    .functions = (const ApiFunction[]){{"bench.timed", bench_timed, "(job: function, ...: any)"},
                                       {"bench.setting", bench_setting, "(name: string): any"},
                                       {0}}};

static void print_line(__attribute__((unused)) void *context, const char *line, size_t size) {
  printf("%.*s\n", (int)size, line);
}

static bool read_plan(int argc, char **argv) {
  static const struct option OPTIONS[] = {{"frames", 1, NULL, 'f'}, {"skip", 1, NULL, 'k'},
                                          {"repeat", 1, NULL, 'r'}, {"window", 1, NULL, 'w'},
                                          {"report", 1, NULL, 'p'}, {"input", 1, NULL, 'i'},
                                          {"set", 1, NULL, 's'},    {0}};
  for (int option; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
    if (option == '?' || plan.setting_count == SETTING_LIMIT) return false;
    int number = (int)strtol(optarg, NULL, 10);
    if (option == 'f') plan.frames = number;
    if (option == 'k') plan.skip = number;
    if (option == 'r') plan.repeat = number;
    if (option == 'w') plan.window = number;
    if (option == 'p') plan.report = optarg;
    if (option == 'i') plan.input = optarg;
    if (option == 's') plan.settings[plan.setting_count++] = optarg;
  }
  bool known =
      !strcmp(plan.report, "best") || !strcmp(plan.report, "mean") || !strcmp(plan.report, "worst");
  return known && optind == argc - 1 && plan.skip >= 0 && plan.repeat > 0 && plan.window > 0;
}

// Lowers each of `seconds` to what its frame takes in this run.
static bool run(const Cart *cart, const Recording *input, bool first, double *seconds,
                Error *error) {
  ConsoleOptions options = {.api = api_topics, .host_api = &BENCH_API};
  options.log = first ? print_line : NULL;
  replay_configure(input, &options);
  Console *console = console_create(cart, &options);
  bool ran = console_start(console, STEP_PLAIN);
  for (int frame = 0; ran && frame < plan.frames; frame++) {
    Input held = recording_input_at(input, (uint32_t)frame + 1);
    timed_seconds = -1;
    double start = clock_seconds();
    ran = console_step(console, held, STEP_PLAIN);
    double taken = timed_seconds < 0 ? clock_seconds() - start : timed_seconds;
    seconds[frame] = first ? taken : MIN(seconds[frame], taken);
  }
  *error = console->fault;
  console_destroy(console);
  return ran;
}

static double summarise(const double *seconds, int count) {
  int window = !strcmp(plan.report, "mean") ? count : MIN(plan.window, count);
  double best = HUGE_VAL, worst = 0, sum = 0;
  for (int i = 0; i < count; i++) {
    sum += seconds[i] - (i >= window ? seconds[i - window] : 0);
    if (i + 1 >= window) best = MIN(best, sum / window);
    worst = MAX(worst, seconds[i]);
  }
  return !strcmp(plan.report, "worst") ? worst : best;
}

static bool measure(const Cart *cart, const Recording *input, Error *error) {
  if (plan.frames == 0) plan.frames = plan.input ? (int)input->last_frame : DEFAULT_FRAMES;
  if (plan.frames <= plan.skip) return fail(error, ERROR_USAGE, "no frames are left to time");
  double *seconds = or_abort(calloc((size_t)plan.frames, sizeof *seconds));
  bool ran = true;
  for (int i = 0; ran && i < plan.repeat; i++) ran = run(cart, input, i == 0, seconds, error);
  if (ran) printf("%.3f\n", summarise(seconds + plan.skip, plan.frames - plan.skip) * 1e6);
  free(seconds);
  return ran;
}

int main(int argc, char **argv) {
  if (!read_plan(argc, argv)) {
    fputs("usage: see the top of test/bench/time_cart.c\n", stderr);
    return ERROR_USAGE;
  }
  Error error = {0};
  Recording input = {0};
  Cart *cart = cart_load(argv[optind], &error);
  bool succeeded = cart && (!plan.input || recording_read(plan.input, &input, &error)) &&
                   measure(cart, &input, &error);
  recording_free(&input);
  cart_free(cart);
  return succeeded ? 0 : error_report(&error, stderr);
}

// Each example is a whole test file, for a cart that draws nothing.
#include "api/test/bindings.h"
#include "api/test/test.h"
#include "runtime/script/script.h"

static const ApiField OPTION_FIELDS[] = {
    {"seed?", "integer", "The seed of the cart's random numbers. It is 0 by default."},
    {"save?", "any", "What `loadData` gives at the start."},
    {0}};

const ApiType test_options_type = {"TestOptions", "How a test's machine starts.", OPTION_FIELDS};

static const ApiFunction FUNCTIONS[] = {
    {"test.case", test_case,
     "(name: string, body: fun(state: table))\n"
     "(name: string, options: TestOptions, body: fun(state: table))",
     "Declares a test. It runs on a fresh machine, after `init` and before the first frame.",
     "test.case(\"starts from a save\", { seed = 7, save = { best = 3 } }, function()\n"
     "  test.equal(loadData().best, 3)\n"
     "end)"},
    {"test.step", test_step, "(frames?: integer)",
     "Runs one frame, or several, with no button held. The mouse stays where it is.",
     "test.case(\"a second passes\", function()\n"
     "  test.step(60)\n"
     "end)"},
    {"test.hold", test_hold, "(words: string, frames?: integer)",
     "Runs one frame, or several, with buttons held. The words are those of an input file.",
     "test.case(\"runs and aims\", function()\n"
     "  test.hold(\"right a mouse=64,40\", 30)\n"
     "end)"},
    {"test.press", test_press, "(words: string)",
     "Runs a frame with buttons held, and then a frame with none.",
     "test.case(\"clicks\", function()\n"
     "  test.press(\"mouse=64,40 mouseLeft\")\n"
     "end)"},
    {"test.waitUntil", test_wait_until,
     "(condition: function, limit?: integer, words?: string): integer",
     "Runs frames until the condition is true, and returns how many. It holds `words` meanwhile, "
     "and fails after `limit` frames, 600 by default.",
     "test.case(\"waits\", function()\n"
     "  test.waitUntil(function()\n"
     "    return test.frame() == 10\n"
     "  end, 60, \"right\")\n"
     "end)"},
    {"test.play", test_play, "(path: string)",
     "Plays an input file to its end. The path starts from the test file's folder. If no frame has "
     "run yet, the test takes its seed and save from the file, unless its options give them.",
     "test.case(\"finishes the level\", function()\n"
     "  test.play(\"solution.input\")\n"
     "end)"},
    {"test.frame", test_frame, "(): integer", "The number of frames that have run.",
     "test.case(\"counts frames\", function()\n"
     "  test.press(\"a\")\n"
     "  test.equal(test.frame(), 2)\n"
     "end)"},
    {"test.equal", test_equal, "(actual: any, expected: any, note?: string)",
     "Fails unless the values are equal. Tables are compared by their contents, and the message "
     "leads to the first difference.",
     "test.case(\"counts to three\", function()\n"
     "  test.equal(range(1, 4), { 1, 2, 3 })\n"
     "end)"},
    {"test.near", test_near,
     "(actual: number, expected: number, tolerance?: number, note?: string)",
     "Fails if the numbers differ by more than the tolerance, which is 0.000001 by default.",
     "test.case(\"adds\", function()\n"
     "  test.near(0.1 + 0.2, 0.3)\n"
     "end)"},
    {"test.errors", test_errors, "(body: function, text?: string): string",
     "Fails unless the function raises an error with `text` in its message. Returns the message.",
     "test.case(\"refuses\", function()\n"
     "  test.errors(function()\n"
     "    error(\"no such level\")\n"
     "  end, \"level\")\n"
     "end)"},
    {"test.golden", test_golden, "(name: string)",
     "Fails unless the screen matches a golden PNG, which `--update` writes. For `game.test.lua`, "
     "the name `title` means `game.title.png` beside it. A name that ends in `.png` is a path, "
     "inside the test's own folder.",
     "test.case(\"shows the title\", function()\n"
     "  test.step()\n"
     "  test.golden(\"title\")\n"
     "end)"},
    {"test.logs", test_logs, "(): string[]", "The lines that were logged since the last call.",
     "test.case(\"logs\", function()\n"
     "  log(\"hello\")\n"
     "  test.equal(test.logs(), { \"hello\" })\n"
     "end)"},
    {"test.invariant", test_invariant, "(name: string, check: function)",
     "Declares what must hold after every frame. The check gets `state`, and fails by returning "
     "`false` or raising an error. At the top of a file it also watches the smoke runs, the "
     "replays and the monkey.",
     "test.invariant(\"lives are never negative\", function(game)\n"
     "  return (game.lives or 0) >= 0\n"
     "end)"},
    {"test.work", test_work, "(): integer",
     "The work that the last frame took. It is counted, not timed: a unit is roughly a nanosecond.",
     "test.case(\"idles cheaply\", function()\n"
     "  test.step()\n"
     "  assert(test.work() < 100000)\n"
     "end)"},
    {"test.limitWork", test_limit_work, "(units?: integer)",
     "Fails any later frame that takes more work than this. No argument lifts the limit. At the "
     "top of a file it reaches as far as an invariant does.",
     "test.case(\"stays fast\", function()\n"
     "  test.limitWork(500000)\n"
     "  test.step(600)\n"
     "end)"},
    {"test.load", test_load, "(path: string): any",
     "Runs a file of helpers with the test's globals, and returns its result. The path starts from "
     "the test file's folder.",
     "local moves = test.load(\"helpers/moves.lua\")\n"
     "test.case(\"starts\", moves.start)"},
    {0}};

static const ApiType *const TYPES[] = {&test_options_type, NULL};

static const ApiGlobal GLOBALS[] = {{"state", "table",
                                     "In a test file, the table that the cart's callbacks get.",
                                     script_push_state},
                                    {0}};

const ApiTopic api_test = {
    .title = "Tests",
    .order = 1000,
    .summary = "Only the test files that `dusk8 test` runs have these. They also see the rest of "
               "the API, the cart's globals and its modules.",
    .functions = FUNCTIONS,
    .types = TYPES,
    .globals = GLOBALS,
};

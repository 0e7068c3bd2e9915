// What a cart defines, what its callbacks are given, and modules.
#include "runtime/script/binding.h"
#include "runtime/script/script.h"
#include <string.h>

static int require_module(lua_State *L) {
  size_t size;
  const char *name = check_string(L, 1, &size);
  if (strlen(name) != size) argument_error(L, 1, "must not contain a zero byte");
  script_require(L, name);
  return 1;
}

static int find_prompt(const char *word) {
  for (int prompt = 0; prompt < PROMPT_COUNT; prompt++) {
    bool is_second_players = prompt >= PAD_BUTTON_COUNT && prompt < PROMPT_REWIND;
    if (!is_second_players && strcmp(word, prompt_word(prompt)) == 0) return prompt;
  }
  return -1;
}

static int button_name(lua_State *L) {
  int prompt = find_prompt(check_string(L, 1, NULL)), player = opt_range(L, 2, 1, 2, 1);
  if (prompt < 0)
    argument_error(L, 1, "must be up, down, left, right, a, b, start, select, rewind or pause");

  if (player == 2 && prompt < PAD_BUTTON_COUNT) prompt += PAD_BUTTON_COUNT;
  lua_pushstring(L, machine_of(L)->heard.names[prompt]);
  return 1;
}

static const ApiFunction functions[] = {
    {"buttonName", button_name, "(button: string, player?: integer): string",
     "What to print in a prompt: the key or gamepad button that the player would press now for "
     "`button`, such as `Z`, `Enter` or `Cross`. It also takes `\"rewind\"` and `\"pause\"`, and "
     "gives `\"\"` where there is nothing to press. Call it as you draw, since the answer changes "
     "when the player rebinds a key or picks up a gamepad.",
     "print(4, 4, buttonName(\"a\") .. \" to jump\", 0)"},
    {"require", require_module, "(name: string): any",
     "Runs one of the cart's modules, once, and returns what it returned. In a cart folder, "
     "`enemies.bat` is the file `enemies/bat.lua`. Nothing outside the cart can be required.",
     "local found, bat = pcall(require, \"enemies.bat\")\n"
     "log(found, bat)"},
    {0},
};

#define BUTTON(name, summary)                                                                      \
  {name, "boolean", summary}, {name "Pressed", "boolean", "`" name "` went down this frame."}, {   \
    name "Released", "boolean", "`" name "` came up this frame."                                   \
  }

#define PAD_FIELDS                                                                                 \
  BUTTON("up", "Up is held."), BUTTON("down", "Down is held."), BUTTON("left", "Left is held."),   \
      BUTTON("right", "Right is held."), BUTTON("a", "The A button is held."),                     \
      BUTTON("b", "The B button is held."), BUTTON("start", "Start is held."),                     \
      BUTTON("select", "Select is held.")

static const ApiField pad_fields[] = {PAD_FIELDS, {0}};

static const ApiField input_fields[] = {
    PAD_FIELDS,
    BUTTON("mouseLeft", "The left mouse button is held."),
    BUTTON("mouseRight", "The right mouse button is held."),
    {"mouseX", "integer", "The mouse's column on the canvas."},
    {"mouseY", "integer", "The mouse's row on the canvas."},
    {"wheel", "integer", "The notches that the mouse wheel turned this frame, positive downwards."},
    {"keys", "table<string, boolean>",
     "With `-- keyboard: yes` in the header, the keys that are held, as in `input.keys.w`. They go "
     "by their place on a US keyboard."},
    {"keysPressed", "table<string, boolean>", "Those of `keys` that went down this frame."},
    {"text", "string", "With `-- keyboard: yes`, what was typed this frame, in UTF-8."},
    {"p2", "Pad", "The second player's buttons."},
    {0},
};

static const ApiType input_type = {
    "Input",
    "What `update` is told of the players, as a new table each frame. The keys are the arrows, A "
    "or Z for `a`, B or X for `b`, Enter for `start` and Space for `select`.",
    input_fields};

static const ApiType pad_type = {"Pad", "The second player's buttons.", pad_fields};

static const ApiGlobal globals[] = {
    {"initialState", "table",
     "If the cart sets it, this table is `state`; otherwise `state` starts empty."},
    {"init", "fun(state: table)", "Called once, after the cart's code has run."},
    {"update", "fun(state: table, input: Input, elapsed: number)",
     "Called 60 times a second. `elapsed` is always 1000/60."},
    {"draw", "fun(state: table)", "Called once after every `update`."},
    {0},
};

const ApiTopic api_cart = {
    .title = "The cart",
    .order = 0,
    .summary =
        "A cart defines any of these globals. It also has Lua 5.4's base, `string`, "
        "`table`, `math`, `utf8` and `coroutine` libraries, less whatever reaches files, the "
        "clock, bytecode or the collector. `math.random` follows the run's seed.",
    .functions = functions,
    .types = (const ApiType *const[]){&input_type, &pad_type, NULL},
    .globals = globals,
};

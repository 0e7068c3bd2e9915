// The SDL host: virtual joysticks, a dropped file and a tool's view. It needs no display.
#include "runtime/host/events.h"
#include "runtime/host/gamepads.h"
#include "test/unit/rig.h"

static Display display;
static Speaker speaker;

static void tick(void) {
  events_handle(rig.session, &display, &speaker);
  rig_tick(1);
}

static SDL_Joystick *plug_in(void) {
  int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                         SDL_CONTROLLER_BUTTON_MAX, 0);
  SDL_Joystick *joystick = SDL_JoystickOpen(device);
  assert_non_null(joystick);
  tick();
  return joystick;
}

static void unplug(SDL_Joystick *joystick) {
  for (int device = 0; device < SDL_NumJoysticks(); device++)
    if (SDL_JoystickGetDeviceInstanceID(device) == SDL_JoystickInstanceID(joystick))
      assert_int_equal(SDL_JoystickDetachVirtual(device), 0);
  tick();
  SDL_JoystickClose(joystick);
}

static void hold(SDL_Joystick *joystick, SDL_GameControllerButton button, bool down) {
  SDL_JoystickSetVirtualButton(joystick, button, down);
  tick();
}

static void press(SDL_Joystick *joystick, SDL_GameControllerButton button) {
  hold(joystick, button, true);
  hold(joystick, button, false);
}

TEST(every_button_of_a_pad_plugged_in_mid_game_works) {
  static const struct {
    SDL_GameControllerButton button;
    const char *line;
  } BUTTONS[] = {
      {SDL_CONTROLLER_BUTTON_A, " aPressed"},
      {SDL_CONTROLLER_BUTTON_B, " bPressed"},
      {SDL_CONTROLLER_BUTTON_X, " bPressed"},
      {SDL_CONTROLLER_BUTTON_START, " startPressed"},
      {SDL_CONTROLLER_BUTTON_BACK, " selectPressed"},
      {SDL_CONTROLLER_BUTTON_DPAD_UP, " upPressed"},
      {SDL_CONTROLLER_BUTTON_DPAD_DOWN, " downPressed"},
      {SDL_CONTROLLER_BUTTON_DPAD_LEFT, " leftPressed"},
      {SDL_CONTROLLER_BUTTON_DPAD_RIGHT, " rightPressed"},
  };
  rig_play(ECHO_CART);
  tick();
  SDL_Joystick *pad = plug_in();
  assert_string_equal(rig.session->notice, "gamepad ready for player 1");
  for (size_t i = 0; i < COUNT_OF(BUTTONS); i++) {
    press(pad, BUTTONS[i].button);
    assert_contains(rig_log(), BUTTONS[i].line);
  }
}

TEST(the_stick_has_a_dead_zone_and_does_not_chatter) {
  rig_play(ECHO_CART);
  SDL_Joystick *pad = plug_in();
  const Sint16 pushes[] = {-9000, -16000, -13000, -16000, -9000, 32767};
  for (size_t i = 0; i < COUNT_OF(pushes); i++) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, pushes[i]);
    tick();
  }
  assert_string_equal(rig_log(), "3 upPressed\n6 upReleased\n7 downPressed\n");
}

TEST(a_second_pad_is_player_two_and_a_replugged_one_gets_its_place_back) {
  rig_play(ECHO_CART);
  SDL_Joystick *first = plug_in(), *second = plug_in();
  hold(first, SDL_CONTROLLER_BUTTON_A, true);
  unplug(first);
  press(second, SDL_CONTROLLER_BUTTON_B);
  hold(plug_in(), SDL_CONTROLLER_BUTTON_B, true);
  assert_string_equal(rig_log(),
                      "3 aPressed\n4 aReleased\n5 p2.bPressed\n6 p2.bReleased\n8 bPressed\n");
}

TEST(a_pad_alone_picks_a_cart_rewinds_and_restarts) {
  rig_start(NULL);
  SDL_Joystick *pad = plug_in();
  press(pad, SDL_CONTROLLER_BUTTON_A);
  rig_tick(19);
  hold(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, true);
  rig_tick(4);
  assert_frame(15);
  hold(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, false);
  press(pad, SDL_CONTROLLER_BUTTON_Y);
  assert_screen(SCREEN_PAUSED);
  press(pad, SDL_CONTROLLER_BUTTON_DPAD_DOWN);
  press(pad, SDL_CONTROLLER_BUTTON_A);
  assert_frame(1);
  assert_string_equal(rig_log(), "");
}

TEST(a_nintendo_pad_goes_by_place_and_is_named_by_its_labels) {
  assert_false(SDL_GetHintBoolean(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, true));
  rig_play("function update(_, input) if input.aPressed then log(buttonName('a')) end end");

  // SDL's database has two mappings for such a pad, and this is how each says when it holds.
  SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                         .nbuttons = 2,
                                         .vendor_id = 0x057e,
                                         .product_id = 0x2009};
  int device = SDL_JoystickAttachVirtualEx(&description);
  char guid[33], mapping[200];
  SDL_JoystickGetGUIDString(SDL_JoystickGetDeviceGUID(device), guid, sizeof guid);
  for (int by_label = 0; by_label <= 1; by_label++) {
    snprintf(mapping, sizeof mapping,
             "%s,Pro,a:b%d,b:b%d,hint:%sSDL_GAMECONTROLLER_USE_BUTTON_LABELS:=1,", guid, by_label,
             !by_label, by_label ? "" : "!");
    SDL_GameControllerAddMapping(mapping);
  }
  SDL_Joystick *pad = SDL_JoystickOpen(device);
  SDL_PushEvent(&(SDL_Event){.cdevice = {.type = SDL_CONTROLLERDEVICEADDED, .which = device}});
  tick();
  press(pad, 0); // the lowest
  assert_string_equal(rig_log(), "B\n");
}

static bool may_lock_after(int ticks) {
  rig_tick(ticks);
  display_show(&display, rig.session);
  return SDL_IsScreenSaverEnabled();
}

TEST(the_screen_may_lock_unless_someone_is_playing) {
  Error error;
  SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
  assert_true(display_open(&display, NULL, &error));
  rig_start(NULL);
  assert_true(may_lock_after(1));
  rig_press("Z");
  assert_false(may_lock_after(1));
  rig_press("Escape");
  assert_true(may_lock_after(1));

  rig_press("Escape");
  assert_false(may_lock_after(FRAME_RATE));
  rig.session->idle_ticks += 3 * 60 * FRAME_RATE;
  assert_true(may_lock_after(1));
  rig_press("Left");
  assert_false(may_lock_after(1));
  display_close(&display);
  display = (Display){0};
}

TEST(a_dropped_cart_plays) {
  rig_start(NULL);
  rig_write("a café.cart", "log('dropped') function draw() end");
  SDL_Event drop = {.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(rig_path("a café.cart"))}};
  SDL_PushEvent(&drop);
  tick(); // NOLINT(clang-analyzer-unix.Malloc): the handler frees the path
  assert_string_equal(rig_log(), "dropped\n");
  assert_string_equal(rig.session->title, "a café");
}

static char heard[128];

static bool hear(void *context, const ToolEvent *event) {
  (void)context;
  if (event->kind == TOOL_KEY) snprintf(heard, sizeof heard, "%s %d", event->text, event->is_down);
  if (event->kind == TOOL_POINTER)
    snprintf(heard, sizeof heard, "%d,%d %d %d", event->x, event->y, event->buttons, event->wheel);
  return true;
}

static void click_at(int x, int y) {
  for (int down = 1; down >= 0; down--) {
    SDL_Event event = {.button = {.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                  .button = SDL_BUTTON_LEFT,
                                  .state = (Uint8)down,
                                  .x = x,
                                  .y = y}};
    SDL_PushEvent(&event);
    tick();
  }
}

TEST(a_tool_hears_everything_and_the_game_only_clicks_on_its_own_square) {
  static uint32_t rgba[300 * 200];
  const ToolView view = {300, 200, 2, rgba, .game_left = 100, .game_top = 50, .game_scale = 1};
  rig.options.tool = (SessionTool){.view = &view, .hear = hear};
  Error error;
  SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
  assert_true(display_open(&display, &view, &error));
  SDL_SetWindowSize(display.window, 600, 400);
  rig_play(
      "function update(_, i) if i.mouseLeftPressed then log(i.mouseX .. ',' .. i.mouseY) end end");
  tick();
  display_show(&display, rig.session);
  click_at(198, 120);
  assert_string_equal(heard, "99,60 0 0");
  click_at(210, 121);
  assert_string_equal(rig_log(), "5,10\n");
  SDL_PushEvent(
      &(SDL_Event){.key = {.type = SDL_KEYDOWN, .state = 1, .repeat = 1, .keysym.sym = SDLK_F2}});
  tick();
  assert_string_equal(heard, "F2 1");
  display_close(&display);
}

static int set_up(void **state) {
  // There is no window to have the focus, and real pads must not take the players' places.
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000,0x057e/0x2009");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  gamepads_start();
  return rig_set_up(state);
}

static int tear_down(void **state) {
  SDL_Quit();
  return rig_tear_down(state);
}

#define HOST_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  Error error;
  if (!sdl_load(&error)) return error_report(&error, stderr);
  const struct CMUnitTest tests[] = {
      HOST_TEST(every_button_of_a_pad_plugged_in_mid_game_works),
      HOST_TEST(the_stick_has_a_dead_zone_and_does_not_chatter),
      HOST_TEST(a_second_pad_is_player_two_and_a_replugged_one_gets_its_place_back),
      HOST_TEST(a_pad_alone_picks_a_cart_rewinds_and_restarts),
      HOST_TEST(a_nintendo_pad_goes_by_place_and_is_named_by_its_labels),
      HOST_TEST(the_screen_may_lock_unless_someone_is_playing),
      HOST_TEST(a_dropped_cart_plays),
      HOST_TEST(a_tool_hears_everything_and_the_game_only_clicks_on_its_own_square),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

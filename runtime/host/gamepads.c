#include "runtime/host/gamepads.h"

static const PadButton PAD_BUTTON_OF[] = {
    [SDL_CONTROLLER_BUTTON_A] = PAD_SOUTH,
    [SDL_CONTROLLER_BUTTON_B] = PAD_EAST,
    [SDL_CONTROLLER_BUTTON_X] = PAD_WEST,
    [SDL_CONTROLLER_BUTTON_Y] = PAD_NORTH,
    [SDL_CONTROLLER_BUTTON_BACK] = PAD_BACK,
    [SDL_CONTROLLER_BUTTON_GUIDE] = PAD_GUIDE,
    [SDL_CONTROLLER_BUTTON_START] = PAD_START,
    [SDL_CONTROLLER_BUTTON_LEFTSTICK] = PAD_LEFT_STICK,
    [SDL_CONTROLLER_BUTTON_RIGHTSTICK] = PAD_RIGHT_STICK,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = PAD_LEFT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = PAD_RIGHT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = PAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = PAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = PAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = PAD_RIGHT,
};

void gamepads_start(void) {
  // By place, as in a browser: SDL would swap a Nintendo pad's A and B.
  sdl.SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  // Pads that are already plugged in arrive as events too.
  sdl.InitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static Device device_of(SDL_GameController *pad) {
  switch (sdl.GameControllerGetType(pad)) {
  case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
#if SDL_VERSION_ATLEAST(2, 24, 0)
  case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR:
#endif
    return DEVICE_NINTENDO;
  case SDL_CONTROLLER_TYPE_PS3:
  case SDL_CONTROLLER_TYPE_PS4:
  case SDL_CONTROLLER_TYPE_PS5:
    return DEVICE_PLAYSTATION;
  default:
    return DEVICE_XBOX;
  }
}

static void plug_in(Session *session, int device) {
  SDL_JoystickID id = sdl.JoystickGetDeviceInstanceID(device);
  SDL_GameController *pad =
      sdl.GameControllerFromInstanceID(id) ? NULL : sdl.GameControllerOpen(device);
  if (pad) session_pad_connect(session, id, device_of(pad));
}

static void unplug(Session *session, SDL_JoystickID id) {
  SDL_GameController *pad = sdl.GameControllerFromInstanceID(id);
  if (!pad) return;
  sdl.GameControllerClose(pad);
  session_pad_disconnect(session, id);
}

static void move_stick(Session *session, SDL_JoystickID id) {
  SDL_GameController *pad = sdl.GameControllerFromInstanceID(id);
  if (!pad) return;
  double x = sdl.GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTX);
  double y = sdl.GameControllerGetAxis(pad, SDL_CONTROLLER_AXIS_LEFTY);
  controls_pad_stick(&session->controls, id, x / SDL_JOYSTICK_AXIS_MAX, y / SDL_JOYSTICK_AXIS_MAX);
}

void gamepads_handle(Session *session, const SDL_Event *event) {
  switch (event->type) {
  case SDL_CONTROLLERDEVICEADDED:
    plug_in(session, event->cdevice.which);
    break;
  case SDL_CONTROLLERDEVICEREMOVED:
    unplug(session, event->cdevice.which);
    break;
  case SDL_CONTROLLERAXISMOTION:
    move_stick(session, event->caxis.which);
    break;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    if (event->cbutton.button < COUNT_OF(PAD_BUTTON_OF))
      controls_pad_button(&session->controls, event->cbutton.which,
                          PAD_BUTTON_OF[event->cbutton.button], event->cbutton.state);
    break;
  default:
    break;
  }
}

// What to call the key or button for an action, on the device that the player has in hand.
#pragma once

#include "runtime/machine/events.h"
#include "runtime/player/controls.h"

// "" if the pad has no button for it.
const char *pad_button_name(Device device, Action action);

// For menus, which take the keys that a cart with the keyboard keeps from its buttons.
const char *menu_button_name(const Controls *controls, Action action);

// For the game: see events.h. "" if there is nothing to press.
const char *prompt_name(const Controls *controls, int prompt);

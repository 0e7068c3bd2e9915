#include "runtime/machine/keys.h"

#include "runtime/cart/lines.h"

// clang-format off
const char *const KEY_NAMES[] = {
    "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s",
    "t", "u", "v", "w", "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "space",
    "enter", "backspace", "tab", "shift", "ctrl", "alt", "up", "down", "left", "right", "minus",
    "equal", "bracketleft", "bracketright", "backslash", "semicolon", "quote", "backquote", "comma",
    "period", "slash", "capslock", "insert", "delete", "home", "end", "pageup", "pagedown",
    "numpad0", "numpad1", "numpad2", "numpad3", "numpad4", "numpad5", "numpad6", "numpad7",
    "numpad8", "numpad9", "numpaddivide", "numpadmultiply", "numpadsubtract", "numpadadd",
    "numpadenter", "numpaddecimal", "numpadequal", "numpadcomma", "numlock", "intlbackslash",
    "intlro", "intlyen", "metaleft", "metaright", "contextmenu", "printscreen", "scrolllock",
    "pause"
};
// clang-format on

int key_named(const char *name, size_t size) {
  for (int key = 0; key < KEY_COUNT; key++)
    if (span_is((Span){name, size}, KEY_NAMES[key])) return key;
  return KEY_NONE;
}

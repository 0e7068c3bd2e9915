// Changing a copy of dusk8.exe in place, on any system. The format is Microsoft's PE.
#pragma once

#include "runtime/base/text.h"
#include "runtime/host/window.h"

bool is_windows_program(Bytes program);

// Gives it the title and the icon that Windows shows, and makes it open no terminal. False if it
// is damaged.
bool windows_program_dress(Bytes program, const char *title, const Icon *icon);

// Saves and settings, in the page's storage.
#pragma once

#include "runtime/player/storage.h"

extern const Storage BROWSER_STORAGE;

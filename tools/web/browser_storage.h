// Saves and settings, in the page's storage.
#pragma once

#include "runtime/saves/storage.h"

extern const Storage BROWSER_STORAGE;

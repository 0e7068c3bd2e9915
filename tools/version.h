// The release's number. The makefiles read it from here too.
#pragma once

#define DUSK8_VERSION "0.1.0"

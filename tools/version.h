// This release. The makefiles take the version from the last word of this file.
#pragma once

#define DUSK8_RELEASE_DATE "2027-01-02"
#define DUSK8_VERSION "0.2.0"

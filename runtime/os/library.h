// Shared libraries that are loaded only when they are needed. The build for Windows loads none.
#pragma once

// Each returns NULL on failure, and library_problem then says why.
void *library_open(const char *name);
void *library_function(void *library, const char *name);
const char *library_problem(void);

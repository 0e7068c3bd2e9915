// Counts where a cart is found running when a timer interrupts it. The VM does nothing to help, so
// it costs other runs nothing and a cart cannot tell.
#pragma once

#include "runtime/machine/machine.h"

typedef struct Profile Profile;

// A Lua function, or the calls of one API or library function from one line.
typedef struct ProfileEntry {
  const char *name, *file; // they last as long as the profile and the cart
  int line;
  uint64_t own;   // samples in its own code
  uint64_t total; // and in what it called; only for a Lua function
} ProfileEntry;

// Both lists are stb_ds arrays, for the caller to free.
typedef struct ProfileResult {
  ProfileEntry *functions, *calls; // those that any sample found, in no order
  uint64_t samples;
  uint64_t outside; // samples with none of the cart's functions running
} ProfileResult;

Profile *profile_create(const Cart *cart);
void profile_free(Profile *profile);

// Follows a machine that has not started, in place of any earlier one. Samples add up. It takes
// over the host's `compiled` and `context`.
void profile_attach(Profile *profile, Machine *machine, MachineHost *host);

// Samples count only between these two. Pause at least once every PROFILE_BURST samples.
enum { PROFILE_BURST = 1 << 16 };
void profile_resume(Profile *profile);
void profile_pause(Profile *profile);

// For a signal handler on the thread that runs the cart.
void profile_sample(Profile *profile);

uint64_t profile_sample_count(const Profile *profile);
ProfileResult profile_result(const Profile *profile);

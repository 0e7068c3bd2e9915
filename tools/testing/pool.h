// Tests each cart in a process of its own, so that one that crashes fails alone.
#pragma once

#include "tools/testing/report.h"

// Call this once the plan has its options, and before it has targets: see worker_serve.
void pool_serve(const Plan *plan);

// `reports` has one entry for each target, all zeros. `changed` is called as news arrives.
bool pool_run(const Plan *plan, int jobs, Report *reports, void (*changed)(void *context),
              void *context, Error *error);

// Chooses where each burst starts. A lead is one way of choosing, and those that pay get more
// turns.
#pragma once

#include "tools/monkey/archive.h"

// Each Measure is a lead too.
enum {
  LEAD_TELLING_VALUE = MEASURE_COUNT,
  LEAD_GROWING_VARIABLE,
  LEAD_LATEST,
  LEAD_LATEST_SITUATION,
  LEAD_COUNT
};

// Starts as all zeros.
typedef struct Leads {
  uint32_t luck[LEAD_COUNT];        // how often each has paid of late
  uint32_t last_bursts[LEAD_COUNT]; // of the sight that each last led to
  int current;
  bool has_paid; // set by the caller when the burst finds something
} Leads;

// Begins a burst. NULL if there is no place to start from.
Place *leads_follow(Leads *leads, Archive *archive);

// Real time, for hosts and benchmarks. Nothing inside a machine may read it.
#pragma once

// Since some moment in the past. It never runs backwards.
double clock_seconds(void);

// How long the calling thread has had a processor. A difference may be short by up to `step`.
typedef struct ProcessorTime {
  double seconds, step;
} ProcessorTime;

ProcessorTime clock_processor(void);

// Until clock_stop_ticks, interrupts the calling thread at about this interval to call `tick`,
// which may do no more than a signal handler may.
void clock_start_ticks(int microseconds, void (*tick)(void));
void clock_stop_ticks(void);

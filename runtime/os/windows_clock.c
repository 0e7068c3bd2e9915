// The clock on Windows.
#ifdef _WIN32
#include "runtime/os/clock.h"
#include <stdint.h>
#include <windows.h>

double clock_seconds(void) {
  LARGE_INTEGER count, rate;
  QueryPerformanceCounter(&count);
  QueryPerformanceFrequency(&rate);
  return (double)count.QuadPart / (double)rate.QuadPart;
}

static double seconds_of(FILETIME time) {
  return (double)((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) * 1e-7;
}

ProcessorTime clock_processor(void) {
  FILETIME created, ended, in_system, in_program;
  GetThreadTimes(GetCurrentThread(), &created, &ended, &in_system, &in_program);
  return (ProcessorTime){seconds_of(in_system) + seconds_of(in_program), 1.0 / 64};
}

static struct {
  void (*tick)(void);
  int microseconds;
  HANDLE watched, ticker, stop;
} ticks;

// There are no signals, so a thread of its own halts the other for each tick.
static DWORD WINAPI run_ticker(void *unused) {
  (void)unused;
  enum { HIGH_RESOLUTION = 2 }; // which Windows has had since 2018
  HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
  LARGE_INTEGER delay = {.QuadPart = -10LL * ticks.microseconds};
  while (SetWaitableTimer(timer, &delay, 0, NULL, NULL, FALSE) &&
         WaitForMultipleObjects(2, (HANDLE[]){ticks.stop, timer}, FALSE, INFINITE) !=
             WAIT_OBJECT_0) {
    CONTEXT context = {.ContextFlags = CONTEXT_CONTROL};
    SuspendThread(ticks.watched);
    if (GetThreadContext(ticks.watched, &context)) ticks.tick(); // only now has it surely halted
    ResumeThread(ticks.watched);
  }
  CloseHandle(timer);
  return 0;
}

void clock_start_ticks(int microseconds, void (*tick)(void)) {
  ticks.tick = tick;
  ticks.microseconds = microseconds;
  ticks.watched =
      OpenThread(THREAD_SUSPEND_RESUME | THREAD_GET_CONTEXT, FALSE, GetCurrentThreadId());
  ticks.stop = CreateEventW(NULL, TRUE, FALSE, NULL);
  ticks.ticker = CreateThread(NULL, 0, run_ticker, NULL, 0, NULL);
}

void clock_stop_ticks(void) {
  SetEvent(ticks.stop);
  WaitForSingleObject(ticks.ticker, INFINITE);
  CloseHandle(ticks.ticker);
  CloseHandle(ticks.stop);
  CloseHandle(ticks.watched);
}
#endif

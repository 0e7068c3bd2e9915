// Ticks and sound against clocks that never quite agree.
#include "runtime/base/random.h"
#include "runtime/player/pacer.h"
#include "runtime/player/sound_feed.h"
#include "runtime/player/viewport.h"
#include "test/unit/unit.h"
#include <math.h>
#include <stdlib.h>

// A host that sleeps until the next tick, wakes up to 2 ms late, and then waits for its display.
typedef struct Host {
  double refresh_rate; // 0 for no vsync
  double now;
  Pacer pacer;
  Random random;
} Host;

static int host_wake(Host *host) {
  if (host->refresh_rate > 0) host->now = ceil(host->now * host->refresh_rate) / host->refresh_rate;
  host->now = fmax(host->now, host->pacer.next) + random_fraction(&host->random) * 0.002;
  return pacer_take(&host->pacer, host->now);
}

TEST(every_display_gets_sixty_ticks_a_second_and_no_idle_wakes) {
  const double rates[] = {0, 24, 30, 50, 59.94, 60, 75, 144, 240};
  for (size_t i = 0; i < COUNT_OF(rates); i++) {
    Host host = {.refresh_rate = rates[i]};
    int total = 0;
    while (host.now < 600) {
      int ticks = host_wake(&host);
      assert_in_range(ticks, 1, rates[i] == 0 || rates[i] >= 75 ? 1 : 3);
      total += ticks;
    }
    assert_in_range(total, 600 * FRAME_RATE - 1, 600 * FRAME_RATE + 3);
  }
}

TEST(a_host_that_asks_on_every_refresh_gets_the_same) {
  Pacer pacer = {0};
  int total = 0;
  for (int refresh = 0; refresh < 144 * 100; refresh++)
    total += pacer_take(&pacer, refresh / 144.0);
  assert_int_equal(total, 100 * FRAME_RATE);
}

TEST(a_clock_of_whole_milliseconds_gets_only_the_uneven_frames_that_its_display_needs) {
  static const struct {
    double rate;
    int usual, fewer, more;
  } DISPLAYS[] = {{59.94, 1, 0, 36}, {60, 1, 0, 0}, {60.05, 1, 30, 0}, {29.97, 2, 0, 36}};

  for (size_t i = 0; i < COUNT_OF(DISPLAYS); i++) {
    Pacer pacer = {0};
    int fewer = 0, more = 0;
    pacer_take(&pacer, 7);
    for (int refresh = 1; refresh <= 600 * DISPLAYS[i].rate; refresh++) {
      int ticks = pacer_take(&pacer, floor((7.0002 + refresh / DISPLAYS[i].rate) * 1000) / 1000);
      fewer += ticks < DISPLAYS[i].usual;
      more += ticks > DISPLAYS[i].usual;
    }
    assert_in_range(fewer, MAX(DISPLAYS[i].fewer - 1, 0), DISPLAYS[i].fewer);
    assert_in_range(more, MAX(DISPLAYS[i].more - 1, 0), DISPLAYS[i].more);
  }
}

TEST(a_stall_or_a_jump_of_the_clock_brings_no_burst) {
  const double stalls[] = {0.1, 1, 8 * 3600, -3600};
  for (size_t i = 0; i < COUNT_OF(stalls); i++) {
    Pacer pacer = {0};
    pacer_take(&pacer, 5000);
    assert_int_equal(pacer_take(&pacer, 5000 + stalls[i]), 1);
    assert_int_equal(pacer_take(&pacer, 5000 + stalls[i] + 0.01), 0);
    assert_int_equal(pacer_take(&pacer, 5000 + stalls[i] + 0.017), 1);
  }
}

enum { DEVICE_BUFFER = 512 };
static const double SETTLING = 0.5; // seconds for the feed to learn the rhythm of the display

// The device takes a buffer at a time, by a clock that is `skew` faster than the host's. Only the
// number of samples matters here, so frames are counted and not mixed.
static void play_for(double seconds, double refresh_rate, double skew) {
  static SoundFeed feed;
  feed = (SoundFeed){0};
  Host host = {.refresh_rate = refresh_rate};
  double device_time = 0;
  size_t backlog = 0;
  while (host.now < seconds) {
    int ticks = host_wake(&host);
    while (device_time < host.now) {
      device_time += DEVICE_BUFFER / (AUDIO_RATE * (1 + skew));
      if (host.now > SETTLING) assert_true(backlog >= DEVICE_BUFFER);
      backlog -= MIN(backlog, (size_t)DEVICE_BUFFER);
    }
    assert_true((double)(backlog + DEVICE_BUFFER) / AUDIO_RATE < 0.05);
    feed.frame_count = ticks;
    size_t count = sound_feed_take(&feed, backlog, host.pacer.lateness),
           exact = (size_t)ticks * AUDIO_FRAME_SAMPLES;
    if (host.now > SETTLING) assert_in_range(count, exact * 0.995, exact * 1.005);
    backlog += count;
  }
}

TEST(an_hour_of_sound_is_never_dry_dropped_or_late) {
  play_for(3600, 0, 0.0005);
}

TEST(nor_is_it_with_other_displays_and_worse_clocks) {
  const double rates[] = {30, 59.94, 60, 75, 144};
  for (size_t i = 0; i < 2 * COUNT_OF(rates); i++)
    play_for(40, rates[i / 2], i % 2 ? 0.002 : -0.002);
}

typedef struct Hearing {
  int gaps, drops; // after the first two seconds
  size_t longest;  // backlog, in the last two
} Hearing;

// A sound server wakes once a quantum, and takes that much at once. The host stalls at `stall_at`.
static Hearing play_in_gulps(size_t quantum, double refresh_rate, double stall_at) {
  enum { SECONDS = 60 };
  static SoundFeed feed;
  feed = (SoundFeed){0};
  Host host = {.refresh_rate = refresh_rate};
  Hearing heard = {0};
  double device_time = 0;
  size_t backlog = 0;

  while (host.now < SECONDS) {
    if (host.now > stall_at && host.now < stall_at + 0.1) host.now += 0.5;
    feed.frame_count = host_wake(&host);
    while (device_time < host.now) {
      device_time += (double)quantum / (AUDIO_RATE * 1.0005);
      heard.gaps += host.now > 2 && backlog < quantum;
      backlog -= MIN(backlog, quantum);
    }

    if (host.now > SECONDS - 2) heard.longest = MAX(heard.longest, backlog);
    size_t count = sound_feed_take(&feed, backlog, host.pacer.lateness);
    heard.drops += host.now > 2 && count == 0;
    backlog += count;
  }
  return heard;
}

TEST(the_queue_grows_to_fit_a_device_that_takes_large_gulps) {
  const double rates[] = {0, 30, 59.94, 60, 144};
  for (size_t quantum = 1024; quantum <= 4096; quantum += 512)
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
      Hearing heard = play_in_gulps(quantum, rates[i], HUGE_VAL);
      if (heard.gaps || heard.drops)
        fail_msg("%d gaps and %d drops with %d at %g Hz", heard.gaps, heard.drops, (int)quantum,
                 rates[i]);
      assert_in_range(heard.longest, 0, 2 * quantum + 1024);
    }
}

TEST(a_stall_of_the_host_does_not_lengthen_the_queue) {
  assert_in_range(play_in_gulps(DEVICE_BUFFER, 60, 57).longest, 1, SOUND_BACKLOG_LIMIT);
}

TEST(a_device_that_stalls_is_sent_no_more) {
  static SoundFeed feed;
  size_t backlog = 0;
  for (int i = 0; i < 100; i++) {
    sound_feed_add(&feed, NULL, NULL, 1);
    backlog += sound_feed_take(&feed, backlog, 0);
  }
  assert_in_range(backlog, 1, SOUND_BACKLOG_LIMIT + AUDIO_FRAME_SAMPLES);
}

TEST(stretching_and_stopping_make_no_click) {
  static SoundFeed feed;
  int16_t wave[AUDIO_FRAME_SAMPLES];
  int last = 0, loudest = 0;
  for (int frame = 0; frame < 40; frame++) {
    for (int i = 0; i < AUDIO_FRAME_SAMPLES; i++)
      wave[i] = (int16_t)(20000 * sin((frame * AUDIO_FRAME_SAMPLES + i) / 50.0));
    sound_feed_add(&feed, frame < 35 ? wave : NULL, NULL, 0.5);
    size_t count = sound_feed_take(&feed, frame < 15 ? 100 : SOUND_BACKLOG_LIMIT, 0);
    for (size_t i = 0; i < count; last = feed.output[i++]) {
      assert_in_range(abs(feed.output[i] - last), 0, 205);
      loudest = MAX(loudest, feed.output[i]);
    }
  }
  assert_in_range(loudest, 9990, 10000);
  assert_int_equal(last, 0);
}

TEST(any_window_has_whole_pixels_and_a_mouse_that_lines_up) {
  Random random = {3};
  for (int trial = 0; trial < 2000; trial++) {
    int width = random_between(&random, 128, 4000), height = random_between(&random, 128, 2200);
    Viewport view = viewport_fit(width, height, SCREEN_SIZE, SCREEN_SIZE);
    int side = view.scale * SCREEN_SIZE;
    assert_in_range(MIN(width, height) - side, 0, SCREEN_SIZE - 1);
    assert_in_range(width - side - 2 * view.left, 0, 1);
    assert_in_range(height - side - 2 * view.top, 0, 1);
    int pixel = random_between(&random, 0, SCREEN_SIZE - 1);
    int x = view.left + pixel * view.scale, y = view.top + (pixel + 1) * view.scale - 1;
    assert_true(viewport_to_screen(view, &x, &y));
    assert_true(x == pixel && y == pixel);
    x = -5, y = height + 5;
    assert_false(viewport_to_screen(view, &x, &y));
    assert_true(x == 0 && y == SCREEN_SIZE - 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_display_gets_sixty_ticks_a_second_and_no_idle_wakes),
      cmocka_unit_test(a_host_that_asks_on_every_refresh_gets_the_same),
      cmocka_unit_test(
          a_clock_of_whole_milliseconds_gets_only_the_uneven_frames_that_its_display_needs),
      cmocka_unit_test(a_stall_or_a_jump_of_the_clock_brings_no_burst),
      cmocka_unit_test(an_hour_of_sound_is_never_dry_dropped_or_late),
      cmocka_unit_test(nor_is_it_with_other_displays_and_worse_clocks),
      cmocka_unit_test(the_queue_grows_to_fit_a_device_that_takes_large_gulps),
      cmocka_unit_test(a_stall_of_the_host_does_not_lengthen_the_queue),
      cmocka_unit_test(a_device_that_stalls_is_sent_no_more),
      cmocka_unit_test(stretching_and_stopping_make_no_click),
      cmocka_unit_test(any_window_has_whole_pixels_and_a_mouse_that_lines_up),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}

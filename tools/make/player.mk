# The test that links SDL, and the program behind the rewind rows of make bench.

EVENTS_TEST := $(BUILD)/test/window/events_test
TIME_REWIND := $(BUILD)/bench/time_rewind

$(call objects_of,test/window/events_test.c): UNIT_FLAGS = $(SDL_FLAGS)

$(EVENTS_TEST): $(call objects_of,test/window/events_test.c) $(HOST_OBJECTS) \
  $(BUILD)/test/helpers.a $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@echo "  link $@"
	@$(LINK) $^ -lcmocka $(SDL_LIBS) $(LIBS) -o $@

ifneq ($(filter sdl,$(LIBRARIES)),)
EXTRA_TESTS += $(EVENTS_TEST)
test-programs: $(EVENTS_TEST)
endif

$(TIME_REWIND): $(call objects_of,test/bench/time_rewind.c) $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@echo "  link $@"
	@$(LINK) $^ $(LIBS) -o $@

bench test-programs: $(TIME_REWIND)

# The test that links SDL, and the program behind the rewind rows of make bench.

GAMEPAD_TEST := $(BUILD)/test/window/gamepad_test
TIME_REWIND := $(BUILD)/bench/time_rewind

$(call objects_of,test/window/gamepad_test.c): UNIT_FLAGS = $(SDL_FLAGS)

$(GAMEPAD_TEST): $(call objects_of,test/window/gamepad_test.c) $(HOST_OBJECTS) \
  $(BUILD)/test/helpers.a $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@echo "  link $@"
	@$(LINK) $^ -lcmocka $(SDL_LIBS) $(LIBS) -o $@

ifneq ($(filter sdl,$(LIBRARIES)),)
EXTRA_TESTS += $(GAMEPAD_TEST)
test-programs: $(GAMEPAD_TEST)
endif

$(TIME_REWIND): $(call objects_of,test/bench/time_rewind.c) $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@echo "  link $@"
	@$(LINK) $^ $(LIBS) -o $@

bench test-programs: $(TIME_REWIND)

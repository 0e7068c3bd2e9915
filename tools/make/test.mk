# Each test/unit/NAME_test.c is a cmocka program. The other C files there are shared helpers.

UNIT_SOURCES := $(wildcard test/unit/*_test.c)
UNIT_TESTS := $(UNIT_SOURCES:test/unit/%.c=$(BUILD)/test/%)
UNIT_HELPERS := $(BUILD)/test/helpers.a

$(UNIT_HELPERS): $(call objects_of,$(filter-out $(UNIT_SOURCES),$(wildcard test/unit/*.c)) \
  tools/builtin_carts.c)
	@mkdir -p $(@D) && rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/test/%_test: $(BUILD)/obj/test/unit/%_test.o $(UNIT_HELPERS) $(TESTED_CORE)
	@echo "  link $@"
	@$(LINK) $^ -lcmocka $(LIBS) -o $@

# The one C test that links SDL.
EVENTS_TEST := $(BUILD)/test/window/events_test
$(call objects_of,test/window/events_test.c): UNIT_FLAGS = $(SDL_FLAGS)

$(EVENTS_TEST): $(call objects_of,test/window/events_test.c) $(HOST_OBJECTS) \
  $(UNIT_HELPERS) $(TESTED_CORE)
	@mkdir -p $(@D)
	@echo "  link $@"
	@$(LINK) $^ -lcmocka $(SDL_LIBS) $(LIBS) -o $@

ifneq ($(filter sdl,$(LIBRARIES)),)
EXTRA_TESTS += $(EVENTS_TEST)
test-programs: $(EVENTS_TEST)
endif

# A suite is a cmocka program, a bats file, or a path for `dusk8 test`. The slowest kinds come first.
WINDOW_SUITES := $(if $(filter sdl,$(LIBRARIES)),$(wildcard test/window/*.bats))
# The carts in carts/system run only inside a session, so C tests cover them.
CART_SUITES := $(filter-out carts/system,$(call folders_in,carts)) test/api
# A dusk8 without a window is no player for an exported program.
CLI_SUITES := $(filter-out $(if $(WINDOW_SUITES),,%/export_program.bats),$(wildcard test/cli/*.bats))
SUITES ?= $(WINDOW_SUITES) $(CART_SUITES) $(CLI_SUITES) $(EXTRA_TESTS) $(UNIT_TESTS)

# Other parts add suites to EXTRA_TESTS, and make what those need a prerequisite of test-programs.
.PHONY: test test-unit test-programs
test-programs: all $(UNIT_TESTS)

test: test-programs
	@DUSK8=$(abspath $(DUSK8)) tools/build/run_tests.sh $(BUILD)/test/logs $(SUITES)

test-unit: $(UNIT_TESTS)
	@tools/build/run_tests.sh $(BUILD)/test/logs $^

# Each test/unit/NAME_test.c is a cmocka program. The other C files there are shared helpers.

UNIT_SOURCES := $(wildcard test/unit/*_test.c)
UNIT_TESTS := $(UNIT_SOURCES:test/unit/%.c=$(BUILD)/test/%)
UNIT_HELPERS := $(BUILD)/test/helpers.a

$(UNIT_HELPERS): $(call objects_of,$(filter-out $(UNIT_SOURCES),$(wildcard test/unit/*.c)))
	@mkdir -p $(@D) && rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/test/%_test: $(BUILD)/obj/test/unit/%_test.o $(UNIT_HELPERS) $(CORE_LIBRARY)
	@echo "  link $@"
	@$(LINK) $^ -lcmocka $(LIBS) -o $@

.PHONY: test test-unit
test: test-unit

test-unit: $(UNIT_TESTS)
	@for program in $^; do $$program || exit 1; done

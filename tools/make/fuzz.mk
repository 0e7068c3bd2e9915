# Each test/fuzz/NAME_fuzz.c is a libFuzzer target, and test/fuzz/NAME/ holds its kept inputs, which
# make test replays. make fuzz runs every target for FUZZ_SECONDS, and make fuzz-NAME one of them.

FUZZ_NAMES := $(patsubst test/fuzz/%_fuzz.c,%,$(wildcard test/fuzz/*_fuzz.c))
FUZZ_SECONDS ?= 60
FUZZ_CC ?= clang
FUZZ_BUILD := build/fuzz
# Tracing comparisons would take three quarters of each run, mostly on the sanitizers' own.
FUZZ_CFLAGS := -O1 -g1 -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow \
  -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp

# Targets may use the C tests' helpers, which test.mk builds.
FUZZ_LIBRARIES := $(BUILD)/test/helpers.a $(TESTED_CORE)

FUZZ_TESTS := $(FUZZ_NAMES:%=$(BUILD)/test/fuzz/%_test)
EXTRA_TESTS += $(FUZZ_TESTS)
test-programs: $(FUZZ_TESTS)

$(FUZZ_TESTS): $(BUILD)/test/fuzz/%_test: $(call objects_of,test/fuzz/%_fuzz.c test/fuzz/replay.c) \
  $(FUZZ_LIBRARIES)
	@mkdir -p $(@D)
	@echo "  link $@"
	@$(LINK) $^ -lcmocka $(LIBS) -o $@

$(BUILD)/%_fuzzer: $(call objects_of,test/fuzz/%_fuzz.c) $(FUZZ_LIBRARIES)
	@echo "  link $@"
	@$(LINK) -fsanitize=fuzzer $^ -lcmocka $(LIBS) -o $@

.PHONY: fuzz fuzzers $(FUZZ_NAMES:%=fuzz-%)
fuzz: $(FUZZ_NAMES:%=fuzz-%)

fuzzers: $(call packages,build gif jansson fuzz)
	@$(MAKE) MODE=sanitize BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_CFLAGS)' WITHOUT=sdl \
	  $(FUZZ_NAMES:%=$(FUZZ_BUILD)/%_fuzzer)

# What a run learns stays in the build folder. An input that fails goes among the kept ones, so
# make test fails too until the fault is fixed.
$(FUZZ_NAMES:%=fuzz-%): fuzz-%: fuzzers
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	@echo "  fuzz $* for $(FUZZ_SECONDS) s"
	@$(FUZZ_BUILD)/$*_fuzzer -max_total_time=$(FUZZ_SECONDS) -timeout=20 -max_len=4096 \
	  $(addprefix -dict=,$(wildcard test/fuzz/$*.dict)) -artifact_prefix=test/fuzz/$*/ \
	  $(FUZZ_BUILD)/corpus/$* test/fuzz/$* 2>$(FUZZ_BUILD)/$*.log || \
	  { tail -n 60 $(FUZZ_BUILD)/$*.log; exit 1; }
	@echo "  fuzz $*: $$(tail -n 1 $(FUZZ_BUILD)/$*.log)"

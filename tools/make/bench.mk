# make bench [ROWS=PATTERN] [ROUNDS=5] [TIC80=PROGRAM]   our times beside the peers'
# make bench-peers                                       installs the peers that Debian has
#
# The rows are in test/bench/rows/. docs/benchmarks.md says how to add one.

BENCH_BUILD := $(BUILD)/bench
BENCH_ROWS := $(sort $(wildcard test/bench/rows/*.lua))
BENCH_PROGRAMS := $(patsubst test/bench/%.c,$(BENCH_BUILD)/%,$(wildcard test/bench/*.c))

$(BENCH_BUILD)/time_dev: $(call objects_of,tools/builtin_carts.c)

$(BENCH_PROGRAMS): $(BENCH_BUILD)/%: $(BUILD)/obj/test/bench/%.o $(CORE_LIBRARY)
	@mkdir -p $(@D)
	@echo "  link $@"
	@$(LINK) $(filter %.o,$^) $(CORE_LIBRARY) $(LIBS) -o $@

# Only the start-up row needs the static build.
BENCH_STATIC := $(if $(filter-out program start%,$(ROWS)),,dist-static)

# The same goes for the browser's rows.
BENCH_WEB := $(if $(filter-out script studio_page %browser,$(ROWS)),,web build/node/installed $(call packages,browser))

.PHONY: bench bench-peers
bench: all $(BENCH_PROGRAMS) $(BENCH_STATIC) $(BENCH_WEB) $(call packages,bench)
	@$(with_node_tools) DUSK8=$(DUSK8) STATIC_DUSK8=$(BUILD)/static/dusk8 BENCH_BUILD=$(BENCH_BUILD) TIME_CART=$(BENCH_BUILD)/time_cart \
	  TIME_COMMAND=$(BENCH_BUILD)/time_command ROWS='$(ROWS)' ROUNDS='$(ROUNDS)' TIC80='$(TIC80)' \
	  lua5.4 test/bench/run.lua $(BENCH_ROWS)

bench-peers: $(call packages,peers)

test-programs: $(BENCH_PROGRAMS)

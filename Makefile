# make            build/dusk8 and build/carts/*.cart
# make run        play 8Bomb
# make test       every test
#
# MODE=debug and MODE=sanitize build in folders of their own. The parts are in tools/make/.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:

CORE_PARTS := $(addprefix tools/make/,flags.mk lua.mk command.mk)
include $(CORE_PARTS)
include $(filter-out $(CORE_PARTS),$(sort $(wildcard tools/make/*.mk)))

.PHONY: all clean
all: $(DUSK8)

clean:
	rm -rf build

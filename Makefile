# make            build/dusk8 and build/carts/*.cart
# make run        play 8Bomb
# make test       every test
# make lint       every linter
# make headless   build/headless/dusk8, which needs no SDL
# make windows    build/windows/dusk8.exe
# make install    into PREFIX, which is /usr/local
#
# Each installs the system packages that it lacks. docs/building.md has all targets and variables,
# and the parts are in tools/make/.

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:
.SUFFIXES:
MAKEFLAGS += --no-builtin-rules --no-print-directory

ifneq ($(filter 3.%,$(MAKE_VERSION)),)
# macOS's own make is too old for the parts, so it hands over to Homebrew's.
.PHONY: newer-make all $(MAKECMDGOALS)
$(sort all $(MAKECMDGOALS)): newer-make
	@:
newer-make:
	@tools/build/install_packages.sh build sdl gif jansson $(filter test web,$(MAKECMDGOALS))
	@MAKELEVEL=0 gmake $(MAKECMDGOALS)
else

# Use every core, unless -j says otherwise.
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += -j$(or $(JOBS),$(shell nproc 2>/dev/null || sysctl -n hw.ncpu))
endif

CORE_PARTS := $(addprefix tools/make/,flags.mk lua.mk setup.mk command.mk)
include $(CORE_PARTS)
include $(filter-out $(CORE_PARTS),$(sort $(wildcard tools/make/*.mk)))

.PHONY: all clean
all: $(DUSK8)

clean:
	rm -rf build

ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
endif

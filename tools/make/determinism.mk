# make test-determinism builds the command in several ways, and each must give the pinned hashes.

VARIANTS ?= gcc-O0 gcc-O3 clang-O0 clang-O3 i686-O2 aarch64-O2 newest-gcc

# A variant's name is its compiler and its optimisation level.
variant_compiler = $(firstword $(subst -, ,$(1)))
variant_is_cross = $(filter i686 aarch64,$(call variant_compiler,$(1)))
variant_binary = build/determinism/$(1)/dusk8

EMULATOR_i686 = $(if $(filter x86_64 i686,$(shell uname -m)),,qemu-i386)
EMULATOR_aarch64 = $(if $(filter aarch64,$(shell uname -m)),,qemu-aarch64)
variant_command = '$(strip $(EMULATOR_$(call variant_compiler,$(1))) $(call variant_binary,$(1)))'

# The tarball is a prerequisite so that the builds do not all fetch it at once.
$(call variant_binary,%): always $(LUA_TARBALL) $(call packages,build cross)
	@echo "  build $@"
	@$(MAKE) -s headless MODE=debug BUILD=$(@D) CFLAGS=-$(lastword $(subst -, ,$*)) \
	  CC=$(call variant_compiler,$*)$(if $(call variant_is_cross,$*),-linux-gnu-gcc LDFLAGS=-static)

# conda-forge's gcc is far ahead of Debian's, and laid out as upstream's is. It makes a release build.
NEWEST_GCC := build/conda/gcc/bin/gcc
# Named as a target, or make would prefer the rule above until it has been installed.
$(NEWEST_GCC):
build/determinism/newest-%/dusk8: always $(LUA_TARBALL) $(call packages,build) | $(NEWEST_GCC)
	@echo "  build $@"
	@$(MAKE) -s headless MODE=release BUILD=$(@D) CC=$(NEWEST_GCC) CPPFLAGS='-idirafter /usr/include'

.PHONY: test-determinism pin-hashes
test-determinism: $(DUSK8) $(foreach variant,$(VARIANTS),$(call variant_binary,$(variant)))
	@tools/build/check_hashes.sh $(DUSK8) $(foreach variant,$(VARIANTS),$(call variant_command,$(variant)))

pin-hashes: $(DUSK8)
	@tools/build/check_hashes.sh --pin $(DUSK8)

# Building on macOS, and make test-macos, which compiles and links for it from elsewhere.

ifeq ($(SYSTEM)$(COMPILED),macos)
BREW := $(or $(HOMEBREW_PREFIX),$(firstword $(wildcard /opt/homebrew) /usr/local))
export PATH := $(BREW)/opt/coreutils/libexec/gnubin:$(BREW)/bin:$(PATH)
export C_INCLUDE_PATH := $(BREW)/include:$(abspath $(SOURCE_FOLDER)/stb)
export LIBRARY_PATH := $(BREW)/lib

# Homebrew has no stb.
set-up: $(call fetched,stb)
$(SOURCE_FOLDER)/stb.archive: | $(BUILD_PACKAGES)

TESTED_CORE := $(CORE_LIBRARY)
# The tests of the command line and the window need Linux's tools.
SUITES ?= $(CART_SUITES) $(EXTRA_TESTS) $(UNIT_TESTS)
endif

MACOS_LIBRARIES := gif jansson expat z
MACOS_CHECKS := $(addprefix test-macos-,aarch64 x86_64)
zig_VERSION := 0.15.2
ZIG := build/conda/zig/bin/zig

.PHONY: test-macos $(MACOS_CHECKS)
test-macos: $(MACOS_CHECKS)

# SDL is loaded when a window opens, so only its headers are needed.
$(MACOS_CHECKS): test-macos-%: $(LUA_TARBALL) $(call packages,build) \
  $(call fetched,SDL2 $(MACOS_LIBRARIES)) | $(ZIG)
	@echo "  build build/macos-$*/dusk8"
	@ZIG_GLOBAL_CACHE_DIR=$(abspath build/zig) ZIG_LOCAL_CACHE_DIR=$(abspath build/zig) \
	  $(MAKE) -s build/macos-$*/dusk8 SYSTEM=macos ARCHITECTURE=-$* BUILD=build/macos-$* MODE=debug \
	  CC='$(ZIG) cc --target=$*-macos -g0 -fno-sanitize=undefined' AR='$(ZIG) ar' CFLAGS=-O0 \
	  CPPFLAGS= LDFLAGS= COMPILED='$(MACOS_LIBRARIES)'

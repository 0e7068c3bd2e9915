# Compilers, flags and libraries. CC, CFLAGS, CPPFLAGS, LDFLAGS and BUILD are the user's to set.

MODE ?= release
PKG_CONFIG ?= pkg-config

ifeq ($(MODE),release)
BUILD ?= build
CFLAGS ?= -O2 -flto
else ifeq ($(MODE),debug)
BUILD ?= build/debug
CFLAGS ?= -O1 -g1
else ifeq ($(MODE),sanitize)
BUILD ?= build/sanitize
CFLAGS ?= -O1 -g1 -fno-omit-frame-pointer -fsanitize=address,undefined,float-cast-overflow \
  -fno-sanitize-recover=all
else
$(error MODE is release, debug or sanitize)
endif

# Without fused multiply-add, every processor rounds alike.
LANGUAGE_FLAGS := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno
WARNING_FLAGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
  -Wno-missing-field-initializers -Wno-format-truncation $(if $(WERROR),-Werror)
INCLUDE_FLAGS = -I. -I$(BUILD)/generated -isystem $(LUA_DIR) -isystem /usr/include/stb
SDL_FLAGS = $(shell $(PKG_CONFIG) --cflags sdl2)
SDL_LIBS = $(shell $(PKG_CONFIG) --libs sdl2)
LIBS = -lgif -ljansson -lm

COMPILE = $(CC) $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MD -MP
LINK = $(CC) $(CFLAGS) -ffp-contract=off $(LDFLAGS)

# A recipe that writes $(1) to the target only if it differs, so that nothing else is rebuilt.
define write_if_changed
@mkdir -p $(@D)
@echo '$(1)' | cmp -s - $@ || echo '$(1)' > $@
endef

.PHONY: always
$(BUILD)/flags: always
	$(call write_if_changed,$(COMPILE) $(LINK) $(WERROR))

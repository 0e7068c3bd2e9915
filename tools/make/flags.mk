# Compilers, flags and libraries. CC, CFLAGS, CPPFLAGS, LDFLAGS and BUILD are the user's to set.

MODE ?= release
# The system to build for: linux, macos or windows.
SYSTEM := $(if $(filter Darwin,$(shell uname -s)),macos,linux)
PKG_CONFIG ?= pkg-config
VERSION := $(patsubst "%",%,$(lastword $(file <tools/version.h)))

# WITHOUT names the optional libraries to leave out.
LIBRARIES := $(filter-out $(WITHOUT),sdl gif jansson)

# A fresh machine has no compiler while make reads this, so these are for recipes: the compiler is
# asked once, on first use.
ask_compiler = $(shell $(CC) $(filter -m% --target=%,$(CFLAGS)) -dM -E - </dev/null)
COMPILER_MACROS = $(eval COMPILER_MACROS := $$(filter __clang__ __i386__,$$(ask_compiler)))$(COMPILER_MACROS)
IS_CLANG = $(filter __clang__,$(COMPILER_MACROS))
IS_X86_32 = $(filter __i386__,$(COMPILER_MACROS))

# Not empty if the compiler's programs may not run on this machine.
CROSS = $(or $(filter -m32 --target=%,$(CC) $(CFLAGS)),$(filter-out $(shell uname -m)-%,$(shell $(CC) -dumpmachine)))

# Only an archiver that can read the compiler's LTO objects can index them.
ifeq ($(origin AR),default)
# Debian keeps gcc's plugin among its libraries, and others beside its programs.
GCC_PLUGIN = $(firstword $(wildcard $(shell $(CC) -print-file-name=liblto_plugin.so) \
  $(dir $(shell $(CC) -print-prog-name=lto-wrapper))liblto_plugin.so))
GCC_AR = $(shell $(CC) -print-prog-name=ar) $(addprefix --plugin ,$(GCC_PLUGIN))
CLANG_AR = $(or $(wildcard $(shell $(CC) -print-prog-name=llvm-ar)),ar)
AR = $(if $(filter -flto%,$(CFLAGS)),$(if $(IS_CLANG),$(CLANG_AR),$(GCC_AR)),ar)
endif

ifeq ($(MODE),release)
BUILD ?= build
CFLAGS ?= -O2 -flto=auto
ASSERTION_FLAGS = -DNDEBUG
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

# Without fused multiply-add and x87's long registers, every processor rounds alike.
MATHS_FLAGS = -ffp-contract=off -fno-math-errno $(if $(IS_X86_32),-msse2 -mfpmath=sse)
LANGUAGE_FLAGS = -std=c11 -D_FILE_OFFSET_BITS=64 $(MATHS_FLAGS)
WARNING_FLAGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
  -Wno-missing-field-initializers $(if $(IS_CLANG),,-Wno-format-truncation) $(if $(WERROR),-Werror)
INCLUDE_FLAGS = -I. -I$(BUILD)/generated -isystem $(LUA_DIR) -isystem /usr/include/stb
SDL_FLAGS = $(shell $(PKG_CONFIG) --cflags sdl2)
SDL_LIBS = $(shell $(PKG_CONFIG) --libs sdl2)
LIBS = $(addprefix -l,$(patsubst jansson,jansson expat z,$(filter gif jansson,$(LIBRARIES))) dl m)

COMPILE = $(CC) $(LANGUAGE_FLAGS) $(ASSERTION_FLAGS) $(INCLUDE_FLAGS) $(CPPFLAGS) $(CFLAGS) -MD -MP
LINK = $(CC) $(CFLAGS) $(MATHS_FLAGS) $(LDFLAGS)

# A recipe that writes $(1) to the target only if it differs, so that nothing else is rebuilt.
define write_if_changed
@text='$(subst ','\'',$(strip $(1)))'; { [ -f $@ ] && read -r old <$@ && [ "$$old" = "$$text" ]; } || \
  { mkdir -p $(@D) && printf '%s\n' "$$text" >$@; }
endef

.PHONY: always
$(BUILD)/flags: always
	$(call write_if_changed,$(COMPILE) $(LINK) $(WERROR))

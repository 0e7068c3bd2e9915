# make windows        build/windows/dusk8.exe, with MinGW-w64
# make test-windows   tests it under Wine

MINGW := x86_64-w64-mingw32
WINDOWS_BUILD := build/windows
WINDOWS_PROGRAM := $(WINDOWS_BUILD)/dusk8.exe

# $(call make_for_windows,MORE_LIBRARIES) runs the usual rules with another compiler.
make_for_windows = $(MAKE) SYSTEM=windows BUILD=$(WINDOWS_BUILD) MODE=release CC=$(MINGW)-gcc \
  AR=$(MINGW)-gcc-ar DUSK8=$(WINDOWS_PROGRAM) CPPFLAGS= LDFLAGS= PROFILE=no \
  COMPILED='$(PLAYER_LIBRARIES) $(1)'

.PHONY: windows windows-tests test-windows
windows: $(LUA_TARBALL) $(call packages,build windows) $(call fetched,$(PLAYER_LIBRARIES))
	+@$(make_for_windows) $(WINDOWS_PROGRAM)

$(SOURCE_FOLDER)/cmocka.archive: | $(call packages,build windows)

WINDOWS_UNIT_TESTS := $(UNIT_SOURCES:test/unit/%.c=$(WINDOWS_BUILD)/test/%.exe)
windows-tests: windows $(call fetched,cmocka)
	+@$(call make_for_windows,cmocka) $(WINDOWS_UNIT_TESTS)

# Each look at a file is a call to Wine's server, so the editors' long random test gets fewer seeds.
WINDOWS_SUITES ?= $(wildcard test/windows/*.bats) $(CART_SUITES) $(WINDOWS_UNIT_TESTS)
test-windows: windows-tests $(DUSK8) linux $(call packages,test wine)
	@STUDIO_SEEDS=2 NATIVE_DUSK8=$(abspath $(DUSK8)) tools/build/with_wine.sh $(WINDOWS_PROGRAM) \
	  tools/build/run_tests.sh $(WINDOWS_BUILD)/logs $(WINDOWS_SUITES)

ifeq ($(SYSTEM),windows)
LIBRARY_CFLAGS := -Os
# MinGW's printf and strtod are exact, unlike the system's, and so agree with other systems'.
LANGUAGE_FLAGS += -D__USE_MINGW_ANSI_STDIO=1
# longjmp then skips the system's slow unwinding, which Lua's errors and yields have no use for.
LANGUAGE_FLAGS += -U__SEH__
cmocka_FLAGS += -U__SEH__
# All of our data is in the program, so it need not be reached through pointers.
CFLAGS += -mcmodel=small
SDL_FLAGS := -DSDL_MAIN_HANDLED
# gcc takes our formats for those of the system's printf. Other builds check them.
WARNING_FLAGS += -Wno-format
# Lua nests up to 200 C calls, some with several KB.
LINK += -static -s -Wl,--stack,8388608,--no-insert-timestamp
LIBS := $(filter-out -ldl,$(LIBS)) -lSDL2 \
  $(addprefix -l,gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm)

$(BUILD)/resources.o: $(addprefix tools/desktop/dusk8.,rc ico manifest) tools/version.h $(PLAYER_LICENCES)
	@mkdir -p $(@D)
	@$(MINGW)-windres -I. -I$(BUILD) -DVERSION_NUMBERS=$(subst .,$(COMMA),$(VERSION)) $< $@

COMMA := ,
$(DUSK8): $(BUILD)/resources.o

$(BUILD)/test/%_test.exe: $(BUILD)/obj/test/unit/%_test.o $(UNIT_HELPERS) $(TESTED_CORE) $(COMPILED_LIBRARIES)
	@echo "  link $@"
	@$(LINK) $(filter-out $(COMPILED_LIBRARIES),$^) -lcmocka -lquadmath $(LIBS) -o $@
endif

# The dusk8 command. Sources are found by folder, so a new file needs no line here.

sources_in = $(sort $(wildcard $(addsuffix /*.c,$(1))))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
folders_in = $(patsubst %/,%,$(wildcard $(1)/*/))

# The sources that need each optional library. In a build WITHOUT it, those in the folder stand_in/
# beside them take their place.
sdl_SOURCES := $(call sources_in,runtime/host)
gif_SOURCES := runtime/output/gif.c
# With it go expat and zlib, which Tiled's files also need.
jansson_SOURCES := $(wildcard runtime/cart/import*.c) $(call sources_in,runtime/cart/tiled)

LEFT_OUT := $(foreach library,$(sort $(WITHOUT)),$($(library)_SOURCES))
STAND_INS := $(call sources_in,$(addsuffix stand_in,$(sort $(dir $(LEFT_OUT)))))
SOURCE_FOLDERS := api tools runtime/cart/art runtime/cart/tiled runtime/script/library \
  $(filter-out tools/build tools/web,$(foreach top,runtime runtime/physics api tools,$(call folders_in,$(top))))
SOURCES := $(sort $(filter-out $(LEFT_OUT),$(call sources_in,$(SOURCE_FOLDERS))) $(STAND_INS))

HOST_SOURCES := $(filter runtime/host/%,$(SOURCES))
TOOL_SOURCES := $(filter tools/%,$(SOURCES))
CORE_SOURCES := $(filter-out $(HOST_SOURCES) $(TOOL_SOURCES),$(SOURCES))

CORE_OBJECTS = $(call objects_of,$(CORE_SOURCES)) $(LUA_OBJECTS)
HOST_OBJECTS = $(call objects_of,$(HOST_SOURCES))
TOOL_OBJECTS = $(call objects_of,$(TOOL_SOURCES))

CORE_LIBRARY := $(BUILD)/libdusk8.a
DUSK8 := $(BUILD)/dusk8

# With LTO, each of the many test programs would optimise the whole core again. They share one pass.
TESTED_CORE := $(if $(filter -flto%,$(CFLAGS)),$(BUILD)/optimised_core.o,$(CORE_LIBRARY))

entries_of = $(foreach file,$(call sources_in,$(1)),ENTRY($(basename $(notdir $(file)))))
TEXTS := $(wildcard api/support/*.lua tools/texts/*)
GENERATED := $(BUILD)/generated/api_topics.inc $(BUILD)/generated/commands.inc \
  $(patsubst %,$(BUILD)/generated/%.inc,$(notdir $(TEXTS)))

# Code in other languages, which the command carries. NAME.lua.inc defines the string NAME_LUA.
define embed
$(BUILD)/generated/$(notdir $(1)).inc: $(1)
	@mkdir -p $$(@D)
	@{ echo "static const char $$$$(echo $$(<F) | tr a-z. A-Z_)[] = {"; \
	  od -An -v -tu1 $$< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } >$$@
endef
$(foreach text,$(TEXTS),$(eval $(call embed,$(text))))

$(BUILD)/generated/api_topics.inc: always
	$(call write_if_changed,$(call entries_of,api/topics))

$(BUILD)/generated/commands.inc: always
	$(call write_if_changed,$(call entries_of,tools/commands))

# Links again when a source goes away.
$(BUILD)/sources: always
	$(call write_if_changed,$(SOURCES))

$(call objects_of,$(sdl_SOURCES)): UNIT_FLAGS = $(SDL_FLAGS)

# stb_ds's hash shifts a byte into the sign bit of an int, which gcc and clang both define.
$(call objects_of,runtime/base/list.c): UNIT_FLAGS = -fno-sanitize=shift-base
# For a PNG whose first chunk of data is empty, stb_image copies 0 bytes to a null pointer.
$(call objects_of,runtime/cart/art/stb_image.c): private UNIT_FLAGS = \
  -fno-sanitize=pointer-overflow,nonnull-attribute

# Elsewhere, the standard headers hide their extensions, so that only runtime/os can use one.
$(BUILD)/obj/test/%.o $(BUILD)/lint/test/%.tidy: private LANGUAGE_FLAGS += -D_GNU_SOURCE

$(BUILD)/obj/%.o: %.c $(BUILD)/flags | $(LUA_READY) $(GENERATED)
	@mkdir -p $(@D)
	@echo "  cc $<"
	@$(COMPILE) $(WARNING_FLAGS) $(UNIT_FLAGS) -c $< -o $@

$(CORE_LIBRARY): $(CORE_OBJECTS) $(BUILD)/sources
	@rm -f $@
	@$(AR) rcs $@ $(filter %.o,$^)

$(BUILD)/optimised_core.o: $(CORE_OBJECTS) $(BUILD)/sources
	@echo "  link $@"
	@$(LINK) -r -nostdlib $(if $(IS_CLANG),,-flinker-output=nolto-rel) $(filter %.o,$^) -o $@

$(DUSK8): $(TOOL_OBJECTS) $(HOST_OBJECTS) $(CORE_LIBRARY)
	@echo "  link $@"
	@$(LINK) $(filter %.o,$^) $(CORE_LIBRARY) $(LIBS) -o $@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

# The dusk8 command. Sources are found by folder, so a new file needs no line here.

sources_in = $(sort $(wildcard $(addsuffix /*.c,$(1))))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
folders_in = $(patsubst %/,%,$(wildcard $(1)/*/))

HOST_SOURCES := $(call sources_in,runtime/host)
CORE_SOURCES := $(filter-out $(HOST_SOURCES),$(call sources_in,$(call folders_in,runtime) \
  api $(call folders_in,api)))
TOOL_SOURCES := $(call sources_in,tools $(filter-out tools/build tools/web,$(call folders_in,tools)))

CORE_OBJECTS = $(call objects_of,$(CORE_SOURCES)) $(LUA_OBJECTS)
HOST_OBJECTS = $(call objects_of,$(HOST_SOURCES))
TOOL_OBJECTS = $(call objects_of,$(TOOL_SOURCES))

CORE_LIBRARY := $(BUILD)/libdusk8.a
DUSK8 := $(BUILD)/dusk8

entries_of = $(foreach file,$(call sources_in,$(1)),ENTRY($(basename $(notdir $(file)))))
GENERATED := $(BUILD)/generated/api_topics.inc $(BUILD)/generated/commands.inc

$(BUILD)/generated/api_topics.inc: always
	$(call write_if_changed,$(call entries_of,api/topics))

$(BUILD)/generated/commands.inc: always
	$(call write_if_changed,$(call entries_of,tools/commands))

$(BUILD)/obj/runtime/host/%.o: UNIT_FLAGS = $(SDL_FLAGS)

$(BUILD)/obj/%.o: %.c $(BUILD)/flags | $(LUA_READY) $(GENERATED)
	@mkdir -p $(@D)
	@echo "  cc $<"
	@$(COMPILE) $(WARNING_FLAGS) $(UNIT_FLAGS) -c $< -o $@

$(CORE_LIBRARY): $(CORE_OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(DUSK8): $(TOOL_OBJECTS) $(HOST_OBJECTS) $(CORE_LIBRARY)
	@echo "  link $@"
	@$(LINK) $(filter %.o,$^) $(CORE_LIBRARY) $(SDL_LIBS) $(LIBS) -o $@

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

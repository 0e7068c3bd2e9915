# The games, packed into $(BUILD)/carts/, and the tables of the carts built into the command.

HOSTCC ?= cc

cart_folders_in = $(sort $(patsubst %/main.lua,%,$(wildcard $(1)/*/main.lua)))
carts_in = $(sort $(call cart_folders_in,$(1)) $(wildcard $(1)/*.cart))

GAMES := $(call cart_folders_in,carts)
BUILTIN_CARTS := $(GAMES) $(call carts_in,carts/examples) $(call carts_in,carts/system)
PACKED_GAMES := $(GAMES:carts/%=$(BUILD)/carts/%.cart)
BUILTIN_TABLE := $(BUILD)/generated/builtin_carts.inc

PACKER := $(BUILD)/packer/packer
PACKER_SOURCES := tools/build/packer.c $(patsubst %,runtime/base/%.c,art digest error list text) \
  $(patsubst %,runtime/os/%.c,file path posix) \
  $(filter-out $(jansson_SOURCES),$(call sources_in,runtime/cart runtime/cart/art)) \
  runtime/cart/tiled/stand_in/tiled.c
PACKER_OBJECTS := $(PACKER_SOURCES:%.c=$(BUILD)/packer/%.o)

$(BUILD)/packer/%.o: %.c | set-up
	@mkdir -p $(@D)
	@$(HOSTCC) -std=c11 -I. -isystem /usr/include/stb -MD -MP -c $< -o $@

$(PACKER): $(PACKER_OBJECTS)
	@echo "  link $@"
	@$(HOSTCC) $^ -ldl -o $@

# Packing takes milliseconds and rewrites only what differs, which also covers added and removed
# files and names that make could not list.
$(BUILTIN_TABLE): $(PACKER) always
	@mkdir -p $(@D) $(BUILD)/carts
	@rm -f $(filter-out $(PACKED_GAMES),$(wildcard $(BUILD)/carts/*.cart))
	@$(PACKER) $(BUILD)/carts $@ $(BUILTIN_CARTS)

all: $(BUILTIN_TABLE)
$(PACKED_GAMES): $(BUILTIN_TABLE) ;
$(call objects_of,tools/builtin_carts.c) $(BUILD)/lint/tools/builtin_carts.c.tidy: $(BUILTIN_TABLE)

-include $(wildcard $(PACKER_OBJECTS:.o=.d))

# The files that `dusk8 new` starts a cart with, as a C table. main.lua comes last, so that a folder
# left unfinished is not taken for a cart.

TEMPLATE_FILES := .gitignore sound.txt sprites.png test/game.lua main.lua
TEMPLATE_TABLE := $(BUILD)/generated/template.inc

$(TEMPLATE_TABLE): $(addprefix tools/template/,$(TEMPLATE_FILES)) tools/make/carts.mk
	@mkdir -p $(@D)
	@for file in $(TEMPLATE_FILES); do \
	  printf 'TEMPLATE_FILE("%s",\n' $$file; \
	  od -An -v -tu1 tools/template/$$file | sed 's/[0-9][0-9]*/&,/g'; \
	  echo '0)'; \
	done >$@

$(call objects_of,tools/starter.c) $(BUILD)/lint/tools/starter.c.tidy: $(TEMPLATE_TABLE)

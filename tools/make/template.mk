# The files that `dusk8 new` starts a cart with, as a C table. main.lua comes last, so that a folder
# left unfinished is not taken for a cart.

TEMPLATE_FILES := .gitignore sound.txt sprites.png test/game.lua main.lua
TEMPLATE_TABLE := $(BUILD)/generated/template.inc

$(TEMPLATE_TABLE): $(addprefix tools/template/,$(TEMPLATE_FILES)) tools/make/template.mk
	@mkdir -p $(@D)
	@for file in $(TEMPLATE_FILES); do \
	  printf 'TEMPLATE_FILE("%s",\n' $$file; \
	  od -An -v -tu1 tools/template/$$file | sed 's/[0-9][0-9]*/&,/g'; \
	  echo '0)'; \
	done >$@

$(call objects_of,tools/commands/new.c) $(BUILD)/lint/tools/commands/new.c.tidy: $(TEMPLATE_TABLE)

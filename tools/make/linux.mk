# make linux   build/linux/dusk8, the player that `dusk8 export --for linux` puts a cart into

LINUX_PLAYER := $(BUILD)/linux/dusk8
SYSTEM_LIBS := -ldl -lm

.PHONY: linux
linux: $(LINUX_PLAYER)

# It is the command with the libraries inside it, since a player's machine may not have them.
$(LINUX_PLAYER): $(TOOL_OBJECTS) $(HOST_OBJECTS) $(TESTED_CORE) $(PLAYER_LICENCES)
	@mkdir -p $(@D)
	@echo "  link $@"
	@$(LINK) -s $(filter %.o %.a,$^) -Wl,-Bstatic $(filter-out $(SYSTEM_LIBS),$(LIBS)) \
	  -Wl,-Bdynamic $(SYSTEM_LIBS) -o $@
	@cat $(PLAYER_LICENCES) >>$@

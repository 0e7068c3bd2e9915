# Lua: fetched, checked, patched and compiled under build/.

LUA_VERSION := 5.4.7
LUA_SHA256 := 9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30
LUA_TARBALL ?= build/lua-$(LUA_VERSION).tar.gz
LUA_DIR := $(BUILD)/lua
LUA_READY := $(LUA_DIR)/patched
LUA_PATCHES := $(sort $(wildcard runtime/script/lua/*.patch))

# The io, os, debug and package libraries are not even compiled.
LUA_UNITS := lapi lcode lctype ldebug ldo lfunc lgc llex lmem lobject lopcodes lparser lstate \
  lstring ltable ltm lvm lzio lauxlib lbaselib lcorolib lmathlib lstrlib ltablib lutf8lib ldump lundump
LUA_OBJECTS := $(LUA_UNITS:%=$(BUILD)/obj/lua/%.o)

$(LUA_READY): $(LUA_TARBALL) $(LUA_PATCHES)
	@echo "$(LUA_SHA256)  $<" | sha256sum --check --quiet
	@rm -rf $(@D) && mkdir -p $(@D)
	@tar -xzmf $< -C $(@D) --strip-components=2 lua-$(LUA_VERSION)/src
	@for patch in $(LUA_PATCHES); do patch -s -p1 -d $(@D) < $$patch || exit 1; done
	@touch $@

$(BUILD)/obj/lua/%.o: $(LUA_READY) $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  cc lua/$*.c"
	@$(COMPILE) $(UNIT_FLAGS) -c $(LUA_DIR)/$*.c -o $@

# Lua: fetched, checked, patched and compiled under build/.

LUA_VERSION := 5.4.7
# Of the C files: see unpack_source.sh.
LUA_SHA256 := 030f4c07a6d30cd18db42b6b731d8ba7d80e3a88394be5ec9c1ac5fa1780650a
LUA_TARBALL ?= build/lua-$(LUA_VERSION).tar.gz
LUA_DIR := $(BUILD)/lua
LUA_READY := $(LUA_DIR)/patched
LUA_PATCHES := $(sort $(wildcard runtime/script/lua/*.patch))

# The io, os, debug and package libraries are not even compiled.
LUA_UNITS := lapi lcode lctype ldebug ldo lfunc lgc llex lmem lobject lopcodes lparser lstate \
  lstring ltable ltm lvm lzio lauxlib lbaselib lcorolib lmathlib lstrlib ltablib lutf8lib ldump lundump
LUA_OBJECTS := $(LUA_UNITS:%=$(BUILD)/obj/lua/%.o)

$(LUA_READY): $(LUA_TARBALL) $(LUA_PATCHES)
	@rm -rf $(@D) && tools/build/unpack_source.sh lua $< $(LUA_SHA256) $(@D)
	@for patch in $(LUA_PATCHES); do patch -s -p1 -d $(@D) < $$patch || exit 1; done
	@touch $@

$(BUILD)/obj/lua/%.o: $(LUA_READY) $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  cc lua/$*.c"
	@$(COMPILE) $(UNIT_FLAGS) -c $(LUA_DIR)/$*.c -o $@

# make lua-patches PATCH=4-work writes the edits in $(LUA_DIR) back. It must not depend on the
# patched copy, which would be made again without them.
.PHONY: lua-patches
lua-patches: $(LUA_TARBALL)
	$(if $(PATCH),,$(error Name the patch that the edits belong in, as in PATCH=2-fixes))
	$(if $(wildcard $(LUA_READY)),,$(error There is no $(LUA_DIR) to take edits from))
	@[ -z "$$(find $(LUA_PATCHES) -newer $(LUA_READY))" ] || \
	  { echo "The patches have changed since $(LUA_DIR) was made from them." >&2; exit 1; }
	@rm -rf $(BUILD)/stock-lua && tools/build/unpack_source.sh lua $< $(LUA_SHA256) $(BUILD)/stock-lua
	@tools/build/write_lua_patches.sh $(BUILD)/stock-lua $(LUA_DIR) runtime/script/lua/$(PATCH).patch
	@touch $(LUA_READY)

# What a fresh machine lacks: system packages, and Lua's source. Once done, neither is looked at again.

# $(call packages,GROUP...) is a prerequisite that provides those groups of tools/build/packages.txt.
packages = build/packages/$(subst $() ,+,$(sort $(1)))

# A cross build that compiles its own libraries needs only what the build machine's compiler does.
build/packages/%: tools/build/packages.txt
	@CC='$(if $(COMPILED),$(HOSTCC),$(CC))' CPPFLAGS='$(CPPFLAGS)' tools/build/install_packages.sh $(subst +, ,$*)
	@mkdir -p $(@D) && touch $@

# The goal's own group comes along, so that one apt command, or one printed line, covers it all.
GOAL_GROUPS := $(foreach group,test lint dist,$(if $(filter $(group) $(group)-%,$(MAKECMDGOALS)),$(group)))
BUILD_PACKAGES := $(call packages,build $(if $(COMPILED),,$(LIBRARIES)) $(GOAL_GROUPS))

# .SECONDARY would let make skip a missing stamp whenever the objects are up to date.
.PHONY: set-up
set-up: $(BUILD_PACKAGES)
$(BUILD)/flags $(LUA_READY): | set-up

# Objects depend on these files, which are gone for a moment while Lua is patched again.
$(wildcard $(LUA_DIR)/*.[ch]): $(LUA_READY) ;

LUA_URL ?= https://www.lua.org/ftp/lua-$(LUA_VERSION).tar.gz \
  https://github.com/lua/lua/archive/refs/tags/v$(LUA_VERSION).tar.gz

# A source tarball carries Lua in bundled/.
build/lua-$(LUA_VERSION).tar.gz: | set-up
ifneq ($(wildcard bundled/lua-$(LUA_VERSION).tar.gz),)
	@cp bundled/$(@F) $@
else
	@tools/build/fetch_source.sh lua $@ lua5.4 $(LUA_SHA256) $(LUA_URL)
endif

# $(call conda_program,NAME) is NAME on PATH, or else conda-forge's build of it, as a prerequisite.
# It is for programs that Debian lacks. NAME_VERSION may pin one.
conda_program = $(or $(shell command -v $(1)),build/conda/$(1)/bin/$(1))
conda_package = $(@F)$(addprefix =,$($(@F)_VERSION))
build/conda/%:
	@command -v micromamba >/dev/null || \
	  { echo "Install $(@F), or micromamba for make to fetch it with." >&2; exit 1; }
	@echo "  install $(conda_package)"
	@micromamba create --quiet --yes -p $(abspath build/conda/$(@F)) -c conda-forge $(conda_package)

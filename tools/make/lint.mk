# make lint checks everything, and make lint FILES="a.c b.lua" only those files.
# make format and make docs mend what they can.

LINT := $(BUILD)/lint
ifneq ($(filter lint lint-% format,$(MAKECMDGOALS)),)
PROJECT_FILES := $(sort $(shell find .ci api carts runtime test tools -type f 2>/dev/null))
FILES := $(PROJECT_FILES)
endif
C_FILES := $(filter %.c %.h,$(FILES))
LUA_FILES := $(filter %.lua %.cart,$(FILES))
SHELL_FILES := $(filter %.sh %.bash %.bats .ci/run,$(FILES))

LINTERS := $(addprefix lint-,format includes shell luacheck lua-types tidy)
.PHONY: lint $(LINTERS) lint-docs lint-stubs lint-workflow format docs
lint: $(LINTERS) $(if $(filter file,$(origin FILES)),lint-docs lint-stubs lint-workflow)

lint-format: set-up
	@$(if $(C_FILES),clang-format --dry-run -Werror $(C_FILES))

format: $(call packages,lint)
	@$(if $(C_FILES),clang-format -i $(C_FILES))

lint-includes:
	@tools/build/check_includes.sh $(C_FILES)

lint-shell: set-up
	@$(if $(SHELL_FILES),shellcheck $(SHELL_FILES))

# Headers are checked through the files that include them.
TIDY_STAMPS := $(patsubst %,$(LINT)/%.tidy,$(filter %.c,$(FILES)))
lint-tidy: $(TIDY_STAMPS)

# analyzer.h is read before the file can ask for this itself.
$(LINT)/runtime/os/posix.c.tidy: private LANGUAGE_FLAGS += -D_GNU_SOURCE=

$(LINT)/%.tidy: % .clang-tidy $(filter %.h,$(PROJECT_FILES)) | $(LUA_READY) $(GENERATED)
	@mkdir -p $(@D)
	@echo "  tidy $<"
	@clang-tidy --quiet $< -- $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) $(CPPFLAGS) $(SDL_FLAGS:-I%=-isystem%) \
	  $(if $(filter runtime/base/error.c,$<),,-include tools/build/analyzer.h) \
	  -fno-caret-diagnostics
	@touch $@

$(LINT)/luacheckrc: $(DUSK8) tools/build/luacheck_settings.txt
	@mkdir -p $(@D)
	@{ $(DUSK8) help --format luacheck-system && cat tools/build/luacheck_settings.txt; } >$@

lint-luacheck: $(if $(LUA_FILES),$(LINT)/luacheckrc)
	@$(if $(LUA_FILES),luacheck --config $< --formatter plain --codes $(LUA_FILES))

lua-language-server_VERSION := 3.17.1
ifneq ($(PROJECT_FILES),)
LUALS := $(call conda_program,lua-language-server)
ACTIONLINT := $(call conda_program,actionlint)
endif

# A cart folder is checked as a whole, and any other Lua source alone. Tests have no annotations.
not_tests = $(foreach file,$(1),$(if $(findstring /test/,/$(file))$(filter %.test.lua,$(file)),,$(file)))
LUA_SOURCES := $(call not_tests,$(filter %.lua %.cart,$(PROJECT_FILES)))
CART_FOLDERS_TO_LINT := $(patsubst %/main.lua,%,$(filter %/main.lua,$(LUA_SOURCES)))
lua_unit_of = $(or $(firstword $(foreach folder,$(CART_FOLDERS_TO_LINT),$(if $(filter $(folder)/%,$(1)),$(folder)))),$(1))
LUA_UNITS_TO_LINT := $(sort $(foreach file,$(call not_tests,$(LUA_FILES)),$(call lua_unit_of,$(file))))

lint-lua-types: $(LUA_UNITS_TO_LINT:%=$(LINT)/%.types)

$(LINT)/%.types: always $(DUSK8) | $(LUALS)
	@DUSK8=$(DUSK8) tools/build/check_lua_types.sh $(LUALS) $@ $(or $(filter $*/%,$(LUA_SOURCES)),$*)

# These need lua-language-server, which make test does without.
lint-stubs: $(DUSK8) | $(LUALS)
	@DUSK8=$(abspath $(DUSK8)) LUALS=$(abspath $(LUALS)) \
	  tools/build/run_tests.sh $(LINT)/logs $(wildcard test/lint/*.bats) >$(BUILD)/lint-stubs.log || \
	  { cat $(BUILD)/lint-stubs.log; exit 1; }

# Runs $(1) for each page that comes from the API table, with its path in $page and its right text on
# standard input.
each_generated_page = for pair in markdown:docs/api.md cheat-sheet:docs/cheat-sheet.md; do \
  page=$${pair\#*:}; $(DUSK8) help --format $${pair%:*} | $(1); done

docs: $(DUSK8)
	@$(call each_generated_page,cat >$$page)

lint-docs: $(DUSK8)
	@$(call each_generated_page,diff -u $$page - || { echo "$$page is stale: run make docs"; exit 1; })

# The GitHub Actions workflow that docs/testing.md offers for copying, and our own.
lint-workflow: | $(ACTIONLINT)
	@sed -n '/^name: /,/^```/ { /^```/!p }' docs/testing.md | $(ACTIONLINT) -
	@$(ACTIONLINT) .github/workflows/*.yml

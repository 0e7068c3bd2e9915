# make lint checks everything, and make lint FILES="a.c b.lua" only those files.

LINT := $(BUILD)/lint
ifneq ($(filter lint lint-% format,$(MAKECMDGOALS)),)
PROJECT_FILES := $(sort $(shell find .ci api carts runtime test tools -type f 2>/dev/null))
FILES := $(PROJECT_FILES)
endif
C_FILES := $(filter %.c %.h,$(FILES))
SHELL_FILES := $(filter %.sh %.bash %.bats .ci/run,$(FILES))

.PHONY: lint lint-format lint-includes lint-shell lint-tidy format
lint: lint-format lint-includes lint-shell lint-tidy

lint-format: set-up
	@$(if $(C_FILES),clang-format --dry-run -Werror $(C_FILES))

format: $(call packages,lint)
	@$(if $(C_FILES),clang-format -i $(C_FILES))

lint-includes:
	@tools/build/check_includes.sh $(C_FILES)

lint-shell: set-up
	@$(if $(SHELL_FILES),shellcheck --external-sources --source-path=SCRIPTDIR $(SHELL_FILES))

# Headers are checked through the files that include them. Other parts may set TIDY_FLAGS on a stamp.
TIDY_STAMPS := $(patsubst %,$(LINT)/%.tidy,$(filter %.c,$(FILES)))
lint-tidy: $(TIDY_STAMPS)

$(LINT)/%.tidy: % .clang-tidy $(filter %.h,$(PROJECT_FILES)) | $(LUA_READY) $(GENERATED)
	@mkdir -p $(@D)
	@echo "  tidy $<"
	@clang-tidy --quiet $< -- $(LANGUAGE_FLAGS) $(INCLUDE_FLAGS) $(CPPFLAGS) $(SDL_FLAGS:-I%=-isystem%) \
	  $(TIDY_FLAGS) -fno-caret-diagnostics
	@touch $@

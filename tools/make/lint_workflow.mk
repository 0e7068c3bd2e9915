# The GitHub Actions workflow that docs/testing.md offers for copying must pass actionlint.

ACTIONLINT_PREFIX := build/actionlint
ACTIONLINT_FETCHED := $(ACTIONLINT_PREFIX)/bin/actionlint
ACTIONLINT := $(or $(shell command -v actionlint),$(ACTIONLINT_FETCHED))

$(ACTIONLINT_FETCHED):
	@echo "  install actionlint"
	@micromamba create --quiet --yes -p $(abspath $(ACTIONLINT_PREFIX)) -c conda-forge actionlint

.PHONY: lint-workflow
lint: $(if $(filter file,$(origin FILES)),lint-workflow)

lint-workflow: | $(ACTIONLINT)
	@sed -n '/^name: /,/^```/ { /^```/!p }' docs/testing.md | $(ACTIONLINT) -

# make docs writes the pages that come from the API table.

# Runs $(1) for each of them, with its path in $page and its right text on standard input.
each_generated_page = for pair in markdown:docs/api.md cheat-sheet:docs/cheat-sheet.md; do \
  page=$${pair\#*:}; $(DUSK8) help --format $${pair%:*} | $(1); done

.PHONY: docs
docs: $(DUSK8)
	@$(call each_generated_page,cat >$$page)

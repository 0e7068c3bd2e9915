# make web        build/web/player.html, the page that dusk8 export puts a cart into
# make test-web   plays exported carts in headless Chromium

WEB_PLAYER := build/web/player.html
WASM_BUILD := build/web/wasm
# -O2 would make a page a third larger, and frames little faster.
WEB_CFLAGS ?= -Os -flto
WASM_FEATURES := -msimd128 -mnontrapping-fptoint -msign-ext -sSUPPORT_LONGJMP=wasm

# Debian's Emscripten looks for its own modules here, which only Debian's node does unasked.
WEB_ENVIRONMENT := NODE_PATH=/usr/share/nodejs

# The core is built by the usual rules, with another compiler and only the shell built in.
# Libraries that are only a header come from the system.
.PHONY: web
web: $(LUA_TARBALL) $(call packages,build web)
	@$(WEB_ENVIRONMENT) $(MAKE) $(WEB_PLAYER) MODE=debug BUILD=$(WASM_BUILD) CC=emcc AR=emar \
	  CFLAGS='$(WEB_CFLAGS) $(WASM_FEATURES)' CPPFLAGS='-idirafter /usr/include' LDFLAGS= \
	  WITHOUT='sdl gif jansson' BUILTIN_CARTS=carts/system/shell

ifeq ($(BUILD),$(WASM_BUILD))
# The memory starts with room for two machines. Lua nests up to 200 C calls, some with several KB.
WASM_SETTINGS := MODULARIZE EXPORT_NAME=createCore ENVIRONMENT=worker FILESYSTEM=0 TOTAL_STACK=4MB \
  INITIAL_MEMORY=144MB ALLOW_MEMORY_GROWTH EXPORTED_FUNCTIONS=_malloc,_free \
  INCOMING_MODULE_JS_API=instantiateWasm,print,printErr

$(BUILD)/player-core.js: $(call objects_of,$(call sources_in,tools/web tools/web/player) tools/builtin_carts.c) \
  $(CORE_LIBRARY) tools/web/imports.js tools/make/web.mk
	@echo "  link $@"
	@$(LINK) $(filter %.o %.a,$^) --no-entry --js-library tools/web/imports.js \
	  $(addprefix -s,$(WASM_SETTINGS)) -o $@

$(WEB_PLAYER): $(BUILD)/player-core.js $(wildcard $(addprefix tools/web/,host/* worker/* player/*)) tools/build/make_page.sh
	@echo "  page $@"
	@tools/build/make_page.sh player $(BUILD) >$@
endif

# The linters and the browser's driver come from npm, into the build folder.
NODE_MODULES := build/node/node_modules
NODE_TOOLS := build/node/installed
with_node_tools = NODE_PATH=$(abspath $(NODE_MODULES)) PATH="$(abspath $(NODE_MODULES))/.bin:$$PATH"

$(NODE_TOOLS): tools/web/package.json tools/web/package-lock.json | $(call packages,node)
	@echo "  install what tools/web/package.json lists"
	@mkdir -p $(@D) && cp $^ $(@D)
	@cd $(@D) && npm ci --loglevel=error --ignore-scripts --no-audit --no-fund >/dev/null
	@touch $@

SCRIPT_FILES := $(filter %.js,$(FILES))
STYLED_FILES := $(filter %.js %.ts %.css,$(FILES))

.PHONY: lint-web format-web
lint: lint-web
lint-web: $(if $(STYLED_FILES),$(NODE_TOOLS))
	@$(if $(STYLED_FILES),$(with_node_tools) prettier --print-width 100 --log-level warn --check $(STYLED_FILES))
	@$(if $(SCRIPT_FILES),$(with_node_tools) eslint --config tools/web/eslint.config.js $(SCRIPT_FILES))
	@$(if $(filter tools/web/%,$(STYLED_FILES)),$(with_node_tools) tsc --project tools/web)

format: format-web
format-web: $(if $(STYLED_FILES),$(NODE_TOOLS))
	@$(if $(STYLED_FILES),$(with_node_tools) prettier --print-width 100 --log-level warn --write $(STYLED_FILES))

WEB_SUITES ?= $(wildcard test/web/*.test.js)

.PHONY: test-web
test-web: web $(DUSK8) $(NODE_TOOLS) $(call packages,browser)
	@DUSK8=$(abspath $(DUSK8)) $(with_node_tools) \
	  tools/build/run_tests.sh build/web/logs $(WEB_SUITES)

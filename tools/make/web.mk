# make web        build/web/player.html, which dusk8 export puts a cart into, and studio.html
# make test-web   uses both in headless browsers

WEB_PLAYER := build/web/player.html
WEB_STUDIO := build/web/studio.html
WASM_BUILD := build/web/wasm
# -O2 would make a page a third larger, and frames little faster.
WEB_CFLAGS ?= -Os -flto
WASM_FEATURES := -msimd128 -mnontrapping-fptoint -msign-ext -sSUPPORT_LONGJMP=wasm

# Debian's Emscripten looks for its own modules here, which only Debian's node does unasked.
WEB_ENVIRONMENT := NODE_PATH=/usr/share/nodejs

# What the studio bundles, the linters and the browsers' driver come from npm, into the build folder.
NODE_MODULES := build/node/node_modules
NODE_TOOLS := build/node/installed
with_node_tools = NODE_PATH=$(abspath $(NODE_MODULES)) PATH="$(abspath $(NODE_MODULES))/.bin:$$PATH"

WEB_LIBRARIES := gif jansson expat z

# The cores are built by the usual rules, with another compiler.
.PHONY: web
web: $(LUA_TARBALL) $(NODE_TOOLS) $(call packages,build web) $(call fetched,$(WEB_LIBRARIES))
	@$(WEB_ENVIRONMENT) $(MAKE) $(WEB_PLAYER) $(WEB_STUDIO) MODE=debug BUILD=$(WASM_BUILD) CC=emcc \
	  AR=emar CFLAGS='$(WEB_CFLAGS) $(WASM_FEATURES)' CPPFLAGS= LDFLAGS= ASSERTION_FLAGS=-DNDEBUG \
	  SYSTEM=web WITHOUT=sdl COMPILED='$(WEB_LIBRARIES)' LIBRARY_CFLAGS='-Os $(WASM_FEATURES)' \
	  BUILTIN_CARTS=carts/system/shell

ifeq ($(BUILD),$(WASM_BUILD))
# With -Os, Debian's Emscripten inlines nothing. The code that frames spend their time in needs it:
# a step of physics would take twice as long.
HOT_LUA_UNITS := lcorolib ldo lfunc lgc lmem lstring lstrlib ltable ltablib ltm lvm
$(HOT_LUA_UNITS:%=$(BUILD)/obj/lua/%.o): private UNIT_FLAGS = -O2
$(call objects_of,$(filter runtime/physics/%,$(SOURCES))): private UNIT_FLAGS = -O2
$(call objects_of,$(call sources_in,runtime/base runtime/gfx runtime/script/library) \
  runtime/script/guard.c api/topics/draw.c): private UNIT_FLAGS = -finline-functions

# The calls of its functions are only made after link-time optimisation, which would drop them.
$(call objects_of,tools/web/second_result.c): private UNIT_FLAGS = -fno-lto

# The memory starts with room for two machines. Lua nests up to 200 C calls, some with several KB.
WASM_SETTINGS := MODULARIZE EXPORT_NAME=createCore ENVIRONMENT=worker TOTAL_STACK=4MB \
  INITIAL_MEMORY=144MB ALLOW_MEMORY_GROWTH EXPORTED_FUNCTIONS=_malloc,_free \
  INCOMING_MODULE_JS_API=instantiateWasm,print,printErr

$(BUILD)/player-core.js: private WASM_SETTINGS += FILESYSTEM=0
$(BUILD)/player-core.js: $(call objects_of,$(call sources_in,tools/web tools/web/player) \
  tools/builtin_carts.c) $(CORE_LIBRARY)

$(BUILD)/studio-core.js: private WASM_SETTINGS += EXPORTED_RUNTIME_METHODS=FS
$(BUILD)/studio-core.js: $(call objects_of,$(call sources_in,tools/web tools/web/studio)) \
  $(BUILD)/studio/builtin_carts.o $(BUILD)/libtools.a $(CORE_LIBRARY) $(COMPILED_LIBRARIES)

$(BUILD)/player-core.js $(BUILD)/studio-core.js: tools/web/imports.js tools/make/web.mk
	@echo "  link $@"
	@$(LINK) $(filter %.o %.a,$^) --no-entry --js-library tools/web/imports.js \
	  $(addprefix -s,$(WASM_SETTINGS)) -o $@

# The studio has these commands, and takes from the rest of tools/ what they and its tests need.
$(BUILD)/generated/commands.inc: entries_of = ENTRY(export) ENTRY(new) ENTRY(unpack)
$(BUILD)/libtools.a: $(filter-out %/main.o %/builtin_carts.o,$(TOOL_OBJECTS)) $(HOST_OBJECTS) \
  $(BUILD)/sources
	@rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)

# It also has its own table of system carts, which a game's page is better without.
$(BUILD)/studio/builtin_carts.inc: $(PACKER) always
	@mkdir -p $(@D)
	@$(PACKER) $(@D) $@ carts/system/shell carts/system/dev

$(BUILD)/studio/builtin_carts.o: tools/builtin_carts.c $(BUILD)/studio/builtin_carts.inc $(BUILD)/flags
	@$(COMPILE) -iquote $(@D) -c $< -o $@

page_sources = tools/build/make_page.sh \
  $(shell find $(addprefix tools/web/,host worker $(1)) -type f)

$(WEB_PLAYER): $(BUILD)/player-core.js $(call page_sources,player)
	@echo "  page $@"
	@tools/build/make_page.sh player $(BUILD) >$@

$(WEB_STUDIO): $(BUILD)/studio-core.js $(call page_sources,studio) $(WEB_PLAYER) $(NODE_TOOLS) \
  tools/web/resources.js $(shell find docs carts tools/template -type f)
	@echo "  page $@"
	@$(with_node_tools) tools/build/make_page.sh studio $(BUILD) \
	  $(COMPILED:%=$(SOURCE_FOLDER)/%) >$@
endif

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

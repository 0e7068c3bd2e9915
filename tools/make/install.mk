# make install, make uninstall and make dist.

PREFIX ?= /usr/local
DIST := $(BUILD)/dist

# WITHOUT=web leaves out the web player. A source tarball has it ready made, in bundled/.
WEB_FOLDER := $(if $(filter web,$(WITHOUT)),,build/web)
WEB_SOURCE := $(if $(wildcard bundled/web),bundled-web,web)
PAYLOAD := $(DUSK8) $(if $(WEB_FOLDER),$(WEB_SOURCE))

.PHONY: bundled-web
all: $(filter bundled-web,$(PAYLOAD))
bundled-web:
	@mkdir -p build/web && cp -u bundled/web/* build/web

# make install takes along the other players for `dusk8 export`, if they have been built.
PLAYERS = $(wildcard $(BUILD)/linux/dusk8 build/windows/dusk8.exe)

.PHONY: install uninstall
install: $(PAYLOAD) $(notdir $(patsubst %/,%,$(dir $(PLAYERS))))
uninstall install:
	@echo "  $@ $(DESTDIR)$(PREFIX)"
	@DESTDIR="$(DESTDIR)" PREFIX="$(PREFIX)" PLAYERS="$(PLAYERS)" \
	  tools/build/install.sh $@ $(DUSK8) $(LUA_DIR) $(WEB_FOLDER)

.PHONY: dist dist-source dist-deb dist-static dist-windows static
dist: dist-source dist-deb dist-static dist-windows
	@cd $(DIST) && sha256sum dusk8* >SHA256SUMS
	@du -h $(DIST)/*

dist-source: $(LUA_READY) $(filter-out $(DUSK8),$(PAYLOAD))
	@mkdir -p $(DIST)
	@tools/build/make_tarball.sh $(DIST)/dusk8-$(VERSION).tar.gz $(LUA_TARBALL) \
	  lua-$(LUA_VERSION).tar.gz $(WEB_FOLDER)

dist-deb: $(PAYLOAD) linux windows
	@mkdir -p $(DIST)
	@PLAYERS="$(LINUX_PLAYER) $(WINDOWS_PROGRAM)" \
	  tools/build/make_deb.sh $(VERSION) $(DIST) $(DUSK8) $(LUA_DIR) $(WEB_FOLDER)

dist-windows: windows linux $(filter-out $(DUSK8),$(PAYLOAD)) $(call packages,dist)
	@mkdir -p $(DIST)
	@tools/build/make_zip.sh $(DIST)/dusk8-$(VERSION)-windows-x86_64.zip $(WINDOWS_PROGRAM) \
	  $(PLAYER_LICENCES) $(LINUX_PLAYER) $(WEB_FOLDER)

static: $(LUA_TARBALL)
	@$(MAKE) headless BUILD=$(BUILD)/static LDFLAGS="$(LDFLAGS) -static -s -Wl,--gc-sections"

dist-static: static
	@install -D $(BUILD)/static/dusk8 $(DIST)/dusk8-$(VERSION)-headless-linux-$(shell uname -m)

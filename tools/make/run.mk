# make run, and make headless.

GAME := $(BUILD)/carts/8bomb.cart
HAS_DISPLAY := $(DISPLAY)$(WAYLAND_DISPLAY)$(SDL_VIDEODRIVER)$(filter macos,$(SYSTEM))

.PHONY: run headless
run: all
ifneq ($(and $(HAS_DISPLAY),$(filter sdl,$(LIBRARIES))),)
	$(DUSK8) run $(GAME)
else
	@echo "There is no display, so 8Bomb plays a recorded run without a window."
	$(DUSK8) run $(GAME) --headless --input carts/8bomb/test/demo.input --screenshot $(BUILD)/8bomb.png
	@echo "Its last frame is in $(BUILD)/8bomb.png"
endif

HEADLESS_BUILD := $(if $(filter file,$(origin BUILD)),$(BUILD)/headless,$(BUILD))

headless: $(call packages,build $(filter-out sdl,$(LIBRARIES)))
	@$(MAKE) $(HEADLESS_BUILD)/dusk8 BUILD=$(HEADLESS_BUILD) \
	  WITHOUT="sdl $(WITHOUT) $$(tools/build/missing_libraries.sh $(LINK))"

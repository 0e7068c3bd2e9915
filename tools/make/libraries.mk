# Libraries that a target system has no package of: fetched, checked, and compiled for it.

SOURCE_FOLDER := build/libraries/source

# Each has its Debian source package, the digest of unpack_source.sh, and its makers' archive.
SDL2_ORIGIN := libsdl2 812b71e7551c52a5919a8c471d46a7eddabf6c5224978b3b7ab6e82ef989ec55 \
  https://github.com/libsdl-org/SDL/archive/refs/tags/release-2.32.4.tar.gz
gif_ORIGIN := giflib 878ada4f9b6592e102ba1e6f252b9ab1cfda5791480daa5206a8e51bfbb0dfe9 \
  https://downloads.sourceforge.net/giflib/giflib-5.2.2.tar.gz
jansson_ORIGIN := jansson b5873fdafca279111cb5802a31524d5fe84917e419d42dcf8dcd399ebab3b016 \
  https://github.com/akheron/jansson/archive/refs/tags/v2.14.tar.gz
expat_ORIGIN := expat 4425c77f4245252bbe20c5a8ea7962228e9c9fa2a10bd55fd13705e9ca094a77 \
  https://github.com/libexpat/libexpat/archive/refs/tags/R_2_9_0.tar.gz
z_ORIGIN := zlib ca4095889a2f85b08911133185c1da6a1670bc666daf7a25c65d0e33673d55d2 \
  https://github.com/madler/zlib/archive/refs/tags/v1.3.1.tar.gz
cmocka_ORIGIN := cmocka 4eec9c0ac23ffeb8df8e43f44fb1d5f96de538f3e508473be45fed9c1b28ec1c \
  https://cmocka.org/files/1.1/cmocka-1.1.7.tar.xz
stb_ORIGIN := libstb e7f02dce2ea61eb08cd1c766d4f2444c505057f1e17458fab8896fa9e6791b82 \
  https://github.com/nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234.tar.gz

# Their own build systems would make these. Flags take their place.
expat_EMPTY_HEADERS := lib/expat_config.h
jansson_EMPTY_HEADERS := src/jansson_private_config.h
SDL2_EMPTY_HEADERS := include/SDL_revision.h

# $(call fetched,NAME...) is a prerequisite that provides their source.
fetched = $(patsubst %,$(SOURCE_FOLDER)/%/checked,$(1))

$(SOURCE_FOLDER)/%.archive:
	@tools/build/fetch_source.sh $* $@ $($*_ORIGIN)

$(SOURCE_FOLDER)/%/checked: $(SOURCE_FOLDER)/%.archive
	@rm -rf $(@D) && tools/build/unpack_source.sh $* $< $(word 2,$($*_ORIGIN)) $(@D)
	@touch $(addprefix $(@D)/,$($*_EMPTY_HEADERS)) $@

# What must go with a program that has the libraries inside it. A player carries this text.
PLAYER_LIBRARIES := SDL2 gif jansson expat z
PLAYER_LICENCES := $(BUILD)/player-licences.txt
$(PLAYER_LICENCES): LICENSE tools/build/licences.sh $(LUA_READY) $(call fetched,$(PLAYER_LIBRARIES))
	@{ cat LICENSE && echo && tools/build/licences.sh $(LUA_DIR) $(PLAYER_LIBRARIES:%=$(SOURCE_FOLDER)/%); } >$@

# The rest is for a cross build, which sets COMPILED to the libraries and has fetched them.
ifneq ($(COMPILED),)
LIBRARY_BUILD := build/libraries/$(SYSTEM)$(ARCHITECTURE)
COMPILED_LIBRARIES := $(COMPILED:%=$(LIBRARY_BUILD)/lib%.a)
LIBRARY_INCLUDES := $(addprefix -isystem $(SOURCE_FOLDER)/,\
  SDL2/include gif jansson/src jansson/android expat/lib z cmocka/include)

SDL2_FOLDERS := . atomic audio audio/directsound audio/disk audio/dummy audio/wasapi audio/winmm \
  core/windows cpuinfo events file filesystem/windows haptic haptic/windows hidapi joystick \
  joystick/hidapi joystick/virtual joystick/windows libm loadso/windows locale locale/windows misc \
  misc/windows power power/windows render render/direct3d render/direct3d11 render/software sensor \
  sensor/windows stdlib thread thread/windows timer timer/windows video video/dummy video/windows \
  video/yuv2rgb
SDL2_FILES := $(SDL2_FOLDERS:%=src/%/*.c) src/thread/generic/SDL_syscond.c
# SDL must not ask for the headers of Windows 10, some of which Debian's MinGW lacks. DYNAPI_NEEDS_DLOPEN
# turns off its table of calls that another DLL could replace.
SDL2_FLAGS := -D_INC_WINSDKVER -D_WIN32_MAXVER=0x0603 -DSDL_REVISION='""' -DHAVE_LIBC \
  -DDYNAPI_NEEDS_DLOPEN -DSDL_VIDEO_RENDER_D3D12=0 -DSDL_VIDEO_RENDER_OGL=0 \
  -DSDL_VIDEO_RENDER_OGL_ES2=0 -I$(SOURCE_FOLDER)/SDL2/src/video/khronos
gif_FILES := *.c
jansson_FILES := src/*.c
jansson_FLAGS := -DHAVE_STDINT_H -DHAVE_UNISTD_H -DHAVE_ATOMIC_BUILTINS
expat_FILES := lib/xml*.c lib/xcs.c lib/random_$(if $(filter windows,$(SYSTEM)),rand_s,getentropy).c
expat_FLAGS := -DXML_GE=1 -DXML_DTD -DXML_NS -DXML_CONTEXT_BYTES=1024 -DBYTEORDER=1234 \
  $(if $(filter windows,$(SYSTEM)),,-DHAVE_GETENTROPY)
z_FILES := adler32.c crc32.c deflate.c inf*.c trees.c zutil.c compress.c uncompr.c
cmocka_FILES := src/cmocka.c
cmocka_FLAGS := -DHAVE_SIGNAL_H -DHAVE_INTTYPES_H -DHAVE_MALLOC_H -DCMOCKA_STATIC

library_objects = $(patsubst $(SOURCE_FOLDER)/%.c,$(LIBRARY_BUILD)/%.o,\
  $(wildcard $(addprefix $(SOURCE_FOLDER)/$(1)/,$($(1)_FILES))))
$(foreach name,$(COMPILED),$(eval $(LIBRARY_BUILD)/lib$(name).a: $(call library_objects,$(name))))

$(LIBRARY_BUILD)/%.o: $(SOURCE_FOLDER)/%.c
	@mkdir -p $(@D)
	@$(CC) $(LIBRARY_CFLAGS) -w -DXML_STATIC $(LIBRARY_INCLUDES) $($(firstword $(subst /, ,$*))_FLAGS) -c $< -o $@

$(COMPILED_LIBRARIES):
	@echo "  link $@"
	@rm -f $@ && $(AR) rcs $@ $^

# Libraries that are only a header come from the system.
INCLUDE_FLAGS += -DXML_STATIC $(LIBRARY_INCLUDES) -idirafter /usr/include
SDL_FLAGS :=
# They are newer than the oldest that we build with.
WARNING_FLAGS += -Wno-deprecated-declarations
LINK += -L$(LIBRARY_BUILD)
$(DUSK8): $(filter-out %cmocka.a,$(COMPILED_LIBRARIES))
endif

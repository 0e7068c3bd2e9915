# Profile-guided optimisation of Lua, in release builds with a native gcc. PROFILE=no turns it off.
#
# Only Lua's own files are profiled, so that a change anywhere else rebuilds just what it touches.

TRAINING := $(BUILD)/training
TRAINING_CARTS := $(wildcard tools/training/*.cart)
TRAINING_OBJECTS := $(LUA_UNITS:%=$(TRAINING)/%.o)
PROFILING = $(and $(filter -flto%,$(CFLAGS)),$(if $(filter no,$(PROFILE))$(IS_CLANG)$(CROSS),,yes))

# The first two of these passes merge the ends of the VM's handlers, which then share one badly
# predicted jump. The others move a slow path's address arithmetic up into the fast path.
VM_FLAGS = $(if $(IS_CLANG),,-fno-crossjumping -fno-gcse -fno-tree-pre -fno-code-hoisting)
# gcc knows a static function by the name of its output, which -dumpdir makes the same in both builds.
PROFILE_FLAGS = $(VM_FLAGS) -dumpdir $(TRAINING)/

$(LUA_OBJECTS): private UNIT_FLAGS = \
  $(if $(PROFILING),$(PROFILE_FLAGS) -fprofile-use -fprofile-partial-training -Wno-missing-profile,$(VM_FLAGS))

ifeq ($(MODE),release)
$(LUA_OBJECTS): $(TRAINING)/trained
endif

$(TRAINING)/%.o: $(LUA_READY) $(BUILD)/flags
	@mkdir -p $(@D)
	@$(if $(PROFILING),$(COMPILE) $(PROFILE_FLAGS) -fprofile-generate -fno-lto -c $(LUA_DIR)/$*.c -o,touch) $@

TRAINER_OBJECTS = $(call objects_of,tools/build/trainer.c $(CORE_SOURCES))

$(TRAINING)/trained: $(TRAINING_OBJECTS) $(TRAINING_CARTS) | $(TRAINER_OBJECTS)
	@$(if $(PROFILING),echo "  train" && rm -f $(@D)/*.gcda && \
	  $(LINK) -O0 -fprofile-generate $(TRAINER_OBJECTS) $(TRAINING_OBJECTS) $(LIBS) -o $(@D)/trainer && \
	  $(@D)/trainer $(TRAINING_CARTS))
	@touch $@

-include $(wildcard $(TRAINING)/*.d)

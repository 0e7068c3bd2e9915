# stb_ds's hash shifts a byte into the sign bit of an int, which gcc and clang both define.
$(call objects_of,runtime/base/list.c): UNIT_FLAGS = -fno-sanitize=shift-base

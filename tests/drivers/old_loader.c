// Only the version script and the linker options matter.
typedef int nothing;

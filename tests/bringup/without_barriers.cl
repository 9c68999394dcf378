// The ladder's kernels on a device whose barrier holds nobody back.
#define barrier(flags)
#include "../../bringup/ladder/ladder.cl"

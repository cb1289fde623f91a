#include "shift.h"
// The header is older than this edit.
kernel void fill(global int *out) {
    out[get_global_id(0) + STEP] = 1; // want kernel-bounds "assumes generated"
}

#include "place.cl"
kernel void fill(global int *out) {
    out[place()] = 1; // want kernel-bounds "assumes generated"
}

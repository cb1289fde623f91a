kernel void typo(global int *out) {
    out[0] = missing; // want kernel-compile "assumes generated"
}

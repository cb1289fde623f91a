kernel void fill(global cell *out) {
    out[place()] = 1; // want kernel-bounds "assumes generated"
}

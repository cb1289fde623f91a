kernel void more(void) { float z[2]; z[2] = 0; } // want kernel-bounds "assumes kernel-branch"

// The generator may have defined this name.
kernel void prelude(global int *out) {
    out[0] = FROM_GENERATOR; // want gap "FROM_GENERATOR"
}

static const char *fill_source =
    "kernel void fill(global int *out) {\n"
    "    out[get_global_id(0) + SHIFT] = 1;\n" // want kernel-bounds "error: "
    "}\n";

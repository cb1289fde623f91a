// cllint:launch global(4096) in[4096] bins[100]
kernel void remainder_too_wide(global const uint *in, global uint *bins) {
    atomic_inc(&bins[in[get_global_id(0)] % 256]); // want kernel-bounds "warning: for some data, work-item 0 writes 'bins[255]'"
}

// cllint:launch global(4096) in[4096] bins[100] count=100
kernel void remainder_fits(global const int *in, global uint *bins, int count) {
    atomic_inc(&bins[in[get_global_id(0)] % count]);
}

// cllint:launch global(4096) in[4096] bins[16]
kernel void mask_is_the_length(global const uint *in, global uint *bins) {
    atomic_inc(&bins[in[get_global_id(0)] & 16]); // want kernel-bounds "writes 'bins[16]'"
}

// cllint:launch global(4096) pixels[4096] bins[16]
kernel void shift_too_short(global const uchar *pixels, global uint *bins) {
    atomic_inc(&bins[pixels[get_global_id(0)] >> 3]); // want kernel-bounds "note: for some data, work-item 0 writes 'bins[31]'"
}

// cllint:launch global(4096) pixels[4096] bins[25]
kernel void last_bin_is_partial(global const uchar *pixels, global uint *bins) {
    atomic_inc(&bins[pixels[get_global_id(0)] / 10]); // want kernel-bounds "writes 'bins[25]'"
}

kernel void channel_in_a_local_table(global const uint *pixels, global uint *bins) {
    local uint counts[64];
    int l = get_local_id(0);
    if (l < 64) counts[l] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_inc(&counts[pixels[get_global_id(0)] >> 16 & 0xff]); // want kernel-bounds "assumes data-range"
    barrier(CLK_LOCAL_MEM_FENCE);
    if (l < 64) atomic_add(&bins[l], counts[l]);
}

// cllint:launch global(4096) pixels[4096] bins[16]
kernel void narrowed_to_fit(global const uint *pixels, global uint *bins) {
    uint pixel = pixels[get_global_id(0)];
    uchar red = pixel;
    atomic_inc(&bins[(pixel & 0xff) >> 4]);
    atomic_inc(&bins[pixel >> 28]);
    atomic_inc(&bins[(pixel >> 24) / 16]);
    atomic_inc(&bins[red >> 4 & 0xff]);
    atomic_inc(&bins[(pixel > 9) % 100]);
    atomic_inc(&bins[min(pixel % 20, 15u)]);
    if (pixel % 20 < 16) atomic_inc(&bins[pixel % 20]);
    if (red < 128) atomic_inc(&bins[red >> 3]);
}

// cllint:launch global(4096) cells[4096] density[5] kinds[5] visited[4] out[4096]
kernel void packed_fields(global const uint *cells, constant float *density, global uint *kinds, global uint *visited, global float *out) {
    uint cell = cells[get_global_id(0)];
    atomic_inc(&kinds[cell & 15]);
    atomic_or(&visited[cell >> 5], 1u << (cell & 31));
    out[get_global_id(0)] = density[cell & 7];
}

// cllint:launch global(4096) text[4096] some[200] out[4096]
kernel void tables_of_bytes(global const uchar *text, constant int *some, global int *out) {
    int i = get_global_id(0);
    out[i] = some[text[i]]; // want kernel-bounds "note: for some data, work-item 0 reads 'some[255]'"
}

// cllint:launch global(4096) text[4096] all[255] out[4096]
kernel void table_lacks_the_last_byte(global const uchar *text, constant int *all, global int *out) {
    int i = get_global_id(0);
    out[i] = all[text[i]]; // want kernel-bounds "warning: for some data, work-item 0 reads 'all[255]'"
}

// cllint:launch global(64) table[2000] out[64]
kernel void index_from_a_long_loop(constant int *table, global int *out) {
    int at = 0;
    for (int k = 0; k < 4000; k++)
        if (k % 2) at++;
    out[get_global_id(0)] = table[at - 1] + table[at]; // want kernel-bounds "error: work-item 0 reads 'table[2000]'"
}

// cllint:launch global(4096) steps[4096] in[4096] out[4096]
kernel void step_from_data(global const uint *steps, global const float *in, global float *out) {
    int i = get_global_id(0);
    out[i] = in[i + steps[i] % 4];
}

int escape_time(int most) {
    float cx = get_global_id(0) * 3.0f / get_global_size(0) - 2, cy = get_global_id(1) * 2.0f / get_global_size(1) - 1;
    float x = 0, y = 0;
    int rounds = 0;
    while (x * x + y * y <= 4 && rounds < most) {
        float next = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = next;
        rounds++;
    }
    return rounds;
}

// cllint:launch global(800, 600) palette[1000] out[800*600] most=1000
kernel void count_reaches_its_limit(constant uint *palette, global uint *out, int most) {
    out[get_global_id(1) * 800 + get_global_id(0)] = palette[escape_time(most)]; // want kernel-bounds "error: work-item (0, 300) reads 'palette[1000]'"
}

// cllint:launch global(800, 600) palette[256] out[800*600] most=256
kernel void limit_has_its_own_colour(constant uint *palette, global uint *out, int most) {
    int rounds = escape_time(most);
    out[get_global_id(1) * 800 + get_global_id(0)] = rounds == most ? 0 : palette[rounds];
}

// cllint:launch global(4096) palette[768] out[4096]
kernel void count_breaks_off(constant uchar *palette, global uchar *out) {
    float c = get_global_id(0) / 1024.0f - 2, x = 0;
    int k;
    for (k = 0; k < 256; k++) {
        x = x * x + c;
        if (x > 2) break;
    }
    out[get_global_id(0)] = palette[3 * k]; // want kernel-bounds "reads 'palette[768]'"
}

// cllint:launch global(100000) out[100000]
kernel void id_in_a_short(global float *out) {
    short i = get_global_id(0);
    out[i] = 1; // want kernel-bounds "work-item 32768 writes 'out[-32768]'"
}

// cllint:launch global(1000) data[1000]
kernel void id_in_a_byte(global float *data) {
    uchar i = get_global_id(0);
    data[i] *= 2; // want data-race "work-item 256"
}

// cllint:launch global(1024) local(256) data[1024]
kernel void narrow_ids_that_fit(global uchar *data) {
    ushort i = get_global_id(0);
    uchar l = get_local_id(0);
    data[i] += l + (uchar)i;
}

// cllint:launch global(64) keys[8] values[8] out[64] digit=3
kernel void remainder_only_decides(global const uint *keys, global const int *values, global int *out, uint digit) {
    int at = -1;
    for (int k = 0; k < 8; k++)
        if (keys[k] % 10 == digit) at = k;
    out[get_global_id(0)] = values[at];
}

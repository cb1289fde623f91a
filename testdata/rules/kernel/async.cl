// cllint:launch global(256) local(64) in[256] out[256]
kernel void barrier_is_no_wait(global const float *in, global float *out) {
    local float tile[64];
    async_work_group_copy(tile, in + get_group_id(0) * 64, 64, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[get_local_id(0)]; // want async-copy "error: work-item 0 reads 'tile[0]' while an asynchronous copy still writes it"
}

kernel void waits_for_one_of_two(global const float *a, global const float *b, global float *out) {
    local float ta[64], tb[64];
    event_t copies[2];
    copies[0] = async_work_group_copy(ta, a, 64, 0);
    copies[1] = async_work_group_copy(tb, b, 64, 0);
    wait_group_events(1, copies);
    out[get_global_id(0)] = ta[get_local_id(0)] + tb[get_local_id(0)]; // want async-copy "'tb[0]'"
}

kernel void never_waits(global float *out, local float *tile) {
    tile[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    async_work_group_copy(out, tile, get_local_size(0), 0); // want async-copy "ends without waiting"
}

kernel void source_changed(global float *out, local float *tile) {
    tile[get_local_id(0)] = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    event_t copied = async_work_group_copy(out, tile, get_local_size(0), 0);
    tile[get_local_id(0)] = 2; // want async-copy "still reads it"
    wait_group_events(1, &copied);
}

kernel void source_not_ready(global float *out, local float *tile) {
    tile[get_local_id(0)] = 1;
    event_t copied = async_work_group_copy(out, tile, get_local_size(0), 0); // want data-race "the asynchronous copy reads"
    wait_group_events(1, &copied);
}

kernel void each_item_its_own_copy(global const float *in, local float *tile) {
    event_t copied = async_work_group_copy(tile, in + get_global_id(0), 4, 0); // want barrier-divergence "different arguments"
    wait_group_events(1, &copied);
}

// cllint:launch global(256) local(64) in[250]
kernel void copies_too_much(global const float *in) {
    local float tile[64];
    event_t copied = async_work_group_copy(tile, in + get_group_id(0) * 64, 64, 0); // want kernel-bounds "the asynchronous copy reads 'in[255]'"
    wait_group_events(1, &copied);
}

// cllint:launch global(64) local(64) in[64*500] out[64] tiles=500
kernel void double_buffering(global const float *in, global float *out, int tiles) {
    local float tile[2][64];
    float sum = 0;
    event_t next = async_work_group_copy(tile[0], in, 64, 0);
    for (int t = 0; t < tiles; t++) {
        wait_group_events(1, &next);
        if (t + 1 < tiles) next = async_work_group_copy(tile[(t + 1) & 1], in + (t + 1) * 64, 64, 0);
        sum += tile[t & 1][63 - get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[get_local_id(0)] = sum;
}

// cllint:launch global(16) local(16) m[16*16] out[16]
kernel void chained_and_strided(global const float *m, global float *out) {
    local float row[16], column[16];
    event_t both = async_work_group_copy(row, m, 16, 0);
    both = async_work_group_strided_copy(column, m + 15, 16, 16, both);
    wait_group_events(1, &both);
    out[get_local_id(0)] = row[get_local_id(0)] * column[get_local_id(0)];
}

kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void count_is_half_an_argument(global const int *in, global int *out, local int *cache, uint size) {
    event_t done = async_work_group_copy(cache, in, size / 2, 0);
    wait_group_events(1, &done);
    out[get_global_id(0)] = cache[0];
}

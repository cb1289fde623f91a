#define SYNC barrier(CLK_LOCAL_MEM_FENCE)

// cllint:launch global(1024) local(64) data[1000] n=1000
kernel void early_return(global float *data, int n) {
    if (get_global_id(0) >= n) return;
    SYNC; // want barrier-divergence "error: work-item 960 reaches this barrier, but work-item 1000 of the same group does not; note 5: the work-items part here"
    data[get_global_id(0)] = 0;
}

// cllint:launch global(1024) local(64) data[960] n=960
kernel void whole_groups_return(global float *data, int n) {
    if (get_global_id(0) >= n) return;
    SYNC;
    data[get_global_id(0)] = 0;
}

// cllint:launch global(4096) local(64) data[1000] n=1000
kernel void middle_group_splits(global float *data, int n) {
    if (get_global_id(0) < n) SYNC; // want barrier-divergence
}

// cllint:launch global(64) local(64) data[100000] n=100000
kernel void uneven_trips(global float *data, int n) {
    for (int i = get_local_id(0); i < n; i += get_local_size(0)) {
        data[i] = 0;
        SYNC; // want barrier-divergence "work-item 32"
    }
}

kernel void inside_the_reduction(global float *out, local float *s) {
    int l = get_local_id(0);
    for (int half_size = get_local_size(0) / 2; half_size > 0; half_size /= 2) {
        if (l < half_size) {
            out[l] = half_size;
            SYNC; // want barrier-divergence
        }
    }
}

kernel void one_in_each_branch(global int *out) {
    if (get_local_id(0) & 1) {
        SYNC; // want barrier-divergence
    } else {
        SYNC;
    }
}

kernel void skipped_by_continue(global int *out) {
    for (int k = 0; k < 4; k++) {
        if (k == get_local_id(0)) continue;
        SYNC; // want barrier-divergence
    }
}

kernel void skipped_by_goto(global int *out) {
    if (get_local_id(0) == 3) goto done;
    SYNC; // want barrier-divergence "work-item 3"
done:
    out[get_global_id(0)] = 1;
    SYNC;
}

kernel void own_data_decides(global float *error) {
    float e = error[get_global_id(0)];
    while (e > 0.2f) {
        e /= 2;
        SYNC; // want barrier-divergence "warning: for some data"
    }
}

kernel void collective_in_a_branch(global int *data) {
    if (get_local_id(0) < 4)
        data[get_global_id(0)] = work_group_reduce_add(1); // want barrier-divergence "'work_group_reduce_add'"
}

kernel void uniform_conditions(global const int *rounds, global int *out, int n) {
    if (get_group_id(0) % 2) SYNC;
    for (int k = 0; k < rounds[get_group_id(0)]; k++) SYNC;
    if (get_global_id(0) / get_local_size(0) < n) SYNC;
    if (get_local_id(0) < get_local_size(0)) SYNC;
    if (get_global_id(0) >= n) return;
    SYNC;
}

// cllint:launch global(32, 8) local(32, 1)
kernel void uniform_in_a_flat_group(global int *out) {
    if (get_global_id(1) < 5) SYNC;
    out[get_global_id(1) * 32 + get_global_id(0)] = 0;
}

// cllint:launch global(64) local(64) staged[64] out[64]
kernel void global_data_local_fence(global int *staged, global int *out) {
    int l = get_local_id(0);
    staged[l] = l;
    SYNC; // want barrier-fence "does not fence global memory"
    out[l] = staged[63 - l];
}

kernel void no_flags(global int *out, local int *s) {
    s[get_local_id(0)] = get_local_id(0);
    barrier(0); // want barrier-fence "add CLK_LOCAL_MEM_FENCE"
    out[get_global_id(0)] = s[0];
}

kernel void flags_joined_with_and(global int *out, local int *s) {
    s[get_local_id(0)] = get_local_id(0);
    barrier(CLK_LOCAL_MEM_FENCE & CLK_GLOBAL_MEM_FENCE); // want barrier-fence
    out[get_global_id(0)] = s[0];
}

kernel void a_later_barrier_fences(global int *out, local int *s) {
    s[get_local_id(0)] = get_local_id(0);
    barrier(CLK_GLOBAL_MEM_FENCE);
    SYNC;
    out[get_global_id(0)] = s[0];
}

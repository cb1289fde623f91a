global int calls, counted, slots[1024];
global const int table[2] = {0, 1000};

// cllint:launch global(256) local(16) out[256]
kernel void everyone_counts(global int *out) {
    calls++; // want data-race "error: "
    out[get_global_id(0)] = calls;
}

// cllint:launch global(1024) local(16) out[1024]
kernel void neighbours(global int *out, int unknown) {
    slots[get_global_id(0)] = get_global_id(0);
    out[get_global_id(0)] = slots[(get_global_id(0) + 500) % 1024] + unknown; // want data-race "'slots["
}

kernel void static_in_a_function(global int *out) {
    static global int next;
    out[get_global_id(0)] = next++; // want data-race "warning: "
}

// cllint:launch global(1024) local(16) out[1024]
kernel void ordered(global int *out) {
    atomic_inc(&counted);
    slots[get_global_id(0)] += table[1];
    if (get_global_id(0) == 0) calls++;
    out[get_global_id(0)] = slots[get_global_id(0)];
}

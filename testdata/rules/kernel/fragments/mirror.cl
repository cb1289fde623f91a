kernel void mirror(global ITEM *data) { // want gap "ITEM"
    local ITEM s[WIDTH];
    s[get_local_id(0)] = data[get_global_id(0)];
    data[get_global_id(0)] = s[WIDTH - 1 - get_local_id(0)]; // want data-race "warning: "
}

kernel void rows(global ITEM *data, local ITEM *s) {
    for (int k = 0; k < WIDTH; k++) s[get_local_id(0) * WIDTH + k] = data[k];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int k = 0; k < WIDTH; k++) data[k * WIDTH + get_local_id(0)] = s[k * WIDTH + get_local_id(0)];
}

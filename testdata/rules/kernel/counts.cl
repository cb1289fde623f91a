kernel void count_is_tested_elsewhere(constant int *length, global int *rows, global int *spill) {
    int i = get_global_id(0), n = *length;
    if (n > 32) spill[i] = 1;
    for (int k = 0; k < n; k++) rows[i * 16 + k] = i;
}

typedef struct {
    uint rounds, length;
    uchar salt[SALT_LENGTH]; // want gap
} settings;

kernel void count_is_not_computed(constant settings *s, global uchar *keys) {
    int i = get_global_id(0);
    for (uint k = 0; k < s->length; k += 32) keys[i * 32 + k] = i;
}

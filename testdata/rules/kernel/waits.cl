#define ID get_global_id(0)
#define LEADER (get_local_id(0) == 0)
#define SYNC barrier(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE)

// cllint:launch global(1024) local(64) lock[1] total[1]
kernel void everyone_locks(volatile global int *lock, global int *total) {
    while (atomic_cmpxchg(lock, 0, 1)) {} // want spin-wait "work-item 0 spins on the lock 'lock[0]', which work-item 1 of the same group"
    total[0]++;
    atomic_xchg(lock, 0);
}

bool try_lock(volatile global int *lock) { return atomic_xchg(lock, 1) == 0; } // want spin-wait "assumes group-size"

kernel void lock_in_a_helper(volatile global int *lock, global int *total) {
    bool mine = false;
    while (!mine)
        if (try_lock(lock)) mine = true;
    *total += ID;
    *lock = 0;
}

// cllint:launch global(1024) local(64) lock[1] total[1]
kernel void first_try_before_the_loop(global int *lock, global int *total) {
    int taken = atom_xchg(lock, 1);
    while (taken > 0) taken = atom_xchg(lock, 1); // want spin-wait
    total[0]++;
    atom_xchg(lock, 0);
}

// cllint:launch global(64) local(64) locks[4] bins[4] in[64]
kernel void lock_of_each_bin(volatile global int *locks, global int *bins, global const int *in) {
    int bin = in[ID];
    for (;;)
        if (atomic_or(&locks[bin], 1) == 0) break; // want spin-wait "for some data"
    bins[bin]++;
    atomic_and(&locks[bin], 0);
}

// cllint:launch global(64) local(64) lock[1] total[1]
kernel void standard_atomics(global atomic_int *lock, global int *total) {
    int expected = 0;
    while (!atomic_compare_exchange_strong(lock, &expected, 1)) expected = 0; // want spin-wait
    *total += 1;
    atomic_store(lock, 0);
}

// cllint:launch global(64) local(64) lock[1] total[1]
kernel void standard_flag(global atomic_flag *lock, global int *total) {
    while (atomic_flag_test_and_set(lock)) {} // want spin-wait
    *total += 1;
    atomic_flag_clear(lock);
}

// cllint:launch global(64) local(64) out[64]
kernel void flag_in_the_group(global int *out) {
    volatile local int ready;
    if (LEADER) ready = 0;
    SYNC;
    if (LEADER) atomic_xchg(&ready, 1);
    else while (!ready) {} // want spin-wait "work-item 1 spins on 'ready' for work-item 0 of the same group"
    out[ID] = 1;
}

// cllint:launch global(64) local(64) counters[2] total[1]
kernel void everyone_draws_a_ticket(volatile global int *counters, global int *total) {
    int ticket = atomic_inc(&counters[0]);
    while (atomic_add(&counters[1], 0) != ticket) {} // want spin-wait "same group"
    *total += 1;
    atomic_inc(&counters[1]);
}

kernel void barrier_of_all_groups(volatile global int *arrived) {
    if (LEADER) {
        atomic_inc(arrived);
        while (*arrived < get_num_groups(0)) {} // want spin-wait "assumes launch-size"
    }
    SYNC;
}

// cllint:launch global(65536) local(64) state[2]
kernel void last_group_releases_all(volatile global int *state) {
    if (LEADER) {
        if (atomic_inc(&state[0]) == get_num_groups(0) - 1) atomic_xchg(&state[1], 1);
        else while (atomic_or(&state[1], 0) == 0) {} // want spin-wait "work-item 65472 of another group"
    }
    SYNC;
}

// cllint:launch global(65536) local(64) done[1024]
kernel void chained_by_group_id(volatile global int *done) {
    int g = get_group_id(0), seen;
    if (LEADER) {
        if (g > 0) do seen = atomic_max(&done[g - 1], 0); while (!seen); // want spin-wait "work-item 64 spins on 'done[0]' for work-item 0 of another group"
        atomic_xchg(&done[g], 1);
    }
}

// cllint:launch global(65536) local(64) next[1] done[1024]
kernel void chained_by_ticket(global int *next, volatile global int *done) {
    local int tile;
    if (LEADER) tile = atomic_inc(next);
    SYNC;
    if (LEADER) {
        if (tile > 0) while (!done[tile - 1]) {}
        atomic_xchg(&done[tile], 1);
    }
}

// cllint:launch global(65536) local(64) counters[2] total[1]
kernel void leaders_draw_tickets(volatile global int *counters, global int *total) {
    if (!LEADER) return;
    int ticket = atomic_inc(&counters[0]);
    while (counters[1] != ticket) {}
    *total += 1;
    atomic_inc(&counters[1]);
}

// cllint:launch global(65536) local(64) lock[1] total[1]
kernel void leaders_lock(volatile global int *lock, global int *total) {
    if (!LEADER) return;
    do {
        while (*lock) {}
    } while (atomic_cmpxchg(lock, 0, 1));
    *total += 1;
    atomic_xchg(lock, 0);
}

// cllint:launch global(64) local(64) arrived[1]
kernel void one_group(volatile global int *arrived) {
    if (LEADER) {
        atomic_inc(arrived);
        while (*arrived < get_num_groups(0)) {}
    }
    SYNC;
}

// cllint:launch global(1024) local(64) lock[1] total[1]
kernel void section_inside_the_loop(volatile global int *lock, global int *total) {
    for (bool done = false; !done;)
        if (atomic_cmpxchg(lock, 0, 1) == 0) {
            *total += 1;
            done = true;
            atomic_xchg(lock, 0);
        }
}

int swap_if(volatile global int *p, int expected, int desired) { return atomic_cmpxchg(p, expected, desired); }

// cllint:launch global(1024) local(64) product[1] other[1] third[1] sum[1]
kernel void retries(volatile global int *product, volatile global int *other, global atomic_int *third, volatile global float *sum) {
    int old;
    do old = *product; while (swap_if(product, old, old * 3) != old);
    int seen = *other, expected;
    do {
        expected = seen;
        seen = atomic_cmpxchg(other, expected, expected + 2);
    } while (seen != expected);
    int kept = atomic_load(third);
    while (!atomic_compare_exchange_weak(third, &kept, 7)) {}
    float rest = 1;
    while ((rest = atomic_xchg(sum, atomic_xchg(sum, 0.0f) + rest)) != 0.0f) {}
}

// cllint:launch global(1024) local(64) slots[4096] queue[1] lock[1] stop[1]
kernel void loops_that_get_on(volatile global int *slots, global int *queue, volatile global int *lock, volatile global int *stop, int n) {
    int slot = ID % 7;
    while (atomic_cmpxchg(&slots[slot], 0, 1) != 0) slot = (slot + 1) % 4096;
    while (atomic_inc(queue) < n) {}
    int tries = 0;
    while (atomic_xchg(lock, 1) && ++tries < 100) {}
    while (!*stop) {} // only the host writes it
}

kernel void lock_without_an_id(volatile global int *lock, global int *total) {
    while (atomic_xchg(lock, 1)) {} // want spin-wait "assumes group-size"
    *total += 1;
    atomic_xchg(lock, 0);
}

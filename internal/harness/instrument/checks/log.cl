// How a twin records a fault. The CLLINT_ constants come from constants.go, and log.go reads the result.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

#if __OPENCL_C_VERSION__ >= 120
#define CLLINT_INLINE static inline __attribute__((always_inline))
#else
#define CLLINT_INLINE __attribute__((always_inline))
#endif
// A deep twin calls its checks, since a large kernel would take minutes to build with a copy at each access.
// The other twins have little of them, and a call would take registers from the whole kernel.
#if CLLINT_DEEP
#define CLLINT_CHECK __attribute__((noinline)) // and not static, on which PoCL 3.1 can crash
#else
#define CLLINT_CHECK CLLINT_INLINE
#endif
#define CLLINT_RARELY(condition) __builtin_expect(!!(condition), 0)

typedef volatile __global ulong cllint_word;

// What the host says of one launch: a header, and a row for each memory argument.
typedef struct { ulong words[CLLINT_LAUNCH_WORDS]; } cllint_launch;

// Which work-item this is.
typedef struct { ulong item, x, y, z, shape, groups; } cllint_identity;

// Where a launch's faults go, and what marks them as its own.
typedef struct {
    cllint_word *log;
    ulong tag, serial;
#if CLLINT_DEEP
    cllint_identity who; // compilers for CPUs inline whatever asks for a work-item's id
#endif
} cllint_channel;

CLLINT_INLINE ulong cllint_group(void) { return (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0); }
CLLINT_INLINE uint cllint_group_size(void) { return get_local_size(0) * get_local_size(1) * get_local_size(2); }
CLLINT_INLINE uint cllint_member(void) { return (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0); }

CLLINT_INLINE cllint_identity cllint_identify(void) {
    cllint_identity who = {
        cllint_group() * cllint_group_size() + cllint_member(), get_global_id(0), get_global_id(1), get_global_id(2),
        get_local_size(0) | get_local_size(1) << 16 | (ulong)get_local_size(2) << 32 | (ulong)get_work_dim() << 48,
        get_num_groups(0) | (ulong)get_num_groups(1) << 32,
    };
    return who;
}

// cllint_slot returns the slot of a tag, which it claims if need be, or 0 if the log is full.
CLLINT_INLINE cllint_word *cllint_slot(cllint_word *log, ulong tag) {
    for (uint tries = 0, at = tag * 0x9e3779b97f4a7c15UL >> 40; tries < CLLINT_SLOTS; tries++, at++) {
        cllint_word *slot = log + CLLINT_SLOTS_AT + at % CLLINT_SLOTS * CLLINT_SLOT_WORDS;
        ulong owner = slot[0];
        if (!owner && !(owner = atom_cmpxchg(slot, 0, tag)))
            atom_inc(log + CLLINT_USED_AT);
        if (!owner || owner == tag)
            return slot;
    }
    log[CLLINT_OVERFLOWED_AT] = 1;
    return 0;
}

// cllint_record keeps, for each tag, the first fault of the lowest work-item of the earliest launch.
// The words are in the order of the struct slot in log.go.
CLLINT_CHECK void cllint_record(__private const cllint_channel *to, uint site, uint kind, uint id, ulong offset, ulong size, ulong other) {
#if CLLINT_DEEP
    cllint_identity who = to->who;
#else
    cllint_identity who = cllint_identify();
#endif
    cllint_word *log = to->log;
    ulong tag = to->tag | site << CLLINT_SITE_SHIFT | kind, serial = to->serial, item = who.item;
    cllint_word *slot = CLLINT_LIMITED && log[CLLINT_STOPPED_AT] ? 0 : cllint_slot(log, tag);
    // The tries are bounded, since work-items that run in lockstep cannot wait for each other.
    for (int tries = 0; slot && tries < 4096; tries++) {
        if (slot[2] && (slot[2] < serial || (slot[2] == serial && slot[3] <= item)))
            return;
        if (!slot[1] && !atom_cmpxchg(slot + 1, 0, 1)) {
            if (!slot[2] || serial < slot[2] || (serial == slot[2] && item < slot[3])) {
                slot[3] = item, slot[4] = who.x, slot[5] = who.y, slot[6] = who.z, slot[7] = who.shape, slot[8] = who.groups;
                slot[9] = id, slot[10] = offset, slot[11] = size, slot[12] = other;
                slot[2] = serial;
            }
            mem_fence(CLK_GLOBAL_MEM_FENCE);
            atom_xchg(slot + 1, 0);
        }
    }
}

CLLINT_INLINE void cllint_report(__private const cllint_channel *to, uint site, uint kind, uint id, ulong offset, ulong size, ulong other) {
    if (CLLINT_REPORTED >> kind & 1)
        cllint_record(to, site, kind, id, offset, size, other);
}

// What a work-item knows while it runs.

// What a pointer points into.
typedef struct {
    ulong base, size;
    uint id, flags;
    uint skew; // the low bits of the offset at which an argument points into it
#if CLLINT_DEEP
    ulong cells, span;    // where its cells start in the shadow, and how many of its bytes they stand for
    __private uchar *set; // for each byte of a private variable, whether it was written
#endif
} cllint_object;

// A work-item's last faults of some of its accesses. Each is a site and an object, or 0.
typedef struct {
    uint skipped, forbidden;
    ulong offset; // of the one that was skipped
} cllint_memo;

typedef struct {
    cllint_channel to;
    cllint_memo memos[CLLINT_MEMOS + 1];
    bool unfollowed; // a pointer led to memory that is in no list
    __local uchar *spare;
    // In a deep twin, private memory was written through a pointer of unknown origin. In a dry one, a read was refused.
    bool blind;
    ulong steps, rounds;
    uint passes[CLLINT_BARRIERS + 1];
    cllint_object objects[CLLINT_SHARED + 1];
#if CLLINT_DEEP
    cllint_word *shadow;
    uint item, first, count;
    uint epoch, fenced_local, fenced_global;
    ulong budget;                // of accesses that are still tracked
    ulong copy_start, copy_size; // the target of the last asynchronous copy, until it is waited for
    uint copy_id;
    uint no_result; // the number of the last function that ended without a return
#endif
} cllint_context;

CLLINT_INLINE cllint_object cllint_variable(ulong base, ulong size, uint id, uint flags, __private uchar *set) {
#if CLLINT_DEEP
    cllint_object o = {base, size, id, flags, 0, 0, 0, set};
#else
    cllint_object o = {base, size, id, flags, 0};
#endif
    return o;
}

#define cllint_unknown cllint_variable(0, 0, CLLINT_NO_OBJECT, 0, 0)

// cllint_argument makes the record of an argument from the two words of its row.
CLLINT_INLINE cllint_object cllint_argument(ulong address, ulong size, ulong rest, uint id, uint flags) {
    ulong before = rest >> CLLINT_BEFORE_SHIFT;
    cllint_object o = cllint_variable(address - before, size, id, flags | (CLLINT_DRY ? 0 : rest & (CLLINT_READ | CLLINT_WRITE)), 0);
    o.skew = before;
    return o;
}

// The device itself counts the launches, so that the count is of those that really ran.
CLLINT_INLINE void cllint_begin(__private cllint_context *c, cllint_word *log, ulong tag, ulong serial) {
    c->to.log = log, c->to.tag = tag, c->to.serial = serial;
    if (!CLLINT_DRY && CLLINT_RARELY(!(get_group_id(0) | get_group_id(1) | get_group_id(2) | get_local_id(0) | get_local_id(1) | get_local_id(2))))
        atom_inc(log + (CLLINT_DEEP ? CLLINT_DEEP_AT : CLLINT_LIGHT_AT));
}

// cllint_step tells whether a loop of a replay may go on. Loops with barriers have a
// count of their own, so that a whole group leaves them together.
CLLINT_INLINE bool cllint_step(__private cllint_context *c, bool together) {
    if ((together ? ++c->rounds : ++c->steps) <= c->to.log[CLLINT_STEP_LIMIT_AT])
        return true;
    c->to.log[CLLINT_STOPPED_AT] = 1;
    return false;
}

// cllint_tally compares how often this work-item passed a barrier with the last of its group to say so.
// A tally is, from its top: the round (32 bits), which no earlier group had in this word, the passes (20), and the member (12).
CLLINT_INLINE void cllint_tally(__private cllint_context *c, ulong round, uint barrier, uint site) {
    ulong place = cllint_group() * CLLINT_BARRIERS + barrier;
    cllint_word *tally = c->to.log + CLLINT_TALLIES_AT + place % CLLINT_TALLIES;
    uint passes = c->passes[barrier] & 0xfffff;
    ulong mine = (round + place / CLLINT_TALLIES) << 20 | passes;
    if ((CLLINT_DRY && c->blind) || *tally >> 12 == mine)
        return;
    ulong last = atom_xchg(tally, mine << 12 | (cllint_member() & 0xfff));
    if (last >> 32 == mine >> 20 && last >> 12 != mine)
        cllint_report(&c->to, site, CLLINT_DIVERGENT, CLLINT_NO_OBJECT, passes, last >> 12 & 0xfffff, cllint_group() * cllint_group_size() + (last & 0xfff));
}

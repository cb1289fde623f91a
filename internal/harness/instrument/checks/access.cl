// The check of an access.
// What is inlined has no plain loops, and repeats its steps by the CLLINT_EACH_ macros. PoCL 3.1 can take
// a loop of fixed length for one that all work-items reach, and then sends them all down one branch.

#if CLLINT_CONSTANT_SPARE
__constant uchar cllint_constant_spare[CLLINT_CONSTANT_SPARE] __attribute__((aligned(128))) = {0};
#endif

// cllint_limit returns the first offset at which an access does not fit.
CLLINT_INLINE ulong cllint_limit(ulong room, ulong size) { return room < size ? 0 : room - size + 1; }

// cllint_find looks for the object of a pointer that may have lost its origin. Spaces are the
// CLLINT_IN_ flags of the memories that it can lead to. An access to memory that is in no list is let pass.
CLLINT_CHECK cllint_object cllint_find(__private cllint_context *c, cllint_object o, uint spaces, ulong address, ulong size, uint mode) {
    if (o.id != CLLINT_NO_OBJECT)
        return o;
    cllint_object other;
#define CLLINT_TRY(i)                                                                    \
    other = c->objects[i];                                                               \
    if ((other.flags & spaces) && address - other.base < cllint_limit(other.size, size)) \
        o = other;
    CLLINT_EACH_SHARED(CLLINT_TRY)
    if (o.id == CLLINT_NO_OBJECT && ((spaces & CLLINT_IN_UNLISTED) || CLLINT_FOREIGN)) {
        c->blind |= (spaces & CLLINT_IN_UNLISTED) && (mode & CLLINT_WRITE);
        c->unfollowed = true;
        o.base = address, o.size = size;
    }
    return o;
}

// Where the object itself lies is the driver's doing, so the offset must be misaligned too.
CLLINT_INLINE bool cllint_aligned(cllint_object o, ulong address, uint align) {
    return CLLINT_CASTS ? !((uint)address & (align - 1)) | !((uint)(address - o.base) & (align - 1)) : !(o.skew & (align - 1));
}

// cllint_check records what is wrong with an access, and tells whether to make it.
CLLINT_CHECK bool cllint_check(__private cllint_context *c, cllint_object o, ulong address, ulong size, uint align, uint site, uint mode, uint hash) {
    ulong offset = address - o.base;
    // The bits of the first two flags are those of the modes that they forbid.
    uint forbidden = o.flags & mode & (CLLINT_READ | CLLINT_WRITE);
    bool inside = offset < cllint_limit(o.size, size), aligned = cllint_aligned(o, address, align);
    // A dry twin leaves the report to the twin that follows it.
    if (CLLINT_DRY)
        return c->blind |= !(inside & aligned), inside & aligned;
    if (CLLINT_RARELY(!inside || !aligned || forbidden)) {
        uint kind = !inside ? CLLINT_OUTSIDE : !aligned ? CLLINT_MISALIGNED : CLLINT_FORBIDDEN;
        cllint_report(&c->to, site, kind, o.id, offset, o.size, forbidden);
        if (kind != CLLINT_FORBIDDEN)
            return !(CLLINT_SKIPPED >> kind & 1);
    }
#if CLLINT_DEEP
    cllint_track(c, o, offset, size, site, mode, hash);
#endif
    return true;
}

// cllint_defer is the check of a light twin. A branch or a call at each access would keep a GPU from overlapping
// its loads, so it only keeps the last fault in one of a few memos, which cllint_end reports.
CLLINT_INLINE bool cllint_defer(__private cllint_memo *memo, cllint_object o, ulong address, ulong size, uint align, uint site, uint mode) {
    ulong offset = address - o.base;
    uint mark = (site + 1) << CLLINT_ID_BITS | o.id;
    bool inside = offset < cllint_limit(o.size, size);
    if (CLLINT_SHORT_LOCAL && (o.flags & CLLINT_IN_LOCAL)) {
        uint low = (uint)address - (uint)o.base;
        offset = (int)low, inside = low < (uint)cllint_limit(o.size, size);
    }
    bool fine = (!(CLLINT_SKIPPED >> CLLINT_OUTSIDE & 1) | inside) & (!(CLLINT_SKIPPED >> CLLINT_MISALIGNED & 1) | cllint_aligned(o, address, align));
    memo->offset = fine ? memo->offset : offset;
    memo->skipped = fine ? memo->skipped : mark;
    memo->forbidden = (CLLINT_REPORTED >> CLLINT_FORBIDDEN & 1) && o.flags & mode & (CLLINT_READ | CLLINT_WRITE) ? mark : memo->forbidden;
    return fine;
}

// cllint_end leaves it to the reader of the log to tell a misaligned access from one outside its object.
CLLINT_INLINE void cllint_end(__private cllint_context *c) {
    uint any = c->unfollowed;
#define CLLINT_GATHER(i) any |= c->memos[i].skipped | c->memos[i].forbidden;
    CLLINT_EACH_MEMO(CLLINT_GATHER)
    if (!CLLINT_RARELY(any))
        return;
    // Each turn reports the first of the marks and moves the rest up. An index that varied would force them all into memory.
    uint marks[2 * CLLINT_MEMOS + 1];
    ulong offsets[2 * CLLINT_MEMOS + 1] = {0};
#define CLLINT_LIST(i) marks[2 * i] = c->memos[i].skipped, offsets[2 * i] = c->memos[i].offset, marks[2 * i + 1] = c->memos[i].forbidden;
    CLLINT_EACH_MEMO(CLLINT_LIST)
    marks[2 * CLLINT_MEMOS] = c->unfollowed << CLLINT_ID_BITS;
#pragma unroll 1
    for (int turn = 0; turn <= 2 * CLLINT_MEMOS; turn++) {
        uint id = marks[0] % (1 << CLLINT_ID_BITS), kind = turn == 2 * CLLINT_MEMOS ? CLLINT_UNFOLLOWED : turn % 2 ? CLLINT_FORBIDDEN : CLLINT_OUTSIDE;
        ulong size = 0, flags = 0;
#define CLLINT_PICK(i) size |= c->objects[i].size & -(ulong)(id == i), flags |= c->objects[i].flags & -(ulong)(id == i);
        CLLINT_EACH_SHARED(CLLINT_PICK)
        if (marks[0])
            cllint_record(&c->to, (marks[0] >> CLLINT_ID_BITS) - 1, kind, id, offsets[0], size, CLLINT_DEFERRED | (flags & (CLLINT_READ | CLLINT_WRITE)));
#define CLLINT_MOVE(i) marks[i] = marks[i + 1], offsets[i] = offsets[i + 1];
#define CLLINT_MOVE_BOTH(i) CLLINT_MOVE(2 * i) CLLINT_MOVE(2 * i + 1)
        CLLINT_EACH_MEMO(CLLINT_MOVE_BOTH)
    }
}

// The checks that an instrumented kernel calls. The CLLINT_ constants come from state.go.
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

#define CLLINT_INLINE static inline __attribute__((always_inline))
#define CLLINT_APART static __attribute__((noinline))

typedef volatile __global ulong cllint_word;

// What a pointer points into.
typedef struct {
    ulong base, size;
    ulong cells;            // where its cells start in the state; 0 if it has none
    __private uchar *set;   // for each byte of a private variable, whether it was written
    uint id, flags;
} cllint_object;

// Who makes an access, and when.
typedef struct {
    uint item, first, count; // this work-item, and the items of its group
    uint epoch, fenced;      // barriers passed: in all, and up to the last that fenced this memory
} cllint_clock;

typedef struct {
    cllint_word *state;
    __local ulong16 *spare;
    uint item, first, count, group;
    uint epoch, fenced_local, fenced_global;
    ulong steps, rounds, limit;
    ulong copy_start, copy_size; // the target of the last asynchronous copy, until it is waited for
    uint copy_id;
    bool blind;                  // private memory was written through a pointer of unknown origin
    uint barriers[CLLINT_BARRIERS + 1];
    cllint_object objects[CLLINT_SHARED + 1];
} cllint_context;

__constant ulong16 cllint_constant_spare[CLLINT_SPARE] = {(ulong16)(0)};

CLLINT_INLINE cllint_object cllint_variable(ulong base, ulong size, uint id, __private uchar *set) {
    cllint_object o = {base, size, 0, set, id, set ? CLLINT_UNWRITTEN : 0};
    return o;
}

#define cllint_unknown cllint_variable(0, 0, CLLINT_NO_OBJECT, 0)

// cllint_shared makes the record of an argument, or of a variable that work-items share.
CLLINT_INLINE cllint_object cllint_shared(__private cllint_context *c, ulong base, uint id) {
    cllint_word *row = c->state + CLLINT_OBJECTS + 3 * id;
    cllint_object o = {base, row[0], row[1], 0, id, (uint)row[2]};
    if (o.cells && (o.flags & CLLINT_IN_LOCAL))
        o.cells = c->group < c->state[CLLINT_TRACKED_GROUPS] ? o.cells + c->group * c->state[CLLINT_GROUP_STRIDE] : 0;
    return o;
}

CLLINT_INLINE void cllint_begin(__private cllint_context *c, cllint_word *state, __local ulong16 *spare) {
    c->state = state;
    c->spare = spare;
    c->count = get_local_size(0) * get_local_size(1) * get_local_size(2);
    c->group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
    c->first = c->group * c->count + 1;
    c->item = c->first + (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
    c->limit = state[CLLINT_STEP_LIMIT];
    if (c->item == 1)
        for (int d = 0; d < 3; d++)
            state[CLLINT_LOCAL_SIZE + d] = get_local_size(d);
}

// cllint_report keeps, for each site and kind of fault, the first fault of the lowest work-item.
CLLINT_APART void cllint_report(cllint_word *state, uint item, uint site, uint kind, uint id, long offset, ulong other) {
    cllint_word *slot = state + CLLINT_FAULTS + 3 * (site * CLLINT_KINDS + kind);
    ulong key = (ulong)(CLLINT_NOBODY - item) << CLLINT_PAYLOAD_BITS, reach = 1UL << (CLLINT_PAYLOAD_BITS - 1);
    if (slot[0] >= key || state[CLLINT_STOPPED])
        return;
    atom_max(slot, key | (clamp(offset, -(long)reach, (long)reach - 1) + reach));
    atom_max(slot + 1, key | id);
    atom_max(slot + 2, key | other);
}

// A cell is three stamps: the last write, the last read, and an earlier read that
// nothing orders before the last. A stamp is, from its top: item (26 bits), site
// (12), epoch (16), hash of the stored value (9), and a mark. The mark means, on a
// write, that several items stored this value; on the earlier read, that two groups read.
#define CLLINT_ITEM(stamp) ((uint)((stamp) >> 38))
#define CLLINT_EPOCH(stamp) ((uint)((stamp) >> 10) & 0xffff)
#define CLLINT_HASH(stamp) ((uint)((stamp) >> 1) & 0x1ff)
#define CLLINT_OTHER_GROUP(t, stamp) (CLLINT_ITEM(stamp) - (t).first >= (t).count)

CLLINT_INLINE bool cllint_unordered(cllint_clock t, ulong stamp) {
    uint item = CLLINT_ITEM(stamp);
    return item && item != t.item && item != CLLINT_NOBODY && (CLLINT_OTHER_GROUP(t, stamp) || CLLINT_EPOCH(stamp) >= t.fenced);
}

CLLINT_INLINE void cllint_clash(cllint_word *state, cllint_clock t, uint site, uint id, long offset, ulong stamp) {
    bool barrier_between = !CLLINT_OTHER_GROUP(t, stamp) && CLLINT_EPOCH(stamp) != t.epoch;
    cllint_report(state, t.item, site, barrier_between ? CLLINT_UNFENCED : CLLINT_RACE, id, offset, stamp >> 26);
}

CLLINT_INLINE ulong cllint_stamp(cllint_clock t, uint site, uint hash) {
    return (ulong)t.item << 38 | (ulong)site << 26 | t.epoch << 10 | hash << 1;
}

// cllint_read returns the stamp of the write that it saw.
CLLINT_INLINE ulong cllint_read(cllint_word *cell, cllint_clock t, uint site) {
    // Once two groups have read, any write clashes with one of them.
    if (!(cell[2] & 1)) {
        ulong last = atom_xchg(cell + 1, cllint_stamp(t, site, 0));
        if (cllint_unordered(t, last))
            cell[2] = last | CLLINT_OTHER_GROUP(t, last);
    }
    return cell[0];
}

// cllint_write returns the stamp of an access that clashes with it, or 0.
CLLINT_INLINE ulong cllint_write(cllint_word *cell, cllint_clock t, uint site, uint hash) {
    ulong last, seen = cell[0];
    bool same;
    do {
        last = seen;
        same = hash && CLLINT_HASH(last) == hash;
        seen = atom_cmpxchg(cell, last, same && (cllint_unordered(t, last) || last & 1) ? last | 1 : cllint_stamp(t, site, hash));
    } while (seen != last);
    if (same)
        return 0;
    ulong read = cell[1], earlier = cell[2];
    return cllint_unordered(t, last) ? last : cllint_unordered(t, read) ? read : cllint_unordered(t, earlier) ? earlier : 0;
}

CLLINT_APART void cllint_track(cllint_word *state, ulong cells, uint id, uint flags, ulong offset, ulong size, uint site, uint mode,
                               uint hash, uint item, uint first, uint count, uint epoch, uint fenced) {
    cllint_clock t = {item, first, count, epoch, fenced};
    uint shift = flags >> CLLINT_SHIFT_AT;
    bool set = false, ordered = (mode & CLLINT_PARTLY) || epoch > 0xffff;
    for (ulong i = offset >> shift; i <= (offset + size - 1) >> shift; i++) {
        cllint_word *cell = state + cells + 3 * i;
        ulong clash = 0;
        if (ordered) {
            set = true;
        } else if (mode & (CLLINT_READ | CLLINT_ATOMIC)) {
            ulong written = cllint_read(cell, t, site);
            set |= written != 0;
            if (!(written & 1) && cllint_unordered(t, written))
                clash = written;
        }
        if ((mode & CLLINT_WRITE) && (ordered || (mode & CLLINT_ATOMIC)))
            atom_cmpxchg(cell, 0, (ulong)CLLINT_NOBODY << 38);
        else if (mode & CLLINT_WRITE) {
            ulong other = cllint_write(cell, t, site, hash);
            clash = clash ? clash : other;
        }
        if (clash)
            cllint_clash(state, t, site, id, offset, clash);
    }
    if (!set && (mode & CLLINT_READ) && (flags & CLLINT_UNWRITTEN))
        cllint_report(state, item, site, CLLINT_UNSET, id, offset, 0);
}

CLLINT_INLINE void cllint_track_private(__private cllint_context *c, cllint_object o, ulong offset, ulong size, uint site, uint mode) {
    bool set = c->blind || (mode & CLLINT_PARTLY);
    for (ulong i = offset; i < offset + size; i++) {
        set |= o.set[i];
        o.set[i] |= (mode & CLLINT_WRITE) != 0;
    }
    if (!set && (mode & CLLINT_READ))
        cllint_report(c->state, c->item, site, CLLINT_UNSET, o.id, offset, 0);
}

// cllint_check records what is wrong with an access, and tells whether it is safe to make.
// Spaces are the CLLINT_IN_ flags of the memories that the pointer can lead to.
CLLINT_INLINE bool cllint_check(__private cllint_context *c, cllint_object o, uint spaces, ulong address, ulong size, uint site, uint mode, uint hash) {
    if (o.id == CLLINT_NO_OBJECT) {
#pragma unroll
        for (int i = 0; i < CLLINT_SHARED; i++)
            if ((c->objects[i].flags & spaces) && address - c->objects[i].base < c->objects[i].size)
                o = c->objects[i];
        if (o.id == CLLINT_NO_OBJECT && (spaces & CLLINT_IN_UNLISTED)) {
            c->blind |= (mode & CLLINT_WRITE) != 0;
            return true;
        }
    }
    ulong offset = address - o.base;
    if (offset > o.size || size > o.size - offset) {
        cllint_report(c->state, c->item, site, CLLINT_OUTSIDE, o.id, offset, 0);
        return false;
    }
    // The bits of these flags are those of the modes that they forbid.
    if (o.flags & mode & (CLLINT_READ | CLLINT_WRITE))
        cllint_report(c->state, c->item, site, CLLINT_FORBIDDEN, o.id, offset, 0);
    if (CLLINT_COPIES && o.id == c->copy_id && address - c->copy_start < c->copy_size && !(mode & CLLINT_COPY))
        cllint_report(c->state, c->item, site, CLLINT_UNCOPIED, o.id, offset, 0);
    if (o.set)
        cllint_track_private(c, o, offset, size, site, mode);
    if (o.cells && size)
        cllint_track(c->state, o.cells, o.id, o.flags, offset, size, site, mode, hash, c->item, c->first, c->count, c->epoch,
                     o.flags & CLLINT_IN_LOCAL ? c->fenced_local : c->fenced_global);
    if ((mode & CLLINT_COPY) && (mode & CLLINT_WRITE))
        c->copy_id = o.id, c->copy_start = address, c->copy_size = size;
    return true;
}

// cllint_hash is never 0, which stands for a value that is not known.
CLLINT_INLINE uint cllint_hash(const __private void *value, uint size) {
    uint hash = 0;
    for (uint i = 0; i < size; i++)
        hash = hash * 31 + ((const __private uchar *)value)[i];
    return hash % 509 + 1;
}

// cllint_step tells whether a loop may go on. Loops with barriers have a count of
// their own, so that a whole group leaves them together.
CLLINT_INLINE bool cllint_step(__private cllint_context *c, bool together) {
    if ((together ? ++c->rounds : ++c->steps) <= c->limit)
        return true;
    c->state[CLLINT_STOPPED] = 1;
    return false;
}

CLLINT_INLINE void cllint_pass(__private cllint_context *c, uint barrier, uint fences) {
    c->barriers[barrier]++;
    c->epoch++;
    if (fences & CLK_LOCAL_MEM_FENCE)
        c->fenced_local = c->epoch;
    if (fences & CLK_GLOBAL_MEM_FENCE)
        c->fenced_global = c->epoch;
}

// cllint_end keeps, for each barrier, the items of the group that passed it most and least often.
CLLINT_INLINE void cllint_end(__private cllint_context *c) {
    if (c->group >= CLLINT_COUNTED_GROUPS)
        return;
    cllint_word *row = c->state + CLLINT_COUNTS + 2 * CLLINT_BARRIERS * c->group;
#pragma unroll
    for (int i = 0; i < CLLINT_BARRIERS; i++) {
        atom_max(row + 2 * i, (ulong)c->barriers[i] << 32 | ~c->item);
        atom_max(row + 2 * i + 1, (ulong)~c->barriers[i] << 32 | ~c->item);
    }
}

// The shadow state of a deep twin, which shows races and reads of unset memory. shadow.go lays it out.
#if CLLINT_DEEP

// A header, and a row for each shared object.
typedef struct { ulong words[CLLINT_PLAN_WORDS]; } cllint_plan;

// Who makes an access, and when.
typedef struct {
    uint item, first, count; // this work-item, and the items of its group
    uint epoch, fenced;      // barriers passed: in all, and up to the last that fenced this memory
} cllint_clock;

CLLINT_INLINE void cllint_begin_deep(__private cllint_context *c, cllint_word *shadow, ulong budget) {
    c->shadow = shadow;
    c->to.who = cllint_identify();
    c->count = cllint_group_size();
    c->first = cllint_group() * c->count + 1;
    c->item = c->first + cllint_member();
    // Stamps have no room for the numbers of later work-items.
    c->budget = (cllint_group() + 1) * c->count < CLLINT_NOBODY ? budget : 0;
}

// cllint_attach gives an object the cells of its row. Each of the first groups has its own for local memory.
CLLINT_INLINE cllint_object cllint_attach(cllint_object o, ulong cells, ulong span, uint flags, ulong groups, ulong stride) {
    bool is_local = o.flags & CLLINT_IN_LOCAL;
    o.cells = cells + (is_local ? cllint_group() * stride : 0);
    o.span = !is_local || cllint_group() < groups ? span : 0;
    o.flags |= flags;
    return o;
}

// A cell is three stamps: the last write, the last read, and an earlier read that
// nothing orders before the last. A stamp is, from its top: item (26 bits), site
// (12), epoch (16), hash of the stored value (9), and a mark. The mark means, on a
// write, that several items stored this value; on the earlier read, that two groups read.
#define CLLINT_ITEM(stamp) ((uint)((stamp) >> 38))
#define CLLINT_SITE(stamp) ((uint)((stamp) >> 26) & 0xfff)
#define CLLINT_EPOCH(stamp) ((uint)((stamp) >> 10) & 0xffff)
#define CLLINT_HASH(stamp) ((uint)((stamp) >> 1) & 0x1ff)
#define CLLINT_OTHER_GROUP(t, stamp) (CLLINT_ITEM(stamp) - (t).first >= (t).count)

CLLINT_INLINE bool cllint_unordered(cllint_clock t, ulong stamp) {
    uint item = CLLINT_ITEM(stamp);
    return item && item != t.item && item != CLLINT_NOBODY && (CLLINT_OTHER_GROUP(t, stamp) || CLLINT_EPOCH(stamp) >= t.fenced);
}

CLLINT_INLINE ulong cllint_stamp(cllint_clock t, uint site, uint hash) {
    return (ulong)t.item << 38 | (ulong)site << 26 | t.epoch << 10 | hash << 1;
}

// cllint_read returns the stamp of the write that it saw.
CLLINT_INLINE ulong cllint_read(cllint_word *cell, cllint_clock t, uint site) {
    // Once two groups have read, or two items of this one since its last barrier, any write clashes with one of them.
    ulong earlier = cell[2];
    if (!(earlier & 1) && (CLLINT_OTHER_GROUP(t, earlier) || CLLINT_EPOCH(earlier) != t.epoch)) {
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

// cllint_visit returns the stamp of an access that clashes with this one, else 1 if it reads unset memory, else 0.
CLLINT_INLINE ulong cllint_visit(cllint_word *cells, uint flags, ulong offset, ulong size, uint site, uint mode, uint hash, cllint_clock t) {
    uint shift = flags >> CLLINT_GRAIN_SHIFT;
    bool set = false, ordered = (mode & CLLINT_PARTLY) || t.epoch > 0xffff;
    ulong clash = 0;
    for (ulong i = offset >> shift; i <= (offset + size - 1) >> shift; i++) {
        cllint_word *cell = cells + 3 * i;
        if (ordered) {
            set = true;
        } else if (mode & (CLLINT_READ | CLLINT_ATOMIC)) {
            ulong written = cllint_read(cell, t, site);
            set |= written != 0;
            if (!clash && !(written & 1) && cllint_unordered(t, written))
                clash = written;
        }
        if ((mode & CLLINT_WRITE) && (ordered || (mode & CLLINT_ATOMIC)))
            atom_cmpxchg(cell, 0, (ulong)CLLINT_NOBODY << 38);
        else if (mode & CLLINT_WRITE) {
            ulong other = cllint_write(cell, t, site, hash);
            clash = clash ? clash : other;
        }
    }
    return clash ? clash : !set && (mode & CLLINT_READ) && (flags & CLLINT_UNWRITTEN);
}

// cllint_visit_private tells whether an access reads a private variable's unset bytes.
CLLINT_INLINE bool cllint_visit_private(__private cllint_context *c, __private uchar *bytes, ulong size, uint mode) {
    bool set = c->blind || (mode & CLLINT_PARTLY);
    for (ulong i = 0; i < size; i++) {
        set |= bytes[i];
        bytes[i] |= (mode & CLLINT_WRITE) != 0;
    }
    return !set && (mode & CLLINT_READ);
}

// cllint_track notes an access that lies within its object.
CLLINT_INLINE void cllint_track(__private cllint_context *c, cllint_object o, ulong offset, ulong size, uint site, uint mode, uint hash) {
    uint kind = CLLINT_UNSET;
    ulong found = o.set && cllint_visit_private(c, o.set + offset, size, mode);
    if (size && offset + size <= o.span && c->budget) {
        cllint_clock t = {c->item, c->first, c->count, c->epoch, o.flags & CLLINT_IN_LOCAL ? c->fenced_local : c->fenced_global};
        found = cllint_visit(c->shadow + o.cells, o.flags, offset, size, site, mode, hash, t);
        if (found > 1)
            kind = !CLLINT_OTHER_GROUP(t, found) && CLLINT_EPOCH(found) != c->epoch ? CLLINT_UNFENCED : CLLINT_RACE;
        if (!--c->budget)
            kind = CLLINT_EXHAUSTED, found = 1;
    }
    if (CLLINT_COPIES && o.id == c->copy_id && o.base + offset - c->copy_start < c->copy_size && !(mode & CLLINT_COPY))
        kind = CLLINT_UNCOPIED, found = 1;
    if ((mode & CLLINT_COPY) && (mode & CLLINT_WRITE))
        c->copy_id = o.id, c->copy_start = o.base + offset, c->copy_size = size;
    if (CLLINT_RARELY(found))
        cllint_report(&c->to, site, kind, o.id, offset, o.size, (ulong)CLLINT_SITE(found) << 32 | (CLLINT_ITEM(found) - 1));
}

// cllint_hash is never 0, which stands for a value that is not known.
CLLINT_CHECK uint cllint_hash(const __private void *value, uint size) {
    uint hash = 0;
    for (uint i = 0; i < size; i++)
        hash = hash * 31 + ((const __private uchar *)value)[i];
    return hash % 509 + 1;
}

CLLINT_INLINE uint cllint_pass(__private cllint_context *c, uint fences) {
    c->epoch++;
    if (fences & CLK_LOCAL_MEM_FENCE)
        c->fenced_local = c->epoch;
    if (fences & CLK_GLOBAL_MEM_FENCE)
        c->fenced_global = c->epoch;
    return fences;
}
#endif

// The check of an access. For one that is fine, a light twin spends one comparison.

#if CLLINT_CONSTANT_SPARE
__constant uchar cllint_constant_spare[CLLINT_CONSTANT_SPARE] __attribute__((aligned(128))) = {0};
#endif

// cllint_check records what is wrong with an access, and tells whether to make it.
// Spaces are the CLLINT_IN_ flags of the memories that the pointer can lead to.
CLLINT_INLINE bool cllint_check(__private cllint_context *c, cllint_object o, uint spaces, ulong address, ulong size, uint align,
                                uint site, uint mode, uint hash) {
    if (o.id == CLLINT_NO_OBJECT) {
#pragma unroll
        for (int i = 0; i < CLLINT_SHARED; i++)
            if ((c->objects[i].flags & spaces) && address - c->objects[i].base < sub_sat(c->objects[i].size + 1, size))
                o = c->objects[i];
        if (o.id == CLLINT_NO_OBJECT && (spaces & CLLINT_IN_UNLISTED)) {
            c->blind |= (mode & CLLINT_WRITE) != 0;
            return true;
        }
        if (o.id == CLLINT_NO_OBJECT && CLLINT_FOREIGN) {
            cllint_report(c->to, 0, CLLINT_UNFOLLOWED, o.id, 0, 0, 0);
            return true;
        }
    }
    // The bits of the first two flags are those of the modes that they forbid.
    uint forbidden = o.flags & mode & (CLLINT_READ | CLLINT_WRITE);
    ulong offset = address - o.base, limit = sub_sat(o.size + 1, size);
    if (CLLINT_RARELY(offset >= (forbidden | (o.flags & CLLINT_ODD) ? 0 : limit) || (CLLINT_CASTS && address & (align - 1)))) {
        // Where the object itself lies is the driver's doing, so the offset must be misaligned too.
        bool misaligned = offset & (align - 1) && address & (align - 1);
        uint kind = offset >= limit ? CLLINT_OUTSIDE : misaligned ? CLLINT_MISALIGNED : CLLINT_FORBIDDEN;
        if (kind != CLLINT_FORBIDDEN || forbidden)
            cllint_report(c->to, site, kind, o.id, offset, o.size, forbidden);
        if (kind != CLLINT_FORBIDDEN) {
            c->blind |= CLLINT_DRY;
            return !(CLLINT_SKIPPED >> kind & 1);
        }
    }
#if CLLINT_DEEP
    cllint_track(c, o, offset, size, site, mode, hash);
#endif
    return true;
}

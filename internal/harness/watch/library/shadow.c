/* Shadow mappings. The program gets a copy of each mapped buffer, in pages that are
 * protected whenever it has no right to them, so that a misuse faults where it happens. */

enum { ALIGNMENT = 128, CANARY = 0xa5, LONGEST_GUARD = 64 << 20, LARGEST_KEPT = 64 << 10 };
#define SHADOW_BUDGET ((word)1 << 30)

static struct shadow {
    word base, open, span; /* the pages: those that hold the copy, and with them the guard behind it */
    word start, size;      /* what the program got */
    word real, memory;     /* the driver's mapping, and its buffer */
    word event;            /* of a non-blocking map, until it is complete */
    word transfer;         /* the event of the last command that writes into the copy */
    int askers;            /* the threads that are asking the driver about the event, and a callback that is to come */
    bool live, filled, writable, lent, exposed;
    bool deferred; /* the event is no longer the map's, but that of a read into the mapping */
} shadows[1024];
static unsigned shadow_count, next_shadow;
static word shadow_bytes;
static int unset_user_events;

/* shadow_at is called with the lock held. */
static struct shadow *shadow_at(word address) {
    for (struct shadow *s = shadows; s < shadows + shadow_count; s++)
        if (address - s->base < s->span)
            return s;
    return NULL;
}

/* new_shadow drops the oldest unmapped shadows until there is room. */
static struct shadow *new_shadow(word bytes) {
    for (size_t tries = 0; tries < COUNT(shadows); tries++) {
        struct shadow *s = &shadows[next_shadow++ % COUNT(shadows)];
        shadow_count += s == shadows + shadow_count;
        if (s->live || s->event || s->askers)
            continue;
        if (s->span) {
            note(RECORD_FREE, s->base, s->span, false);
            munmap((void *)s->base, s->span);
        }
        shadow_bytes -= s->open;
        *s = (struct shadow){0};
        if (shadow_bytes + bytes <= SHADOW_BUDGET)
            return s;
    }
    return NULL;
}

/* fill puts the pages in place whole, so that no other thread sees half of a copy. */
static void fill(struct shadow *s) {
    char *copy = mmap(NULL, s->open, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (copy == MAP_FAILED)
        abort();
    word lead = s->start - s->base;
    memcpy(copy + lead, (void *)s->real, s->size);
    memset(copy + lead + s->size, CANARY, s->open - lead - s->size);
    mprotect(copy, s->open, s->writable ? PROT_READ | PROT_WRITE : PROT_READ);
    mremap(copy, s->open, s->open, MREMAP_MAYMOVE | MREMAP_FIXED, (void *)s->base);
    s->filled = true;
}

static void allow_writes(struct shadow *s) {
    mprotect((void *)s->base, s->open, PROT_READ | PROT_WRITE);
    s->writable = true;
}

/* The memory under a CL_MEM_USE_HOST_PTR buffer is the program's own and cannot be
 * protected, so a write through a read-only mapping of it is found by a checksum. */
static struct { word start, size, sum; } viewed;

static bool is_blocked(int signal) {
    sigset_t mask;
    return !pthread_sigmask(SIG_BLOCK, NULL, &mask) && sigismember(&mask, signal);
}

/* shadow_map returns the address that the program gets. It takes over the event of a non-blocking map. */
static word shadow_map(const struct stack *stack, word memory, word flags, word offset, word size, word real, word event) {
    word whole = INFO(clGetMemObjectInfo, memory, CL_MEM_SIZE), page = sysconf(_SC_PAGESIZE), address = real;
    bool in_place = INFO(clGetMemObjectInfo, memory, CL_MEM_HOST_PTR) != 0;
    word padded = round_up(size, ALIGNMENT), open = round_up(padded, page);
    lock();
    if (in_place && flags == CL_MAP_READ && !event)
        viewed.start = real, viewed.size = size, viewed.sum = checksum(real, size);
    else
        viewed.sum = 0;
    const char *hindrance = in_place                ? "it is the program's own memory (CL_MEM_USE_HOST_PTR)"
                            : event && has_callbacks ? "it does not block, and a callback may tell of its end"
                            : is_blocked(SIGSEGV)    ? "the thread has blocked SIGSEGV"
                                                     : NULL;
    struct shadow *s = !hindrance && size && offset <= whole && size <= whole - offset ? new_shadow(open) : NULL;
    word span = open + round_up(least(whole - offset - size, LONGEST_GUARD) + 1, page);
    /* Shadows lie apart from all other memory, so that no stale pointer of the driver's leads into one. */
    static word untouched = (word)1 << 45;
    void *base = s ? mmap((void *)untouched, span, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0) : MAP_FAILED;
    if (base != MAP_FAILED) {
        address = (word)base + open - padded;
        *s = (struct shadow){(word)base, open, span, address, size, real, memory, event, .live = true, .writable = flags != CL_MAP_READ};
        shadow_bytes += open;
        untouched += span;
        if (!event)
            fill(s);
    }
    unlock();
    if (base == MAP_FAILED)
        gap(stack, "the host's accesses to this mapping were not watched: %s",
            hindrance ? hindrance : "more than 1 GiB, or 1,024 regions, would be mapped at once");
    if (event && base == MAP_FAILED)
        DRIVER(clReleaseEvent, event);
    return address;
}

/* fill_complete runs after each call that may tell the program that a map is over, and before each callback.
 * That of a map's own event says so, since a driver may hold the event's lock during it.
 * Each thread asks for itself: it cannot return to the program before another has finished asking. */
static void fill_complete(word known_event) {
    for (struct shadow *s = shadows; s < shadows + shadow_count; s++) {
        if (!LOAD(s->event))
            continue;
        lock();
        word event = s->event;
        s->askers += event != 0;
        unlock();
        if (!event)
            continue;
        int32_t state = event == known_event ? CL_COMPLETE : INFO(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
        lock();
        if (s->live && !s->filled && state == CL_COMPLETE)
            fill(s);
        bool over = --s->askers == 0 && (s->filled || !s->live) && event != known_event;
        if (over)
            STORE(s->event, 0);
        unlock();
        if (over)
            DRIVER(clReleaseEvent, event);
    }
}

/* touch records an access that the protection forbids, and lets it through.
 * It returns false for an address that is not in a shadow. */
static bool touch(word address, bool write, bool interrupted) {
    lock();
    struct shadow *s = shadow_at(address);
    if (!s) {
        unlock();
        return false;
    }
    bool forbidden = false;
    if (!s->live || address - s->base >= s->open) {
        forbidden = !s->exposed;
        s->exposed = true;
        word from = s->live ? s->open : 0;
        mprotect((void *)(s->base + from), s->span - from, PROT_READ | PROT_WRITE);
    } else if (!s->filled) {
        forbidden = !s->deferred;
        fill(s);
    } else if (write && !s->writable) {
        forbidden = true;
        allow_writes(s);
    }
    unlock();
    if (forbidden)
        note(write ? RECORD_WRITE : RECORD_READ, address, 1, interrupted);
    return true;
}

/* A system call does not fault on a protected page but fails, so the usual ones are looked at first. */
static void touch_before_call(const void *data, size_t size, bool write) {
    if (shadow_count && size && is_client && !depth)
        touch((word)data, write, false);
}

EXPORT ssize_t read(int file, void *data, size_t size) { return touch_before_call(data, size, true), NEXT(read)(file, data, size); }
EXPORT ssize_t write(int file, const void *data, size_t size) { return touch_before_call(data, size, false), NEXT(write)(file, data, size); }

EXPORT size_t fread(void *data, size_t size, size_t count, FILE *file) {
    return touch_before_call(data, size * count, true), NEXT(fread)(data, size, count, file);
}

EXPORT size_t fwrite(const void *data, size_t size, size_t count, FILE *file) {
    return touch_before_call(data, size * count, false), NEXT(fwrite)(data, size, count, file);
}

/* shadow_lend returns the address that the driver gets for a host pointer, and the shadow that it lies in. */
static struct shadow *shadow_lend(word *address, bool incoming) {
    lock();
    struct shadow *s = shadow_at(*address);
    if (s && s->live && !s->filled) {
        *address = s->real + (*address - s->start);
    } else if (s) {
        s->lent = s->exposed = true;
        s->writable |= incoming;
        mprotect((void *)s->base, s->span, PROT_READ | PROT_WRITE);
    }
    unlock();
    return s;
}

/* defer_fill takes the event of a read that goes to the driver's mapping, since the copy is not yet made. */
static void defer_fill(struct shadow *s, word read) {
    lock();
    word map = read && !s->askers ? s->event : 0; /* one that is being asked about is never released */
    if (read)
        s->event = read, s->deferred = true;
    unlock();
    if (map)
        DRIVER(clReleaseEvent, map);
}

struct late_copy {
    struct shadow *shadow;
    word gate;
};

static void copy_late(word event, int32_t state, void *data) {
    (void)event, (void)state;
    struct late_copy *late = data;
    lock();
    memcpy((void *)late->shadow->real, (void *)late->shadow->start, late->shadow->size);
    late->shadow->askers--;
    unlock();
    depth++;
    DRIVER(clSetUserEventStatus, late->gate, CL_COMPLETE);
    DRIVER(clReleaseEvent, late->gate);
    free(late);
    depth--;
}

/* copy_after hands a copy back once a transfer into it is over, and returns an event for that, or 0. */
static word copy_after(struct shadow *s, word transfer) {
    struct late_copy *late = malloc(sizeof *late);
    word gate = late ? DRIVER(clCreateUserEvent, INFO(clGetEventInfo, transfer, CL_EVENT_CONTEXT)) : 0;
    if (!gate)
        return free(late), 0;
    *late = (struct late_copy){s, gate};
    lock();
    s->askers++;
    unlock();
    DRIVER(clRetainEvent, gate);
    DRIVER(clSetEventCallback, transfer, CL_COMPLETE, (word)copy_late, (word)late);
    return gate;
}

/* prepare_unmap hands a copy's content back, and turns its address into the driver's. The unmap must wait for the gate, if it gives one. */
static struct shadow *prepare_unmap(word *address, word *gate) {
    lock();
    if (viewed.sum && viewed.start == *address && viewed.sum != checksum(viewed.start, viewed.size))
        note(RECORD_WRITE, viewed.start, viewed.size, false);
    viewed.sum = 0;
    struct shadow *s = shadow_at(*address);
    word transfer = s ? __atomic_exchange_n(&s->transfer, 0, __ATOMIC_ACQ_REL) : 0;
    unlock();
    if (!s)
        return NULL;
    /* Only the program can complete a user event, so waiting while there is one could be for ever. */
    if (transfer && !unset_user_events)
        DRIVER(clWaitForEvents, 1, (word)&transfer);
    else if (transfer)
        *gate = copy_after(s, transfer);
    if (transfer)
        DRIVER(clReleaseEvent, transfer);
    if (s->live && s->filled && s->writable) {
        if (!*gate)
            memcpy((void *)s->real, (void *)s->start, s->size);
        word slack = s->start + s->size;
        while (slack < s->base + s->open && *(unsigned char *)slack == CANARY)
            slack++;
        if (slack < s->base + s->open)
            note(RECORD_WRITE, slack, 1, false);
    }
    bool exact = *address == s->start;
    *address = s->real + (*address - s->start);
    return exact && s->live ? s : NULL;
}

static void complete_unmap(struct shadow *s) {
    lock();
    s->live = false;
    s->exposed = s->lent; /* a transfer may still be using it */
    if (!s->lent)
        mprotect((void *)s->base, s->span, PROT_NONE);
    /* A small copy keeps its content, so that a program which reads it too late goes on as it would have. */
    if (!s->lent && s->open > LARGEST_KEPT)
        madvise((void *)s->base, s->open, MADV_DONTNEED);
    unlock();
}

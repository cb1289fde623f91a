/* Hardware watchpoints, which see the program touch the target of a read that does not block.
 * They belong to one thread, so the driver's threads pass. A system may refuse them. */

enum { TRAP_FROM_PERF = 6, WATCHED_READS = 4096 };

/* This is the perf_event_attr of Linux 5.13, which older headers lack. */
struct breakpoint {
    uint32_t type, size;
    word config, period, sample_type, read_format, flags;
    uint32_t wakeup, accesses;
    word address, length, unused[7];
};

enum { TYPE_BREAKPOINT = 5, READS_AND_WRITES = 3, CLOSE_ON_EXEC = 8, EXCLUDE_KERNEL = 1 << 5, EXCLUDE_HYPERVISOR = 1 << 6 };
#define REMOVE_ON_EXEC ((word)1 << 36)
#define SEND_SIGTRAP ((word)1 << 37)

/* A mapping of its descriptor keeps a watchpoint alive, so that the program sees no descriptor and can close none. */
static struct watchpoint { word address; void *mapping; } watchpoints[4];

/* drop_watchpoints runs before each call that may tell the program that a transfer is over. */
static bool drop_watchpoints(word start, word size) {
    bool dropped = false;
    for (struct watchpoint *w = watchpoints; w < watchpoints + COUNT(watchpoints); w++) {
        word address = LOAD(w->address);
        void *mapping = w->mapping;
        if (address && address - start < size && __atomic_exchange_n(&w->address, 0, __ATOMIC_ACQ_REL))
            munmap(mapping, sysconf(_SC_PAGESIZE)), dropped = true;
    }
    return dropped;
}

static void on_trap(int signal, siginfo_t *info, void *context) {
    if (info->si_code != TRAP_FROM_PERF)
        return hand_on(&trap_claim, signal, info, context, false);
    int saved = errno;
    hush(); /* until the handler returns */
    if (drop_watchpoints((word)info->si_addr, 1) && !depth)
        note(RECORD_TOUCH, (word)info->si_addr, 1, true);
    errno = saved;
}

static void set_watchpoint(word address) {
    static int tries;
    struct breakpoint attributes = {
        .type = TYPE_BREAKPOINT, .size = sizeof attributes, .period = 1,
        .flags = EXCLUDE_KERNEL | EXCLUDE_HYPERVISOR | REMOVE_ON_EXEC | SEND_SIGTRAP,
        .accesses = READS_AND_WRITES, .address = address, .length = 1,
    };
    lock();
    struct watchpoint *w = watchpoints;
    while (w < watchpoints + COUNT(watchpoints) && w->address)
        w++;
    if (w < watchpoints + COUNT(watchpoints) && !has_callbacks && tracing() && tries < WATCHED_READS && !is_blocked(SIGTRAP)) {
        tries++;
        stand_in_front(SIGTRAP, &trap_claim, on_trap);
        if ((w->mapping = map_file(syscall(SYS_perf_event_open, &attributes, 0, -1, -1, CLOSE_ON_EXEC), 0, sysconf(_SC_PAGESIZE))))
            STORE(w->address, address);
    }
    unlock();
}

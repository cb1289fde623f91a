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

static struct watchpoint { word address; int file; } watchpoints[4];
static struct sigaction program_trap_action;

/* drop_watchpoints runs before each call that may tell the program that a transfer is over. */
static bool drop_watchpoints(word start, word size) {
    bool dropped = false;
    for (struct watchpoint *w = watchpoints; w < watchpoints + COUNT(watchpoints); w++) {
        word address = w->address;
        if (address && address - start < size && __atomic_exchange_n(&w->address, 0, __ATOMIC_ACQ_REL))
            close(w->file), dropped = true;
    }
    return dropped;
}

static void on_trap(int signal, siginfo_t *info, void *context) {
    if (info->si_code != TRAP_FROM_PERF)
        return hand_on(program_trap_action, signal, info, context, false);
    int saved = errno;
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
    if (w < watchpoints + COUNT(watchpoints) && !has_callbacks && tracing() && tries++ < WATCHED_READS) {
        stand_in_front(SIGTRAP, on_trap, &program_trap_action);
        if ((w->file = syscall(SYS_perf_event_open, &attributes, 0, -1, -1, CLOSE_ON_EXEC)) >= 0)
            w->address = address;
    }
    unlock();
}

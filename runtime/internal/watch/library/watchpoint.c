/* Hardware watchpoints, which see the program touch the target of a read that does not block.
 * They belong to one thread, so the driver's threads pass. A system may refuse them. */

enum { TRAP_FROM_PERF = 6, WATCHED_READS = 4096 };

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
    /* This is a perf_event_attr of Linux 5.13, which older headers lack: a breakpoint on reads and
     * writes of one byte, in user code only, that raises SIGTRAP each time and ends at an exec. */
    word attributes[16] = {5 | (word)sizeof attributes << 32, 0, 1, 0, 0, 3 << 5 | (word)3 << 36, (word)3 << 32, address, 1};
    lock();
    struct watchpoint *w = watchpoints;
    while (w < watchpoints + COUNT(watchpoints) && w->address)
        w++;
    if (w < watchpoints + COUNT(watchpoints) && !has_callbacks && tracing() && tries++ < WATCHED_READS) {
        stand_in_front(SIGTRAP, on_trap, &program_trap_action);
        if ((w->file = syscall(SYS_perf_event_open, attributes, 0, -1, -1, 8 /* close on exec */)) >= 0)
            w->address = address;
    }
    unlock();
}

/* The handlers of faults and traps. They stand in front of the program's own, or of Go's,
 * which sigaction and signal go on setting and telling as if they were in place. */

enum { NOTED_FAULTS = 16, WRITE_FAULT = 2, RESTORER_FLAG = 0x4000000 };

static struct claim {
    void (*handler)(int, siginfo_t *, void *); /* NULL until the signal is claimed */
    struct sigaction program;
    int added_flags; /* by the C library, to every action that is set */
} fault_claim, trap_claim;

static struct claim *claim_of(int signal) {
    struct claim *claim = signal == SIGSEGV ? &fault_claim : signal == SIGTRAP ? &trap_claim : NULL;
    return claim && claim->handler ? claim : NULL;
}

static bool is_handler(const struct sigaction *action) { return action->sa_handler != SIG_DFL && action->sa_handler != SIG_IGN; }

/* install gives the library's handler the stack and the mask that the program's would have had. */
static int install(int signal, struct claim *claim) {
    struct sigaction action = claim->program;
    action.sa_flags = is_handler(&action) ? (action.sa_flags & ~SA_RESETHAND) | SA_SIGINFO : SA_SIGINFO | SA_ONSTACK | SA_RESTART;
    action.sa_sigaction = claim->handler;
    return NEXT(sigaction)(signal, &action, NULL);
}

/* stand_in_front claims a signal, also from a handler that was set by some other way than those below. */
static void stand_in_front(int signal, struct claim *claim, void (*handler)(int, siginfo_t *, void *)) {
    struct sigaction current;
    lock();
    if (!NEXT(sigaction)(signal, NULL, &current) && current.sa_sigaction != handler) {
        *claim = (struct claim){handler, current, 0};
        if (!install(signal, claim) && !NEXT(sigaction)(signal, NULL, &current))
            claim->added_flags = current.sa_flags & RESTORER_FLAG;
    }
    unlock();
}

static int set_action(int signal, const struct sigaction *action, struct sigaction *old) {
    struct claim *claim = claim_of(signal);
    if (!claim)
        return NEXT(sigaction)(signal, action, old);
    struct sigaction earlier = claim->program;
    if (action)
        claim->program = *action, claim->program.sa_flags |= claim->added_flags;
    if (old)
        *old = earlier;
    return action ? install(signal, claim) : 0;
}

EXPORT int sigaction(int signal, const struct sigaction *action, struct sigaction *old) { return set_action(signal, action, old); }

EXPORT sighandler_t signal(int number, sighandler_t handler) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART}, old;
    if (!claim_of(number))
        return NEXT(signal)(number, handler);
    return set_action(number, &action, &old) ? SIG_ERR : old.sa_handler;
}

/* hush keeps the program's other handlers from running inside one of the library's. It returns the mask to put back. */
static sigset_t hush(void) {
    sigset_t all, earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier);
    return earlier;
}

static bool is_write(word address, void *context) {
#if defined(__x86_64__)
    if (((ucontext_t *)context)->uc_mcontext.gregs[REG_ERR] & WRITE_FAULT)
        return true;
#endif
    (void)context;
    /* Where the system does not say: an access that faults again, now that it may read, is a write. */
    PER_THREAD word last_address, last_shadow;
    bool again = address == last_address && last_shadow == next_shadow;
    last_address = address, last_shadow = next_shadow;
    return again;
}

/* hand_on gives a signal to the program's handler. One that recurs is a fault, which returning repeats. */
static void hand_on(struct claim *claim, int signal, siginfo_t *info, void *context, bool recurs) {
    struct sigaction next = claim->program;
    if (!is_handler(&next)) {
        if (next.sa_handler == SIG_IGN && !recurs)
            return;
        claim->handler = NULL;
        NEXT(sigaction)(signal, &next, NULL);
        if (!recurs)
            raise(signal);
        return;
    }
    if (next.sa_flags & SA_RESETHAND)
        claim->program.sa_handler = SIG_DFL;
    if (next.sa_flags & SA_SIGINFO)
        next.sa_sigaction(signal, info, context);
    else
        next.sa_handler(signal);
}

static void on_fault(int signal, siginfo_t *info, void *context) {
    int saved = errno;
    sigset_t mask = hush();
    word address = (word)info->si_addr;
    bool is_access = info->si_code > 0, is_ours = is_access && touch(address, is_write(address, context), true);
    /* Some runtimes fault as a matter of course. */
    static int faults;
    if (!is_ours && faults < NOTED_FAULTS) {
        faults++;
        note(RECORD_FAULT, address, 1, true);
        find_lost(true);
    }
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    errno = saved;
    if (!is_ours)
        hand_on(&fault_claim, signal, info, context, is_access);
}

static void claim_faults(void) { stand_in_front(SIGSEGV, &fault_claim, on_fault); }

/* Handlers set handlers too, and cannot wait for the dynamic linker. */
__attribute__((constructor)) static void prepare_signals(void) { set_action(SIGSEGV, NULL, NULL); }

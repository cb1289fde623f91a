/* The fault handler. It stands in front of the program's own, or of Go's. */

enum { NOTED_FAULTS = 16, WRITE_FAULT = 2 };

static struct sigaction program_action;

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

/* hand_on gives a signal to the handler that this library displaced. */
static void hand_on(struct sigaction next, int signal, siginfo_t *info, void *context, bool recurs) {
    if (next.sa_handler == SIG_DFL || next.sa_handler == SIG_IGN) {
        sigaction(signal, &next, NULL);
        if (!recurs)
            raise(signal);
    } else if (next.sa_flags & SA_SIGINFO) {
        next.sa_sigaction(signal, info, context);
    } else {
        next.sa_handler(signal);
    }
}

static void on_fault(int signal, siginfo_t *info, void *context) {
    int saved = errno;
    word address = (word)info->si_addr;
    bool is_access = info->si_code > 0;
    if (is_access && touch(address, is_write(address, context), true)) {
        errno = saved;
        return;
    }
    /* Some runtimes fault as a matter of course. */
    static int faults;
    if (faults++ < NOTED_FAULTS) {
        note(RECORD_FAULT, address, 1, true);
        find_lost(true);
    }
    struct sigaction next = program_action;
    if (next.sa_flags & SA_RESETHAND)
        program_action = (struct sigaction){.sa_handler = SIG_DFL};
    errno = saved;
    hand_on(next, signal, info, context, is_access);
}

/* stand_in_front installs a handler, unless it is in place, and stores the one that it displaces. */
static void stand_in_front(int signal, void (*handler)(int, siginfo_t *, void *), struct sigaction *displaced) {
    struct sigaction current, action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigaction(signal, NULL, &current);
    if (current.sa_sigaction == handler)
        return;
    *displaced = current;
    sigfillset(&action.sa_mask);
    sigdelset(&action.sa_mask, SIGSEGV);
    sigaction(signal, &action, NULL);
}

/* claim_faults puts the handler in front again. One that appeared during a call is
 * a compiler's inside the driver, which would only hand the fault back here. */
static void claim_faults(bool during_call) {
    struct sigaction drivers;
    stand_in_front(SIGSEGV, on_fault, during_call ? &drivers : &program_action);
}

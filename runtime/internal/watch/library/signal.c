/* The fault handler. It stands in front of the program's own, or of Go's. */

static struct sigaction program_action;

static bool is_write(word address, void *context) {
#if defined(__x86_64__)
    if (((ucontext_t *)context)->uc_mcontext.gregs[REG_ERR] & 2)
        return true;
#endif
    (void)context;
    /* Where the system does not say: an access that faults again, now that it may read, is a write. */
    PER_THREAD word last_address, last_shadow;
    bool again = address == last_address && last_shadow == next_shadow;
    last_address = address, last_shadow = next_shadow;
    return again;
}

static void on_fault(int signal, siginfo_t *info, void *context) {
    int saved = errno;
    word address = (word)info->si_addr;
    bool is_access = info->si_code > 0;
    if (is_access && touch(address, is_write(address, context), true)) {
        errno = saved;
        return;
    }
    note(RECORD_FAULT, address, 1, true);
    find_lost(true);
    struct sigaction next = program_action;
    if (next.sa_flags & SA_RESETHAND)
        program_action = (struct sigaction){.sa_handler = SIG_DFL};
    errno = saved;
    if (next.sa_handler == SIG_DFL || next.sa_handler == SIG_IGN) {
        sigaction(signal, &next, NULL);
        if (!is_access)
            raise(signal); /* an access faults again by itself */
    } else if (next.sa_flags & SA_SIGINFO) {
        next.sa_sigaction(signal, info, context);
    } else {
        next.sa_handler(signal);
    }
}

/* claim_faults puts the handler in front again. One that appeared during a call is
 * a compiler's inside the driver, which would only hand the fault back here. */
static void claim_faults(bool during_call) {
    struct sigaction current, action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    sigaction(SIGSEGV, NULL, &current);
    if (current.sa_sigaction == on_fault)
        return;
    if (!during_call)
        program_action = current;
    sigfillset(&action.sa_mask);
    sigaction(SIGSEGV, &action, NULL);
}

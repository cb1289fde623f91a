/* The life of a watched process: its first call, its threads and its children. */

static bool started;
static bool has_threads; /* of its own, which can end a wait of another */

/* A child that does not exec is a process of its own to cllint, and has none of the driver's threads.
 * The parent's objects and shadows are left as they are, but no longer spoken of. */
static void after_fork(void) {
    mutex = UNLOCKED, asking = UNLOCKED;
    if (ring.header)
        munmap(ring.header, RING_FILE_BYTES);
    ring.header = NULL;
    started = has_threads = false;
    module_count = open_logs = 0;
    py.interpreter = py.told = NULL;
    memories = allocations = programs = kernels = NULL;
    queues = NULL;
    memset(watchpoints, 0, sizeof watchpoints);
    for (struct shadow *s = shadows; s < shadows + shadow_count; s++)
        s->event = s->transfer = s->askers = 0;
}

__attribute__((constructor)) static void prepare_process(void) {
    int saved = errno;
    open_door();
    pthread_atfork(lock, unlock, after_fork);
    errno = saved;
}

/* start connects a process at its first call, and tells whether it is watched. */
static bool start(void) {
    static pthread_mutex_t starting = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    if (LOAD(started))
        return tracing();
    pthread_mutex_lock(&starting);
    open_door(); /* a call may come from a constructor that runs before this library's */
    if (!started && door) {
        own_pid = getpid();
        if (!trace.record)
            trace.record = mmap(NULL, RECORD_ROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        /* Without this system call, which a sandbox may forbid, no argument can be read. */
        if (trace.record == MAP_FAILED || !peek_word((word)&functions[0].name))
            ADD(door[DOOR_LOST], 1);
        else
            open_ring();
    }
    if (!started && ring.header) {
        ring.header[RING_THREADS] = has_threads;
        dl_iterate_phdr(note_module, NULL);
        own = *module_at((word)dispatch);
        find_python();
        claim_faults();
    }
    STORE(started, true);
    pthread_mutex_unlock(&starting);
    return tracing();
}

/* A driver starts its threads during a call, or from threads that it started so. */
EXPORT int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *data) {
    if (!depth && !has_threads && (is_client || syscall(SYS_gettid) == getpid())) {
        has_threads = true;
        if (ring.header)
            STORE(ring.header[RING_THREADS], 1);
    }
    return NEXT(pthread_create)(thread, attributes, function, data);
}

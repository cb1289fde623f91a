/* The connection to cllint: files in its folder that both sides map. They need no descriptor,
 * and what was written outlasts a crash. ring.go is the other side. */

static char folder[PATH_MAX - 64];
static word *door; /* shared by all processes of the run */

static struct {
    char path[PATH_MAX - 32];
    word *header;
    char *data;
} ring;

static pthread_mutex_t asking = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

/* map_file maps and closes a descriptor. The part that this side writes is allocated first, so that a full disk is no SIGBUS. */
static void *map_file(int file, word written, word size) {
    if (file < 0)
        return NULL;
    struct rlimit largest; /* passing it would be a SIGXFSZ */
    bool fits = !written || (!getrlimit(RLIMIT_FSIZE, &largest) && size <= largest.rlim_cur && !posix_fallocate(file, 0, written) && !ftruncate(file, size));
    void *mapped = fits ? mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
    syscall(SYS_close, file);
    return mapped == MAP_FAILED ? NULL : mapped;
}

/* This runs before the program can change its environment, its user or its root. */
static void open_door(void) {
    const char *name = getenv(FOLDER_VARIABLE);
    char path[PATH_MAX];
    if (door || !name || snprintf(folder, sizeof folder, "%s", name) >= (int)sizeof folder)
        return;
    snprintf(path, sizeof path, "%s/" DOOR_NAME, folder);
    door = map_file(open(path, O_RDWR | O_CLOEXEC), 0, SMALLEST_PAGE);
}

static bool tracing(void) { return ring.header && !LOAD(ring.header[RING_CLOSED]); }

static void open_ring(void) {
    snprintf(ring.path, sizeof ring.path, "%s/%010d-XXXXXX", folder, getpid());
    word *header = map_file(mkostemp(ring.path, O_CLOEXEC), RING_ANSWER_AT, RING_FILE_BYTES);
    if (!header) {
        ADD(door[DOOR_LOST], 1);
        return;
    }
    ring.data = (char *)header + RING_DATA_AT;
    STORE(ring.header, header);
    ADD(door[DOOR_OPENED], 1);
}

/* doze is no point at which a thread can be cancelled. */
static void doze(long microseconds) { syscall(SYS_clock_nanosleep, CLOCK_MONOTONIC, 0, &(struct timespec){0, microseconds * 1000}, NULL); }

/* await_cllint lets some time pass, and tells whether cllint is still there. */
static bool await_cllint(void) {
    doze(50);
    if (kill(door[DOOR_PID], 0) && errno == ESRCH)
        STORE(ring.header[RING_CLOSED], 1);
    return tracing();
}

/* send_bytes is called with the lock held. It waits while the ring is full, which bounds the memory of both sides. */
static void send_bytes(const char *data, word size) {
    while (size && tracing()) {
        word head = ring.header[RING_HEAD], at = head % RING_BYTES;
        word count = least(least(size, RING_BYTES - at), RING_BYTES - least(head - LOAD(ring.header[RING_TAIL]), RING_BYTES));
        memcpy(ring.data + at, data, count);
        STORE(ring.header[RING_HEAD], head + count);
        data += count, size -= count;
        if (!count)
            await_cllint();
    }
}

/* An answer is some words, then a text and other data. Both end in a zero byte that their sizes leave out. */
struct answer {
    word kind, words[ANSWER_WORDS], text_size, data_size;
    char text[];
};

static char *data_of(struct answer *answer) { return answer->text + answer->text_size + 1; }

/* receive waits for the answer after some number of others, and returns it on the heap. It is NULL if cllint is gone. */
static struct answer *receive(word earlier) {
    while (LOAD(ring.header[RING_ANSWERS]) == earlier)
        if (!await_cllint())
            return NULL;
    struct answer *answer = (struct answer *)((char *)ring.header + RING_ANSWER_AT);
    word size = sizeof *answer + answer->text_size + answer->data_size + 2;
    void *copy = malloc(size);
    return copy ? memcpy(copy, answer, size) : NULL;
}

/* The logs in which twins record faults. Each queue has one, which is read into a file that cllint
 * shares. The read goes before each call that may tell the program that a launch is over, so that the
 * program's own wait covers it. A CPU writes straight into that file too, so that a kernel's crash loses nothing. */

enum { EXIT_PATIENCE = 2000 }; /* milliseconds */

struct log {
    word buffer, number;
    word *copy, bytes; /* the file: the copy that reads fill, and on a CPU the buffer itself */
    word round;        /* see cllint_tally */
    word read;         /* the event of the last read */
    bool stale;        /* there has been a launch since */
};

/* These records are used again and never freed, so that any thread may go through them. */
static struct queue {
    word handle, references;
    struct queue *next;
    pthread_mutex_t mutex; /* guards the rest, and is held during calls into the driver */
    word context, device, traits;
    word last_event; /* of its last command, if that is a launch; the program owns it */
    struct log *log;
} *queues;

static int open_logs;

/* queue_of is called with the lock held. A queue that it adds has one reference. */
static struct queue *queue_of(word handle, bool add) {
    struct queue *q, *unused = NULL;
    for (q = queues; q; q = q->next)
        if (q->handle == handle)
            return q;
        else if (!q->handle)
            unused = q;
    if (!add || !(q = unused ? unused : calloc(1, sizeof *q)))
        return NULL;
    q->handle = handle, q->references = 1;
    if (!unused) {
        q->mutex = UNLOCKED, q->next = queues;
        STORE(queues, q);
    }
    return q;
}

/* The functions from here to retire are called with the queue's mutex held. */

static bool describe_queue(struct queue *q) {
    if (!q->device && (q->device = INFO(clGetCommandQueueInfo, q->handle, CL_QUEUE_DEVICE))) {
        q->context = INFO(clGetCommandQueueInfo, q->handle, CL_QUEUE_CONTEXT);
        q->traits = (INFO(clGetDeviceInfo, q->device, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_CPU ? TRAIT_CPU : 0) |
                    (INFO(clGetDeviceInfo, q->device, CL_DEVICE_ADDRESS_BITS) != 64 ? TRAIT_NARROW : 0) |
                    (INFO(clGetCommandQueueInfo, q->handle, CL_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE ? TRAIT_UNORDERED : 0);
    }
    return q->device;
}

static void fetch(struct queue *q) {
    struct log *log = q->log;
    word marker = 0, read = 0;
    if (!log || !log->stale)
        return;
    log->stale = false;
    if (q->traits & TRAIT_UNORDERED)
        DRIVER(clEnqueueMarkerWithWaitList, q->handle, 0, 0, (word)&marker);
    DRIVER(clEnqueueReadBuffer, q->handle, log->buffer, false, 0, LOG_RESULT_BYTES, (word)log->copy, marker != 0, marker ? (word)&marker : 0, (word)&read);
    DRIVER(clFlush, q->handle);
    if (marker)
        DRIVER(clReleaseEvent, marker);
    if (log->read)
        DRIVER(clReleaseEvent, log->read);
    log->read = read;
}

static bool is_over(word event) { return !event || (int32_t)INFO(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_COMPLETE; }

static void close_log(word event, int32_t state, void *data) {
    (void)event;
    struct log *log = data;
    lock();
    begin(RECORD_LOG);
    WORDS(log->number);
    finish();
    unlock();
    if (state == CL_COMPLETE) /* otherwise a launch may still be writing it */
        munmap(log->copy, log->bytes);
    free(log);
    ADD(open_logs, -1);
}

/* retire lets go of a queue's log, and with it of the context. cllint gets it when its launches are over. */
static void retire(struct queue *q) {
    fetch(q);
    struct log *log = q->log;
    if (!log)
        return;
    q->log = NULL;
    word read = log->read;
    ADD(open_logs, 1);
    DRIVER(clReleaseMemObject, log->buffer);
    if (is_over(read))
        close_log(read, CL_COMPLETE, log);
    else
        DRIVER(clSetEventCallback, read, CL_COMPLETE, (word)close_log, (word)log);
    if (read)
        DRIVER(clReleaseEvent, read);
}

/* A queue that is busy is in a launch, which leaves its log to a later call. */
static void fetch_logs(void) {
    for (struct queue *q = LOAD(queues); q; q = q->next)
        if (LOAD(q->log) && !pthread_mutex_trylock(&q->mutex)) {
            fetch(q);
            pthread_mutex_unlock(&q->mutex);
        }
}

static void note_command(word handle) {
    lock();
    struct queue *q = handle ? queue_of(handle, false) : NULL;
    if (q)
        q->last_event = 0;
    unlock();
}

/* await_logs is for a program that has waited for its last launch by event, and so not for the read behind that. */
static void await_logs(word count, const word *events) {
    for (struct queue *q = LOAD(queues); q && !LOAD(unset_user_events); q = q->next)
        for (word i = 0; i < count; i++)
            if (q->last_event == events[i] && !pthread_mutex_trylock(&q->mutex)) {
                if (q->log && q->log->read && !(q->traits & TRAIT_UNORDERED))
                    DRIVER(clWaitForEvents, 1, (word)&q->log->read);
                pthread_mutex_unlock(&q->mutex);
            }
}

static bool has_unread_logs(void) {
    bool unread = LOAD(open_logs);
    for (struct queue *q = LOAD(queues); q; q = q->next)
        if (!pthread_mutex_trylock(&q->mutex)) {
            unread |= q->log && !is_over(q->log->read);
            pthread_mutex_unlock(&q->mutex);
        }
    return unread;
}

/* A program may end without waiting for its launches, and one of those may never end. */
static void read_logs_at_exit(void) {
    depth++;
    fetch_logs();
    for (int waited = 0; waited < EXIT_PATIENCE && tracing() && has_unread_logs(); waited++)
        doze(1000);
    depth--;
}

static struct log *open_log(struct queue *q) {
    static word count;
    bool shared = q->traits & TRAIT_CPU;
    struct log log = {.number = ADD(count, 1), .bytes = LOG_BUFFER_AT + (shared ? LOG_BYTES : 0), .round = 1};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s.%llu", ring.path, (unsigned long long)log.number);
    if (!(log.copy = map_file(open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600), log.bytes, log.bytes)))
        return NULL;
    char *zeroes = shared ? NULL : calloc(1, LOG_BYTES);
    log.buffer = DRIVER(clCreateBuffer, q->context, shared ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR, LOG_BYTES,
                        shared ? (word)log.copy + LOG_BUFFER_AT : (word)zeroes);
    free(zeroes);
    struct log *kept = log.buffer ? malloc(sizeof log) : NULL;
    if (!kept)
        return munmap(log.copy, log.bytes), unlink(path), NULL;
    /* This is later than the driver's own registrations, and so runs before them. */
    if (log.number == 1)
        atexit(read_logs_at_exit);
    return *kept = log, kept;
}

/* log_of is called with the queue's mutex held. */
static struct log *log_of(struct queue *q) {
    if (q->log && q->log->copy[LOG_USED_AT] > LOG_SLOTS / 2)
        retire(q);
    if (!q->log)
        STORE(q->log, open_log(q));
    return q->log;
}

static void count_queue(word handle, int change) {
    lock();
    struct queue *q = queue_of(handle, false);
    bool gone = q && !(q->references += change);
    unlock();
    if (!gone)
        return;
    pthread_mutex_lock(&q->mutex);
    retire(q);
    q->device = q->last_event = 0;
    pthread_mutex_unlock(&q->mutex);
    lock();
    q->handle = 0;
    unlock();
}

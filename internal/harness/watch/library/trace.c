/* The records of the trace. Package trace describes their format. */

enum { LEAST_ROOM = 4096 };

static struct {
    char *record;
    word used;
} trace;

/* The functions from here to finish are called with the lock held. */

static void put(const void *data, word size) {
    memcpy(trace.record + trace.used, data, size);
    trace.used += size;
}

/* room is how much data one item may have. Enough is kept back for the small items that follow. */
static word room(void) { return (RECORD_ROOM - trace.used) / 2; }

static void item(word tag, word address, const void *data, word size) {
    if (room() < LEAST_ROOM || size > room())
        return;
    put((word[]){tag, address, size}, 3 * sizeof(word));
    put(data, size);
}

/* item_from adds what is readable of the program's memory. */
static void item_from(word address, word size) {
    if (room() < LEAST_ROOM || !address)
        return;
    size = peek(trace.record + trace.used + 3 * sizeof(word), address, least(size, room()));
    put((word[]){ITEM_MEMORY, address, size}, 3 * sizeof(word));
    trace.used += size;
}

#define WORDS(...) item(ITEM_WORDS, 0, (word[]){__VA_ARGS__}, sizeof((word[]){__VA_ARGS__}))

static void begin(word kind) {
    trace.used = 0;
    put((word[]){0, kind, (word)pthread_self()}, 3 * sizeof(word));
}

static void item_string(const char *text) { item(ITEM_TEXT, 0, text, strlen(text)); }

static void finish(void) {
    memcpy(trace.record, &trace.used, sizeof(word));
    send_bytes(trace.record, trace.used);
}

/* A question is a record that is made between these two calls. cllint has seen all earlier records when it answers. */
static void begin_question(word kind) {
    pthread_mutex_lock(&asking);
    lock();
    begin(kind);
}

static struct answer *finish_question(void) {
    word earlier = LOAD(ring.header[RING_ANSWERS]);
    finish();
    unlock();
    ADD(ring.header[RING_BUSY], 1);
    struct answer *answer = receive(earlier);
    ADD(ring.header[RING_BUSY], -1);
    pthread_mutex_unlock(&asking);
    return answer;
}

/* The trace: its records, call stacks and modules. Package trace describes the format. */

enum { RECORD_ROOM = 64 << 20, LEAST_ROOM = 4096, MAX_FRAMES = 48 };

static struct {
    char path[PATH_MAX];
    int file;
    bool open, closed;
    char *record;
    word used, written;
} trace;

/* peek copies what is readable of the program's memory, and returns how much that was. */
static word peek(void *to, word from, word size) {
    word done = 0;
    while (done < size) {
        /* A read that meets a bad page may fail as a whole, so pages are asked for one by one. */
        struct iovec local = {(char *)to + done, 0}, remote[64];
        int pieces = 0;
        for (; pieces < (int)COUNT(remote) && done + local.iov_len < size; pieces++) {
            word at = from + done + local.iov_len;
            remote[pieces] = (struct iovec){(void *)at, least(size - done - local.iov_len, SMALLEST_PAGE - at % SMALLEST_PAGE)};
            local.iov_len += remote[pieces].iov_len;
        }
        ssize_t got = process_vm_readv(getpid(), &local, 1, remote, pieces, 0);
        done += got > 0 ? got : 0;
        if (got != (ssize_t)local.iov_len)
            break;
    }
    return done;
}

static word peek_word(word address) {
    word value = 0;
    peek(&value, address, sizeof value);
    return value;
}

static bool tracing(void) { return trace.open && !trace.closed; }

/* A child that does not exec shares the file, but none of the driver's threads. */
static void after_fork(void) {
    trace.closed = true;
    mutex = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
}

static void open_trace(void) {
    const char *folder = getenv(TRACE_VARIABLE);
    if (!folder)
        return;
    snprintf(trace.path, sizeof trace.path, "%s/%010d-XXXXXX", folder, getpid());
    trace.file = mkostemp(trace.path, O_CLOEXEC);
    trace.record = mmap(NULL, RECORD_ROOM, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    trace.open = trace.file >= 0 && trace.record != MAP_FAILED;
    pthread_atfork(NULL, NULL, after_fork);
}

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

static void finish(void) {
    if (!tracing())
        return;
    if (trace.written > TRACE_LIMIT) {
        begin(RECORD_FULL);
        trace.closed = true;
    }
    memcpy(trace.record, &trace.used, sizeof(word));
    trace.written += trace.used;
    trace.closed |= syscall(SYS_write, trace.file, trace.record, trace.used) != (long)trace.used;
}

/* Modules are the executable and its libraries. */
static struct module {
    word start, end;
    bool is_client; /* it has called OpenCL from outside any other such call */
} modules[2048];
static int module_count;

static struct module *module_at(word address) {
    for (int i = module_count - 1; i >= 0; i--)
        if (modules[i].start <= address && address < modules[i].end)
            return &modules[i];
    return NULL;
}

static int note_module(struct dl_phdr_info *info, size_t size, void *unused) {
    (void)size, (void)unused;
    word start = -1, end = 0;
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum; segment++)
        if (segment->p_type == PT_LOAD) {
            start = least(start, info->dlpi_addr + segment->p_vaddr);
            end = info->dlpi_addr + segment->p_vaddr + segment->p_memsz;
        }
    lock();
    char path[PATH_MAX];
    if (!module_at(start) && module_count < (int)COUNT(modules)) {
        modules[module_count++] = (struct module){start, end, false};
        if (realpath(*info->dlpi_name ? info->dlpi_name : "/proc/self/exe", path)) {
            begin(RECORD_MODULE);
            WORDS(info->dlpi_addr, start, end);
            item(ITEM_TEXT, 0, path, strlen(path));
            finish();
        }
    }
    unlock();
    return 0;
}

#if defined(__x86_64__)
enum { FRAME_REGISTER = 6 };
static const int kept_registers[] = {3, 6, 12, 13, 14, 15};
#elif defined(__aarch64__)
enum { FRAME_REGISTER = 29 };
static const int kept_registers[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29};
#else
#error "only x86-64 and AArch64 are supported"
#endif

/* A stack is the program's frames, the innermost first, and the registers that the first one keeps. */
struct stack {
    struct { word pc, sp; } frames[MAX_FRAMES];
    int count;
    bool interrupted; /* frames are skipped up to the one that a signal interrupted */
    word frame_pointer, registers[COUNT(kept_registers)];
};

static struct module own;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *data) {
    struct stack *stack = data;
    int exact;
    word pc = _Unwind_GetIPInfo(context, &exact);
    if (!pc || stack->count == MAX_FRAMES)
        return _URC_END_OF_STACK;
    if (stack->count == 0 && (stack->interrupted ? !exact : own.start <= pc && pc < own.end))
        return _URC_NO_REASON;
    for (size_t i = 0; stack->count == 0 && i < COUNT(kept_registers); i++)
        stack->registers[i] = _Unwind_GetGR(context, kept_registers[i]);
    /* A return address belongs to the line after the call. */
    stack->frames[stack->count].pc = pc - !exact;
    stack->frames[stack->count++].sp = _Unwind_GetCFA(context);
    stack->frame_pointer = _Unwind_GetGR(context, FRAME_REGISTER);
    return _URC_NO_REASON;
}

static void unwind(struct stack *stack, bool interrupted) {
    *stack = (struct stack){.interrupted = interrupted};
    _Unwind_Backtrace(add_frame, stack);
    /* Go has no unwind tables, but its frame pointers lead from the cgo stub up the goroutine's stack. */
    word link[2];
    for (word at = stack->frame_pointer; at && stack->count < MAX_FRAMES && peek(link, at, sizeof link) == sizeof link; at = link[0]) {
        stack->frames[stack->count].pc = link[1] - 1;
        stack->frames[stack->count++].sp = 0;
        if (link[0] <= at)
            break;
    }
}

static void item_stack(const struct stack *stack) { item(ITEM_STACK, 0, stack->frames, stack->count * sizeof *stack->frames); }

/* note writes a record about some memory, with the program's stack. */
static void note(word kind, word address, word size, bool interrupted) {
    if (!tracing())
        return;
    struct stack stack;
    unwind(&stack, interrupted);
    lock();
    begin(kind);
    WORDS(address, size);
    item_stack(&stack);
    finish();
    unlock();
}

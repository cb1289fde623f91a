/* The content of buffers at a launch, for its replay. It is read by commands put before
 * the launch, into files, so that nothing waits for it and a crash does not lose it. */

enum { MAX_ARGS = 64, MOST_LAUNCHES = 256, MOST_REPEATS = 32 };
#define CAPTURE_BUDGET ((word)512 << 20)

/* These tables forget on a collision, which only leaves a launch unchecked. */
static struct memory { word handle, references; } memories[1 << 16];
static struct kernel { word handle, args[MAX_ARGS]; } kernels[1 << 12];
static unsigned launch_counts[1 << 14];
static word captured_launches, captured_bytes;

static struct memory *memory_slot(word handle) { return &memories[scatter(handle) % COUNT(memories)]; }
static struct kernel *kernel_slot(word handle) { return &kernels[scatter(handle) % COUNT(kernels)]; }
static bool is_live(word handle) { return handle && memory_slot(handle)->handle == handle && memory_slot(handle)->references; }

static void count_reference(word handle, int change) {
    if (is_live(handle))
        __atomic_add_fetch(&memory_slot(handle)->references, change, __ATOMIC_RELAXED);
}

static void note_argument(word handle, word index, word size, word value) {
    struct kernel *kernel = kernel_slot(handle);
    if (kernel->handle != handle)
        *kernel = (struct kernel){.handle = handle};
    word memory = size == sizeof(word) && value ? peek_word(value) : 0;
    if (index < MAX_ARGS)
        kernel->args[index] = is_live(memory) ? memory : 0;
}

/* is_sampled chooses the first, second, fourth, ... launch of each kernel from each place. */
static bool is_sampled(word kernel, const struct stack *stack) {
    word key = kernel;
    for (int i = 0; i < stack->count; i++)
        key = key * 31 + stack->frames[i].pc;
    lock();
    unsigned count = ++launch_counts[scatter(key) % COUNT(launch_counts)];
    bool sampled = (count & (count - 1)) == 0 && captured_launches < (count == 1 ? MOST_LAUNCHES : MOST_REPEATS);
    captured_launches += sampled;
    unlock();
    return sampled;
}

static char *capture_file(word serial, int index, word size) {
    char path[sizeof trace.path + 64];
    snprintf(path, sizeof path, "%s.%llu.%d", trace.path, (unsigned long long)serial, index);
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    char *content = posix_fallocate(file, 0, size) ? MAP_FAILED : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (content == MAP_FAILED)
        return NULL;
    /* The read has happened once this mark is gone. */
    word mark = least(size, sizeof UNREAD_MARK - 1);
    memcpy(content + size - mark, UNREAD_MARK, mark);
    return content;
}

/* capture enqueues the reads. It stores their events, and returns how many there are. */
static int capture(word serial, word queue, word handle, word wait_count, word wait_list, word *events) {
    const struct kernel *kernel = kernel_slot(handle);
    int count = 0;
    for (int i = 0; i < MAX_ARGS && kernel->handle == handle; i++) {
        word memory = kernel->args[i];
        if (!is_live(memory) || (uint32_t)memory_info(memory, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER)
            continue;
        word size = memory_info(memory, CL_MEM_SIZE);
        char *content = captured_bytes + size <= CAPTURE_BUDGET ? capture_file(serial, i, size) : NULL;
        if (!content)
            continue;
        __atomic_add_fetch(&captured_bytes, size, __ATOMIC_RELAXED);
        count += (int32_t)DRIVER(clEnqueueReadBuffer, queue, memory, false, 0, size, (word)content, wait_count, wait_list, (word)&events[count]) == CL_SUCCESS;
    }
    return count;
}

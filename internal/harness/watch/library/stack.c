/* Modules and call stacks. */

enum { MAX_FRAMES = 48 };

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
            item_string(path);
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

/* unwind_call is unwind for the hot way of a call, without the registers. Unwinding costs more than a small
 * launch, so a stack is used again for as long as its return addresses are in their places. */
static void unwind_call(struct stack *stack, word caller) {
#if defined(__x86_64__)
    static struct known { word caller, frame; struct stack stack; } known[256];
    word frame = (word)__builtin_frame_address(0);
    struct known *k = &known[scatter(caller ^ frame) % COUNT(known)];
    lock();
    bool same = k->caller == caller && k->frame == frame;
    for (int i = 0; same && i < k->stack.count; i++)
        same = k->stack.frames[i].sp && ((word *)k->stack.frames[i].sp)[-1] == k->stack.frames[i].pc + 1;
    if (same)
        *stack = k->stack;
    unlock();
    if (same)
        return;
    unwind(stack, false);
    lock();
    *k = (struct known){caller, frame, *stack};
    unlock();
#else
    (void)caller;
    unwind(stack, false);
#endif
}

static word top_of(const struct stack *stack) {
    word top = 0;
    for (int i = 0; i < stack->count && stack->frames[i].sp > top; i++)
        top = stack->frames[i].sp;
    return top;
}

static word hash_of(const struct stack *stack) {
    word hash = 0;
    for (int i = 0; i < stack->count; i++)
        hash = mix(hash, stack->frames[i].pc);
    return hash;
}

static void item_stack(const struct stack *stack) { item(ITEM_STACK, 0, stack->frames, stack->count * sizeof *stack->frames); }

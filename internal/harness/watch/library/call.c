/* The way of a call: from the program through the watch to the loader. */

static void *loader;

/* A program that opens the loader itself is given this library in its place. */
static void *open_loader(const char *path, int flags) {
    Dl_info self;
    void *opened = NEXT(dlopen)(path, flags | RTLD_NODELETE);
    if (!opened || !dladdr((void *)dispatch, &self))
        return opened;
    if (!loader)
        loader = opened;
    return NEXT(dlopen)(self.dli_fname, RTLD_NOW);
}

/* Other libraries are opened by a tail call, so that the dynamic linker still sees the program as the caller. */
EXPORT void *dlopen(const char *path, int flags) {
    const char *name = path ? strrchr(path, '/') : NULL;
    if (path && !depth && strncmp(name ? name + 1 : path, "libOpenCL.so", 12) == 0)
        return open_loader(path, flags);
    return NEXT(dlopen)(path, flags);
}

static word forward(int id, const word *a) {
    typedef word call(word, word, word, word, word, word, word, word, word, word, word, word, word, word);
    static call *targets[COUNT(functions)];
    if (!targets[id] && !loader)
        targets[id] = (call *)dlsym(RTLD_NEXT, functions[id].name);
    if (!targets[id] && (loader || (loader = NEXT(dlopen)("libOpenCL.so.1", RTLD_NOW))))
        targets[id] = (call *)dlsym(loader, functions[id].name);
    if (!targets[id])
        return functions[id].status ? (word)CL_INVALID_OPERATION : 0;
    /* Both supported ABIs let a callee ignore extra arguments. */
    return targets[id](a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13]);
}

/* A call holds the program's arguments, and those that the driver gets. */
struct call {
    int id;
    word serial, result;
    bool shadowed;
    const word *given;
    word args[MAX_PARAMS];
    int32_t status;
    struct stack stack;
};

static word *argument(struct call *call, int role) {
    for (int i = 0; i < functions[call->id].count; i++)
        if (functions[call->id].params[i].role == role)
            return &call->args[i];
    return NULL;
}

static bool blocks_host(struct call *call) {
    word *blocking = argument(call, ROLE_Blocking);
    return functions[call->id].waits || (blocking && *blocking);
}

static bool may_show_completion(struct call *call) {
    return blocks_host(call) || call->id == ID_clGetEventInfo || call->id == ID_clSetEventCallback || call->id == ID_clGetEventProfilingInfo;
}

/* perform makes the call, and learns its status even if the program does not ask for it. */
static void perform(struct call *call) {
    word *errcode = argument(call, ROLE_ErrcodeOut);
    if (errcode && !*errcode)
        *errcode = (word)&call->status;
    call->result = forward(call->id, call->args);
    call->status = errcode ? *(int32_t *)*errcode : functions[call->id].status ? (int32_t)call->result : CL_SUCCESS;
}

/* perform_for_event is perform that returns a reference to the command's event, or 0. */
static word perform_for_event(struct call *call) {
    word event = 0, *out = argument(call, ROLE_EventOut);
    bool shared = *out;
    if (!shared)
        *out = (word)&event;
    perform(call);
    if (call->status != CL_SUCCESS)
        return 0;
    if (shared)
        DRIVER(clRetainEvent, event = *(word *)*out);
    return event;
}

static void perform_map(struct call *call) {
    word event = 0;
    if (blocks_host(call))
        perform(call);
    else
        event = perform_for_event(call);
    word real = call->result;
    if (call->status == CL_SUCCESS && real && tracing())
        call->result = shadow_map(call->args[1], call->args[3], call->args[4], call->args[5], real, event);
    else if (event)
        DRIVER(clReleaseEvent, event);
    call->shadowed = call->result != real;
}

static void perform_unmap(struct call *call) {
    struct shadow *s = prepare_unmap(&call->args[2]);
    perform(call);
    if (s && call->status == CL_SUCCESS && s->memory == call->args[1])
        complete_unmap(s);
}

/* is_stray reports whether an unmap names none of its buffer's shadows, although there is one. */
static bool is_stray(word memory, word address) {
    bool has_shadow = false, named = false;
    lock();
    for (struct shadow *s = shadows; s < shadows + shadow_count; s++)
        if (s->live && s->memory == memory)
            has_shadow = true, named |= s->start == address;
    unlock();
    return has_shadow && !named;
}

static void perform_launch(struct call *call) {
    word *list = argument(call, ROLE_WaitList), *count = list - 1, events[2 * MAX_ARGS];
    int reads = 0;
    if (tracing() && *count <= MAX_ARGS && !*count == !*list && is_sampled(call->args[1], &call->stack)) {
        reads = capture(call->serial, call->args[0], call->args[1], *count, *list, events);
        note(RECORD_SAMPLE, call->serial, 0, false);
    }
    if (reads) {
        peek(events + reads, *list, *count * sizeof(word));
        *count += reads, *list = (word)events;
    }
    perform(call);
    while (reads--)
        DRIVER(clReleaseEvent, events[reads]);
}

/* perform_transfer is for the calls that take host memory. */
static void perform_transfer(struct call *call) {
    const struct function *function = &functions[call->id];
    bool pending = function->creates ? *argument(call, ROLE_Flags) & CL_MEM_USE_HOST_PTR : !blocks_host(call);
    struct shadow *target = NULL;
    for (int i = 0; i < function->count; i++) {
        const struct param *param = &function->params[i];
        if (param->role != ROLE_HostPointer || !call->args[i])
            continue;
        bool incoming = param->access & ACCESS_WRITE || (function->creates && pending);
        bool linear = param->length >= 0 && function->params[param->length].role == ROLE_Size;
        word size = linear ? call->args[param->length] : 1;
        struct shadow *s = shadow_lend(&call->args[i], incoming);
        if (s && incoming && pending && !function->creates)
            target = s;
        if (pending && function->creates)
            widen(&under_kernels, call->args[i], linear ? size : (word)1 << 32);
        if (pending && call->args[i] == call->given[i])
            lend(call->args[i], size, incoming, call->id == ID_clEnqueueWriteBuffer);
    }
    word earlier = 0;
    if (target)
        earlier = __atomic_exchange_n(&target->transfer, perform_for_event(call), __ATOMIC_ACQ_REL);
    else
        perform(call);
    if (earlier)
        DRIVER(clReleaseEvent, earlier);
    if (call->id == ID_clEnqueueReadBuffer && pending && call->status == CL_SUCCESS && call->args[4])
        set_watchpoint(call->given[5]);
}

static void perform_any(struct call *call) {
    const word *a = call->args;
    switch (call->id) {
    case ID_clEnqueueMapBuffer:
        return perform_map(call);
    case ID_clEnqueueUnmapMemObject:
        return perform_unmap(call);
    case ID_clRetainMemObject: case ID_clReleaseMemObject:
        count_reference(a[0], call->id == ID_clRetainMemObject ? 1 : -1);
        return perform(call);
    case ID_clSetKernelArg:
        note_argument(a[0], a[1], a[2], a[3]);
        return perform(call);
    case ID_clSetEventCallback:
        has_callbacks = true;
        return perform(call);
    case ID_clCreateUserEvent: case ID_clSetUserEventStatus:
        __atomic_add_fetch(&unset_user_events, call->id == ID_clCreateUserEvent ? 1 : -1, __ATOMIC_RELAXED);
        return perform(call);
    }
    if (argument(call, ROLE_EventOut))
        viewed.sum = 0; /* the command may change what is mapped in place */
    if (call->id == ID_clEnqueueNDRangeKernel || call->id == ID_clEnqueueTask)
        perform_launch(call);
    else if (argument(call, ROLE_HostPointer))
        perform_transfer(call);
    else
        perform(call);
}

static void note_result(struct call *call) {
    word made = call->result;
    if (!made)
        return;
    switch (call->id) {
    case ID_clCreateBuffer: case ID_clCreateBufferWithProperties: case ID_clCreateSubBuffer:
        *memory_slot(made) = (struct memory){made, 1};
        break;
    case ID_clCreateKernel: case ID_clCloneKernel:
        *kernel_slot(made) = call->id == ID_clCloneKernel ? *kernel_slot(call->args[0]) : (struct kernel){0};
        kernel_slot(made)->handle = made;
        break;
    case ID_clSVMAlloc:
        widen(&under_kernels, made, call->args[2]);
    }
}

/* remark returns, on the heap, a failed build's log or the name of a new queue's device. */
static char *remark(struct call *call) {
    word devices[64] = {call->args[1]}, size = 0, program = call->id == ID_clLinkProgram ? call->result : call->args[0];
    char *text = NULL;
    switch (call->status) {
    case CL_SUCCESS:
        if ((call->id == ID_clCreateCommandQueue || call->id == ID_clCreateCommandQueueWithProperties) && (text = calloc(1, 256)))
            DRIVER(clGetDeviceInfo, devices[0], CL_DEVICE_NAME, 255, (word)text);
        break;
    case CL_BUILD_PROGRAM_FAILURE: case CL_COMPILE_PROGRAM_FAILURE: case CL_LINK_PROGRAM_FAILURE: case CL_INVALID_BUILD_OPTIONS:
        if (!program || !argument(call, ROLE_String) || !argument(call, ROLE_HandleList))
            break;
        if (!(devices[0] = peek_word(call->args[2])))
            DRIVER(clGetProgramInfo, program, CL_PROGRAM_DEVICES, sizeof devices, (word)devices);
        DRIVER(clGetProgramBuildInfo, program, devices[0], CL_PROGRAM_BUILD_LOG, 0, 0, (word)&size);
        if ((text = calloc(1, size + 1)))
            DRIVER(clGetProgramBuildInfo, program, devices[0], CL_PROGRAM_BUILD_LOG, size, (word)text);
    }
    return text;
}

static void record_entry(struct call *call) {
    static word serial;
    lock();
    call->serial = ++serial;
    if (tracing()) {
        begin(RECORD_ENTER);
        WORDS(call->serial, call->id);
        item(ITEM_WORDS, 0, call->given, functions[call->id].count * sizeof(word));
        item_stack(&call->stack);
        snapshot(call->id, call->given, ACCESS_READ);
        finish();
    }
    unlock();
}

static void record_exit(struct call *call) {
    if (!tracing())
        return;
    char *text = remark(call);
    lock();
    begin(RECORD_LEAVE);
    WORDS(call->serial, call->result, (word)call->status, call->shadowed);
    if (call->status == CL_SUCCESS)
        snapshot(call->id, call->given, ACCESS_WRITE);
    if (text)
        item(ITEM_TEXT, 0, text, strlen(text));
    finish();
    unlock();
    free(text);
}

static void start(void) {
    open_trace();
    if (!trace.open)
        return;
    dl_iterate_phdr(note_module, NULL);
    own = *module_at((word)dispatch);
}

/* is_from_program tells the program's calls from those that a loader or driver makes to itself.
 * A callback that runs inside a call is the program's if its module has called OpenCL before. */
static bool is_from_program(word caller) {
    if (!depth && !module_at(caller))
        dl_iterate_phdr(note_module, NULL);
    struct module *module = module_at(caller);
    if (!depth && module)
        module->is_client = true;
    return !depth || (module && module->is_client);
}

static word dispatch(int id, word *args, word caller) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    int saved = errno;
    pthread_once(&once, start);
    if (!trace.open || !is_from_program(caller))
        return forward(id, args);

    /* The upper half of a narrow argument's register is undefined. */
    for (int i = 0; i < functions[id].count; i++)
        if (functions[id].params[i].width == 4)
            args[i] = (uint32_t)args[i];
    struct call call = {.id = id, .given = args};
    memcpy(call.args, args, sizeof call.args);
    is_client = true;
    claim_faults(depth++);
    unwind(&call.stack, false);
    if (may_show_completion(&call)) {
        drop_watchpoints(0, -1);
        settle_loans();
    }
    if (id == ID_clEnqueueUnmapMemObject && is_stray(args[1], args[2]))
        find_lost(false);
    record_entry(&call);
    perform_any(&call);
    note_result(&call);
    if (may_show_completion(&call))
        fill_complete();
    record_exit(&call);
    claim_faults(true);
    depth--;
    errno = saved;
    return call.result;
}

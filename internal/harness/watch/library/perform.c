/* Making a call for the program, and the calls that share host memory with it. */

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
    claim_faults();
    if (call->status == CL_SUCCESS && real && tracing())
        call->result = shadow_map(&call->stack, call->args[1], call->args[3], call->args[4], call->args[5], real, event);
    else if (event)
        DRIVER(clReleaseEvent, event);
    call->shadowed = call->result != real;
}

static void perform_unmap(struct call *call) {
    word gate = 0, *list = argument(call, ROLE_WaitList), count = list[-1], *events = NULL;
    struct shadow *s = prepare_unmap(&call->args[2], &gate);
    if (gate && !count == !*list && (events = calloc(count + 1, sizeof(word)))) {
        peek(events, *list, count * sizeof(word));
        events[count] = gate, list[-1]++, *list = (word)events;
    }
    perform(call);
    if (gate)
        DRIVER(clReleaseEvent, gate);
    free(events);
    if (s && call->status == CL_SUCCESS && s->memory == call->args[1])
        claim_faults(), complete_unmap(s);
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
    if (target && !target->filled)
        defer_fill(target, perform_for_event(call));
    else if (target)
        earlier = __atomic_exchange_n(&target->transfer, perform_for_event(call), __ATOMIC_ACQ_REL);
    else
        perform(call);
    if (earlier)
        DRIVER(clReleaseEvent, earlier);
    if (call->id == ID_clEnqueueReadBuffer && pending && call->status == CL_SUCCESS && call->args[4])
        set_watchpoint(call->given[5]);
}

/* A callback may tell the program that a map is over, so the copies are filled first. */
PER_THREAD int in_callback;

struct callback {
    void (*function)(word event, int32_t state, void *data);
    void *data;
};

static void on_event(word event, int32_t state, void *data) {
    struct callback callback = *(struct callback *)data;
    depth++;
    free(data);
    fill_complete(state == CL_COMPLETE ? event : 0);
    depth--;
    in_callback++;
    callback.function(event, state, callback.data);
    in_callback--;
}

static void perform_callback(struct call *call) {
    struct callback *callback = call->args[2] && (int32_t)call->args[1] == CL_COMPLETE ? malloc(sizeof *callback) : NULL;
    has_callbacks = true;
    if (callback) {
        *callback = (struct callback){(__typeof__(callback->function))call->args[2], (void *)call->args[3]};
        call->args[2] = (word)on_event, call->args[3] = (word)callback;
    }
    perform(call);
    if (call->status != CL_SUCCESS)
        free(callback);
}

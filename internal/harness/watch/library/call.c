/* The way of a call: from the program through the watch to the loader. */

static void perform_any(struct call *call) {
    const struct function *function = &functions[call->id];
    if (argument(call, ROLE_EventOut)) {
        if (call->id != ID_clEnqueueUnmapMemObject)
            viewed.sum = 0; /* the command may change what is mapped in place */
        note_command(call->args[0]);
    }
    forget_objects(call);
    switch (call->id) {
    case ID_clEnqueueMapBuffer:
        return perform_map(call);
    case ID_clEnqueueUnmapMemObject:
        return perform_unmap(call);
    case ID_clEnqueueMapImage: case ID_clEnqueueSVMMap:
        gap(&call->stack, "the host's accesses to the memory of %s were not watched", function->name);
        return perform(call);
    case ID_clEnqueueNDRangeKernel: case ID_clEnqueueTask:
        return perform_launch(call);
    case ID_clSetEventCallback:
        return perform_callback(call);
    case ID_clCreateUserEvent: case ID_clSetUserEventStatus:
        ADD(unset_user_events, call->id == ID_clCreateUserEvent ? 1 : -1);
        return perform(call);
    }
    if (argument(call, ROLE_HostPointer))
        perform_transfer(call);
    else
        perform(call);
}

/* remark returns, on the heap, a failed build's log or the name of a new queue's device. */
static char *remark(struct call *call) {
    word devices[64] = {call->args[1]}, program = call->id == ID_clLinkProgram ? call->result : call->args[0];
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
        text = build_log(program, devices[0]);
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
        item_string(text);
    finish();
    unlock();
    free(text);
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

static void watch(struct call *call) {
    bool may_complete = may_show_completion(call);
    if (may_complete) {
        drop_watchpoints(0, -1);
        settle_loans();
    }
    if (call->id == ID_clEnqueueUnmapMemObject && is_stray(call->args[1], call->args[2]))
        find_lost(false);
    /* The callback of a build can launch its kernels before the call returns. */
    bool was_announced = call->id == ID_clBuildProgram && set_announced(call->args[0], false);
    record_entry(call);
    if (may_complete)
        fetch_logs();
    perform_any(call);
    if (call->status == CL_SUCCESS)
        note_objects(call);
    if (may_complete)
        fill_complete(0);
    if (call->id == ID_clWaitForEvents && call->status == CL_SUCCESS)
        await_logs(call->args[0], (word *)call->args[1]);
    record_exit(call);
    if (call->status == CL_SUCCESS)
        announce_build(call);
    else if (was_announced)
        set_announced(call->args[0], true);
}

static word dispatch(int id, word *args, word caller) {
    int saved = errno;
    if (!start() || !is_from_program(caller))
        return errno = saved, forward(id, args);

    /* The upper half of a narrow argument's register is undefined. */
    for (int i = 0; i < functions[id].count; i++)
        if (functions[id].params[i].width == 4)
            args[i] = (uint32_t)args[i];
    struct call call = {.id = id, .given = args};
    memcpy(call.args, args, sizeof call.args);
    word outer_top = stack_top;
    is_client = true;
    stack_top = 0;
    depth++;
    unwind_call(&call.stack, caller);
    stack_top = top_of(&call.stack);
    add_script_frames(&call.stack, depth == 1);
    watch(&call);
    stack_top = outer_top;
    depth--;
    errno = saved;
    return call.result;
}

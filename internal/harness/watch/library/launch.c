/* Launching a twin in the place of the program's kernel. If that cannot be done, the kernel itself runs, and that is a gap. */

enum { MAX_ARGS = 256, MOST_SHAPES = 1024, MOST_REPEATS = 32, FILL_BYTES = 128 };

struct launch {
    struct call *call;
    struct queue *queue;
    struct kernel *kernel;
    struct twin *twin;
    struct caller *caller;
    struct log *log;
    word dims, global[3], local[3]; /* local is zeroes if the driver chooses */
    word given[LAUNCH_HEADER + ROW_WORDS * MAX_ARGS], given_count;
    word objects[MAX_ARGS]; /* for each row, what tells its memory from other memory */
    word after[2], after_count; /* the events of the commands that were put before it */
    word shadow;
    struct answer *layout; /* of the shadow */
    const char *hindrance; /* why the kernel itself runs; NULL if that is as the user asked, or the launch is invalid */
    const char *not_deep;  /* why a light twin runs where a deep one should */
    char text[LONGEST_REASON];
};

/* A shape is the sizes of a launch and of its memory, with the flags of that. Its values are the rest of its arguments. */
struct shape { word hash, count, values; };

static bool hinder(struct launch *l, const char *reason) { return l->hindrance = reason, false; }

static bool read_grid(struct launch *l) {
    const word *a = l->call->args, *list = argument(l->call, ROLE_WaitList);
    for (int d = 0; d < 3; d++)
        l->global[d] = l->local[d] = 1;
    if (!list[-1] != !*list || list[-1] > LONGEST_LIST)
        return false;
    if (l->call->id == ID_clEnqueueTask)
        return l->dims = 1, true;
    word bytes = (l->dims = a[2]) * sizeof(word);
    if (!a[5])
        memset(l->local, 0, sizeof l->local);
    return l->dims >= 1 && l->dims <= 3 && peek(l->global, a[4], bytes) == bytes && (!a[5] || peek(l->local, a[5], bytes) == bytes);
}

static word groups_of(const struct launch *l) {
    word groups = 1;
    for (int d = 0; d < 3; d++)
        groups *= l->local[d] ? (l->global[d] + l->local[d] - 1) / l->local[d] : l->global[d];
    return groups;
}

static word forbidden_by(word flags) { return (flags & CL_MEM_READ_ONLY ? ROW_NO_WRITES : 0) | (flags & CL_MEM_WRITE_ONLY ? ROW_NO_READS : 0); }

/* add_row is called with the lock held. */
static bool add_row(struct launch *l, const struct value *value, char class) {
    word *row = l->given + l->given_count, *object = l->objects + (l->given_count - LAUNCH_HEADER) / ROW_WORDS;
    word address = value->bytes && value->size == sizeof(word) ? *(word *)value->bytes : 0;
    l->given_count += ROW_WORDS;
    row[0] = class == CLASS_LOCAL ? value->size : 0, row[1] = *object = 0;
    if (class == CLASS_LOCAL || !address)
        return true;
    struct allocation *svm = value->svm ? allocation_at(address, 1) : NULL;
    struct memory *memory = value->svm ? NULL : lookup(&memories, address);
    if (svm) {
        row[0] = svm->size, row[1] = (address - svm->start) << ROW_BEFORE_SHIFT | forbidden_by(svm->flags), *object = svm->start;
    } else if (memory) {
        row[0] = memory->size, row[1] = forbidden_by(memory->flags), *object = address;
    } else {
        return hinder(l, value->svm ? "an argument points to memory that clSVMAlloc did not give" : "an argument is memory that no watched call made, or that was released");
    }
    return true;
}

static bool add_rows(struct launch *l) {
    const char *classes = data_of(l->twin->plan);
    bool whole = true;
    l->given_count = LAUNCH_HEADER;
    lock();
    for (word i = 0; whole && i < l->kernel->count; i++)
        if (!l->kernel->args[i].set)
            whole = hinder(l, "an argument was not seen to be set");
        else if (classes[i] != CLASS_VALUE)
            whole = add_row(l, &l->kernel->args[i], classes[i]);
    unlock();
    return whole;
}

static struct caller *caller_of(struct launch *l) {
    static word count;
    word stack = hash_of(&l->call->stack);
    struct caller *caller = lookup(&l->twin->callers, stack);
    if (caller)
        return caller;
    caller = enter(&l->twin->callers, stack, sizeof *caller);
    lock();
    caller->number = ++count % MOST_TAGS;
    begin(RECORD_CALLER);
    WORDS(l->call->serial, caller->number);
    finish();
    unlock();
    return caller;
}

/* wants_deep chooses the first launch of each shape, and its second, fourth, ... if that has other values. */
static bool wants_deep(struct launch *l) {
    word flags = l->twin->plan->words[0], hash = l->dims, values = 0, rows = (l->given_count - LAUNCH_HEADER) / ROW_WORDS;
    if (!(flags & PLAN_DEEP) || flags & PLAN_EVERY_LAUNCH)
        return flags & PLAN_DEEP;
    for (int d = 0; d < 3; d++)
        hash = mix(mix(hash, l->global[d]), l->local[d]);
    for (word i = 0, first; i < rows; i++) {
        for (first = 0; l->objects[first] != l->objects[i];)
            first++;
        const word *row = l->given + LAUNCH_HEADER + ROW_WORDS * i;
        hash = mix(mix(mix(hash, row[0]), row[1] % (1 << ROW_BEFORE_SHIFT)), first);
    }
    struct shape *shape = lookup(&l->caller->shapes, hash);
    if (!shape && l->caller->shape_count++ == MOST_SHAPES)
        l->not_deep = "this line launches it in more than 1,024 shapes";
    if (!shape && l->caller->shape_count > MOST_SHAPES)
        return false;
    if (!shape)
        shape = enter(&l->caller->shapes, hash, sizeof *shape);
    word count = ++shape->count, earlier = shape->values;
    if (count > MOST_REPEATS || count & (count - 1))
        return false;
    for (const struct value *v = l->kernel->args; v < l->kernel->args + l->kernel->count; v++)
        if (data_of(l->twin->plan)[v - l->kernel->args] == CLASS_VALUE && v->bytes)
            values = mix_bytes(values, v->bytes, v->size);
    shape->values = values;
    return count == 1 || values != earlier;
}

/* make_shadow gives a deep twin its memory. */
static bool make_shadow(struct launch *l, const struct variant *deep) {
    static const char zeroes[FILL_BYTES];
    word room = least(INFO(clGetDeviceInfo, l->queue->device, CL_DEVICE_MAX_MEM_ALLOC_SIZE), INFO(clGetDeviceInfo, l->queue->device, CL_DEVICE_GLOBAL_MEM_SIZE) / 8);
    begin_question(RECORD_SHADOW);
    WORDS(deep->number, l->caller->number, l->queue->traits, room, l->dims, l->global[0], l->global[1], l->global[2], l->local[0], l->local[1], l->local[2]);
    for (word i = 0; LAUNCH_HEADER + ROW_WORDS * i < l->given_count; i++)
        WORDS(l->given[LAUNCH_HEADER + ROW_WORDS * i], l->objects[i]);
    if (!(l->layout = finish_question()) || l->layout->kind != ANSWER_YES)
        return l->not_deep = l->layout && l->layout->text_size ? l->layout->text : NULL, false;
    word bytes = l->layout->words[0];
    if ((l->shadow = DRIVER(clCreateBuffer, l->queue->context, CL_MEM_READ_WRITE, bytes)) &&
        !STATUS(clEnqueueFillBuffer, l->queue->handle, l->shadow, (word)zeroes, sizeof zeroes, 0, bytes, 0, 0, (word)&l->after[l->after_count]))
        return l->after_count++, true;
    l->not_deep = "the device had no memory left for that";
    return false;
}

static int32_t set_arguments(struct launch *l, const struct variant *v) {
    const struct kernel *k = l->kernel;
    int32_t status = CL_SUCCESS;
    word at = 0;
    for (const struct value *arg = k->args; at < k->count && !status; at++, arg++)
        status = arg->svm ? STATUS(clSetKernelArgSVMPointer, v->kernel, at, *(word *)arg->bytes) : STATUS(clSetKernelArg, v->kernel, at, arg->size, (word)arg->bytes);
    for (int i = 0; i < MOST_EXEC_INFOS && k->infos[i].name && !status; i++)
        status = STATUS(clSetKernelExecInfo, v->kernel, k->infos[i].name, k->infos[i].value.size, (word)k->infos[i].value.bytes);
    if (v->kind == VARIANT_DEEP && !status && !(status = STATUS(clSetKernelArg, v->kernel, at++, sizeof l->shadow, (word)&l->shadow)))
        status = STATUS(clSetKernelArg, v->kernel, at++, l->layout->data_size, (word)data_of(l->layout));
    l->given[LAUNCH_TAG] = l->caller->number << TAG_CALLER_SHIFT | v->number << TAG_TWIN_SHIFT;
    l->given[LAUNCH_SERIAL] = l->caller->launches + 1;
    l->given[LAUNCH_ROUND] = l->log->round;
    l->log->round = (l->log->round + 1 + groups_of(l) * v->barriers / LOG_TALLIES) % ((word)1 << 31) + 1;
    if (!status && !(status = STATUS(clSetKernelArg, v->kernel, at++, l->given_count * sizeof(word), (word)l->given)))
        status = STATUS(clSetKernelArg, v->kernel, at, sizeof l->log->buffer, (word)&l->log->buffer);
    return status;
}

/* enqueue makes the program's call with a twin. A dry one gives its event to the launch that follows, and not to the program. */
static int32_t enqueue(struct launch *l, const struct variant *v) {
    word args[MAX_PARAMS], at = argument(l->call, ROLE_WaitList) - l->call->args, count = l->call->args[at - 1];
    word events[l->after_count ? count + l->after_count : 1];
    memcpy(args, l->call->args, sizeof args);
    args[1] = v->kernel;
    if (l->after_count) {
        if (peek(events, args[at], count * sizeof(word)) != count * sizeof(word))
            return CL_INVALID_EVENT_WAIT_LIST;
        memcpy(events + count, l->after, l->after_count * sizeof(word));
        args[at - 1] += l->after_count, args[at] = (word)events;
    }
    bool chained = v->kind == VARIANT_DRY && l->queue->traits & TRAIT_UNORDERED;
    if (v->kind == VARIANT_DRY)
        args[at + 1] = chained ? (word)&l->after[l->after_count] : 0;
    int32_t status = set_arguments(l, v);
    if (!status && !(status = forward(l->call->id, args)))
        l->after_count += chained, l->log->stale = true;
    return status;
}

/* try_variant returns NULL, or why a variant was not launched. */
static const char *try_variant(struct launch *l, word kind) {
    struct variant *v = variant_of(l->twin, l->queue, l->kernel, kind, NULL);
    if (!v || !v->kernel)
        return v ? v->failure : "there was no memory";
    if (kind == VARIANT_DEEP && !make_shadow(l, v))
        return "";
    int32_t status = enqueue(l, v);
    /* The checks need registers. A compiler that is told the group's size keeps to what that leaves. */
    bool divides = l->local[0] && l->local[1] && l->local[2] && !(l->global[0] % l->local[0] | l->global[1] % l->local[1] | l->global[2] % l->local[2]);
    if (divides && (status == CL_OUT_OF_RESOURCES || status == CL_INVALID_WORK_GROUP_SIZE) &&
        (v = variant_of(l->twin, l->queue, l->kernel, kind, l->local)) && v->kernel)
        status = enqueue(l, v);
    snprintf(l->text, status ? sizeof l->text : 0, "the driver refuses to launch it with checks (status %d)", status);
    return status ? l->text : NULL;
}

/* tell_unchecked says why a launch was not checked at all or, if what is not empty, not for that. */
static void tell_unchecked(const struct launch *l, const char *what, const char *reason) {
    lock();
    begin(RECORD_UNCHECKED);
    WORDS(l->call->serial);
    item_string(l->kernel ? l->kernel->name : "");
    item_string(what);
    item_string(reason ? reason : "");
    finish();
    unlock();
}

/* launch_twins is called with the twin's and the queue's mutex held. */
static bool launch_twins(struct launch *l) {
    struct twin *t = l->twin;
    if (!t->plan && !(t->plan = ask_plan(l->queue, l->kernel)))
        return hinder(l, in_callback ? "its first launches come from a callback, where the driver cannot be asked for its macros" : NULL);
    if (t->plan->kind != ANSWER_YES)
        return hinder(l, t->plan->text_size ? t->plan->text : NULL);
    if (!add_rows(l))
        return false;
    if (!(l->log = log_of(l->queue)))
        return hinder(l, "there was no room for the log of its faults");
    l->caller = caller_of(l);
    char no_dry[LONGEST_REASON], no_deep[LONGEST_REASON];
    const char *failure = t->plan->words[0] & PLAN_DRY ? try_variant(l, VARIANT_DRY) : NULL;
    strcpy(no_dry, failure ? failure : "");
    failure = wants_deep(l) ? try_variant(l, VARIANT_DEEP) : "";
    strcpy(no_deep, failure ? failure : "");
    if (failure && (failure = try_variant(l, VARIANT_LIGHT)))
        return hinder(l, failure);
    l->caller->launches++;
    if (*no_dry)
        tell_unchecked(l, "divergence", no_dry);
    if (*no_deep || l->not_deep)
        tell_unchecked(l, "races, unset memory and bad values", *no_deep ? no_deep : l->not_deep);
    const word *event = (word *)*argument(l->call, ROLE_EventOut);
    l->queue->last_event = event ? *event : 0;
    return true;
}

static bool launch_checked(struct launch *l) {
    lock();
    l->kernel = lookup(&kernels, l->call->args[1]);
    l->queue = l->call->args[0] ? queue_of(l->call->args[0], false) : NULL;
    unlock();
    if (!l->kernel || !l->queue || l->kernel->count > MAX_ARGS)
        return hinder(l, l->kernel && !l->queue ? "no watched call made its queue" : "no watched call made it");
    if (!l->kernel->program->announced)
        return hinder(l, "no build of its program was seen to return");
    if (!read_grid(l) || !groups_of(l))
        return false;
    bool launched = false;
    pthread_mutex_lock(&l->queue->mutex);
    if (describe_queue(l->queue)) {
        lock();
        l->twin = twin_of(l->kernel, l->queue->device);
        unlock();
    }
    if (l->twin) {
        pthread_mutex_lock(&l->twin->mutex);
        launched = launch_twins(l);
        pthread_mutex_unlock(&l->twin->mutex);
    }
    pthread_mutex_unlock(&l->queue->mutex);
    return launched;
}

static void perform_launch(struct call *call) {
    struct launch l; /* its tables are too large to be cleared for each launch */
    l.call = call, l.twin = NULL, l.layout = NULL;
    l.hindrance = l.not_deep = NULL;
    l.after_count = l.shadow = 0;
    if (!launch_checked(&l)) {
        perform(call);
        if (call->status == CL_SUCCESS)
            tell_unchecked(&l, "", l.hindrance);
    }
    while (l.after_count)
        DRIVER(clReleaseEvent, l.after[--l.after_count]);
    if (l.shadow)
        DRIVER(clReleaseMemObject, l.shadow);
    free(l.layout);
}

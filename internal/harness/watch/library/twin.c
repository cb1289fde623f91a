/* Getting a kernel's twins from cllint, and building them. Package twin answers the questions. */

enum { LONGEST_REASON = 400, COMPILER_STACK = 8 << 20, SMALL_STACK = 1 << 20, MACRO_PATIENCE = 20000 /* milliseconds */ };

struct variant {
    struct variant *next;
    word kind, group[3]; /* see instrument.Options */
    word number;         /* by which cllint knows it */
    word kernel;         /* 0 if there is none */
    word barriers;
    char failure[LONGEST_REASON];
};

/* A twin belongs to one kernel of one program on one device, however many objects the program makes of that. */
struct twin {
    struct twin *next;
    word device;
    char *name;
    pthread_mutex_t mutex; /* guards the rest, and is held from setting a twin's arguments to its launch */
    struct answer *plan;   /* its data has a CLASS_ for each parameter */
    struct variant *variants;
    void *callers;
};

/* A caller is a stack that launches the kernel. */
struct caller {
    word stack, number, launches;
    word shape_count;
    void *shapes;
};

static void free_caller(void *caller) {
    tdestroy(((struct caller *)caller)->shapes, free);
    free(caller);
}

static void free_twins(struct twin *twins) {
    for (struct twin *t; (t = twins); free(t)) {
        twins = t->next;
        for (struct variant *v; (v = t->variants); free(v)) {
            t->variants = v->next;
            if (v->kernel)
                DRIVER(clReleaseKernel, v->kernel);
        }
        tdestroy(t->callers, free_caller);
        free(t->plan), free(t->name);
    }
}

/* twin_of is called with the lock held. */
static struct twin *twin_of(const struct kernel *k, word device) {
    struct twin *t = k->program->twins;
    while (t && (t->device != device || strcmp(t->name, k->name)))
        t = t->next;
    if (t || !(t = malloc(sizeof *t)))
        return t;
    *t = (struct twin){.next = k->program->twins, .device = device, .name = strdup(k->name), .mutex = UNLOCKED};
    return t->name ? k->program->twins = t : (free(t), NULL);
}

/* build_log returns a text on the heap. */
static char *build_log(word program, word device) {
    word size = 0;
    DRIVER(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG, 0, 0, (word)&size);
    char *text = calloc(1, size + 1);
    if (text)
        DRIVER(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG, size, (word)text);
    return text;
}

static void *build_here(void *args) {
    depth++;
    word status = forward(ID_clBuildProgram, args);
    depth--;
    return (void *)status;
}

/* build_program gives a compiler the stack that it needs, which a thread that only launches kernels may lack. */
static int32_t build_program(word *args) {
    pthread_attr_t attributes;
    pthread_t thread;
    size_t room = COMPILER_STACK;
    if (syscall(SYS_gettid) != own_pid && !pthread_getattr_np(pthread_self(), &attributes))
        pthread_attr_getstacksize(&attributes, &room), pthread_attr_destroy(&attributes);
    if (room >= SMALL_STACK)
        return (word)build_here(args);
    void *status = (void *)CL_OUT_OF_HOST_MEMORY;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, COMPILER_STACK);
    sigset_t mask = hush(); /* so that the program's signals go to its own threads */
    int failed = NEXT(pthread_create)(&thread, &attributes, build_here, args);
    pthread_sigmask(SIG_SETMASK, &mask, NULL);
    if (!failed)
        pthread_join(thread, &status);
    pthread_attr_destroy(&attributes);
    return (word)status;
}

/* build returns a kernel of an answer's source and options, or 0 and the first error. */
static word build(const struct queue *q, struct answer *source, const char *name, char *failure) {
    const char *text = source->text;
    word program = DRIVER(clCreateProgramWithSource, q->context, 1, (word)&text), kernel = 0;
    ADD(ring.header[RING_BUSY], 1);
    if (program && build_program((word[MAX_PARAMS]){program, 1, (word)&q->device, (word)data_of(source)}) == CL_SUCCESS)
        kernel = DRIVER(clCreateKernel, program, (word)name);
    ADD(ring.header[RING_BUSY], -1);
    if (!kernel) {
        char *log = program ? build_log(program, q->device) : NULL, *error = log ? strstr(log, "error") : NULL;
        if (error)
            error[strcspn(error, "\n")] = 0;
        /* What stands before the last colon is the name of the driver's temporary file. */
        const char *cause = !error ? " no reason was given" : strrchr(error, ':') ? strrchr(error, ':') + 1 : error;
        snprintf(failure, LONGEST_REASON, "the driver does not build its checks:%s", cause);
        free(log);
    }
    if (program)
        DRIVER(clReleaseProgram, program);
    return kernel;
}

/* read_macros runs the kernel in which the driver spells out its macros, on a queue that nothing of the program's holds up.
 * It returns a text on the heap, which is empty if that fails. All of a CPU's threads may be busy for good, so the wait has an end. */
static char *read_macros(const struct queue *q, struct answer *source) {
    char failure[LONGEST_REASON], *text = calloc(1, MACRO_BYTES + 1);
    word kernel = text ? build(q, source, MACRO_KERNEL, failure) : 0, one = 1, read = 0;
    word queue = kernel ? DRIVER(clCreateCommandQueue, q->context, q->device) : 0;
    word buffer = queue ? DRIVER(clCreateBuffer, q->context, CL_MEM_COPY_HOST_PTR, MACRO_BYTES, (word)text) : 0;
    ADD(ring.header[RING_BUSY], 1);
    if (buffer && !STATUS(clSetKernelArg, kernel, 0, sizeof buffer, (word)&buffer) && !STATUS(clEnqueueNDRangeKernel, queue, kernel, 1, 0, (word)&one))
        DRIVER(clEnqueueReadBuffer, queue, buffer, false, 0, MACRO_BYTES, (word)text, 0, 0, (word)&read), DRIVER(clFlush, queue);
    for (int waited = 0; waited < MACRO_PATIENCE && !is_over(read); waited++)
        doze(1000);
    if (!is_over(read))
        text = calloc(1, 1); /* the read may yet fill the other */
    ADD(ring.header[RING_BUSY], -1);
    if (read)
        DRIVER(clReleaseEvent, read);
    if (buffer)
        DRIVER(clReleaseMemObject, buffer);
    if (queue)
        DRIVER(clReleaseCommandQueue, queue);
    if (kernel)
        DRIVER(clReleaseKernel, kernel);
    return text;
}

/* ask_plan learns which twins a kernel has. cllint may first want to know some of the driver's macros. */
static struct answer *ask_plan(const struct queue *q, const struct kernel *k) {
    /* A twin would run where the driver must refuse the kernel itself. */
    if (INFO(clGetProgramBuildInfo, k->program->handle, q->device, CL_PROGRAM_BUILD_STATUS) != CL_BUILD_SUCCESS)
        return NULL;
    for (char *macros = NULL;;) {
        begin_question(RECORD_PLAN);
        WORDS(k->program->handle, q->device, q->traits, k->count);
        item_string(k->name);
        if (macros)
            item_string(macros);
        struct answer *answer = finish_question();
        free(macros);
        if (!answer || answer->kind != ANSWER_MACROS)
            return answer;
        /* A callback runs on a thread of the driver's, which must not wait for a kernel. */
        macros = in_callback ? NULL : read_macros(q, answer);
        free(answer);
        if (!macros)
            return NULL;
    }
}

/* variant_of builds a variant when it is first needed. The group is NULL for one that fits any. */
static struct variant *variant_of(struct twin *t, const struct queue *q, const struct kernel *k, word kind, const word *group) {
    struct variant wanted = {.next = t->variants, .kind = kind}, *v = t->variants;
    if (group)
        memcpy(wanted.group, group, sizeof wanted.group);
    while (v && (v->kind != kind || memcmp(v->group, wanted.group, sizeof wanted.group)))
        v = v->next;
    if (v || !(v = malloc(sizeof *v)))
        return v;
    begin_question(RECORD_SOURCE);
    WORDS(k->program->handle, q->device, q->traits, kind, wanted.group[0], wanted.group[1], wanted.group[2]);
    item_string(k->name);
    struct answer *source = finish_question();
    if (source && source->kind == ANSWER_YES) {
        wanted.number = source->words[0], wanted.barriers = source->words[1];
        wanted.kernel = build(q, source, k->name, wanted.failure);
    } else if (source) {
        snprintf(wanted.failure, sizeof wanted.failure, "%s", source->text);
    }
    free(source);
    *v = wanted;
    return t->variants = v;
}

/* announce_build lets cllint read the headers of a build before the program can change them, or its folder. */
static void announce_build(struct call *call) {
    char working_folder[PATH_MAX];
    bool links = call->id == ID_clLinkProgram;
    if (call->id != ID_clBuildProgram && call->id != ID_clCompileProgram && !links)
        return;
    if (!getcwd(working_folder, sizeof working_folder))
        working_folder[0] = 0;
    begin_question(RECORD_BUILT);
    WORDS(links ? call->result : call->args[0], links);
    if (call->args[2])
        item(ITEM_WORDS, 0, (void *)call->args[2], call->args[1] * sizeof(word));
    item_string(working_folder);
    free(finish_question());
    set_announced(links ? call->result : call->args[0], true);
}

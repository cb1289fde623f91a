/* What a launch needs to know of the program's objects. A record lives for as long as the program holds its object. */

struct memory { word handle, references, size, flags; };
struct allocation { word start, size, flags; }; /* of SVM */

struct program {
    word handle, references; /* each of its kernels is one */
    struct twin *twins;
    bool announced; /* cllint knows its last build */
};

struct value {
    bool set, svm;
    word size;
    void *bytes; /* NULL for local memory and for no buffer */
};

enum { MOST_EXEC_INFOS = 8 };

struct kernel {
    word handle, references;
    struct program *program;
    char *name;
    word count;
    struct value *args;
    struct { word name; struct value value; } infos[MOST_EXEC_INFOS];
};

static void *memories, *allocations, *programs, *kernels;

static void free_twins(struct twin *twins);

static int by_range(const void *a, const void *b) {
    const struct allocation *x = a, *y = b;
    return (x->start >= y->start + y->size) - (y->start >= x->start + x->size);
}

/* allocation_at is called with the lock held. */
static struct allocation *allocation_at(word address, word size) {
    void **found = tfind(&(struct allocation){address, size, 0}, &allocations, by_range);
    return found ? *found : NULL;
}

static void free_allocations(word address, word size) {
    lock();
    for (struct allocation *old; (old = allocation_at(address, size)); free(old))
        tdelete(old, &allocations, by_range);
    unlock();
}

static void note_allocation(word start, word size, word flags) {
    struct allocation *made = malloc(sizeof *made);
    free_allocations(start, size);
    lock();
    if (made)
        *made = (struct allocation){start, size, flags}, tsearch(made, &allocations, by_range);
    unlock();
}

static void note_memory(word handle, word parent) {
    const word access = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
    word size = INFO(clGetMemObjectInfo, handle, CL_MEM_SIZE), flags = INFO(clGetMemObjectInfo, handle, CL_MEM_FLAGS);
    if (parent && !(flags & access))
        flags = INFO(clGetMemObjectInfo, parent, CL_MEM_FLAGS);
    lock();
    struct memory *m = lookup(&memories, handle);
    *(m ? m : (struct memory *)enter(&memories, handle, sizeof *m)) = (struct memory){handle, 1, size, flags};
    unlock();
}

static void count_memory(word handle, int change) {
    lock();
    struct memory *m = lookup(&memories, handle);
    if (m && !(m->references += change))
        erase(&memories, m);
    unlock();
}

/* Twins hold their context, so they go with the program. A change of 0 drops them for a new build. */
static void count_program(word handle, int change) {
    struct twin *dropped = NULL;
    lock();
    struct program *p = lookup(&programs, handle);
    if (p && (!change || !(p->references += change)))
        dropped = p->twins, p->twins = NULL;
    if (p && !p->references)
        erase(&programs, p);
    unlock();
    free_twins(dropped);
}

static void note_program(word handle) {
    lock();
    if (!lookup(&programs, handle))
        ((struct program *)enter(&programs, handle, sizeof(struct program)))->references = 1;
    unlock();
}

/* set_announced returns what the flag was. */
static bool set_announced(word handle, bool announced) {
    lock();
    struct program *p = lookup(&programs, handle);
    bool earlier = p && p->announced;
    if (p)
        p->announced = announced;
    unlock();
    return earlier;
}

static void store(struct value *value, bool svm, word size, const void *bytes) {
    if (!bytes || value->size != size || !value->bytes)
        free(value->bytes), value->bytes = bytes ? malloc(size + 1) : NULL;
    value->set = !bytes || value->bytes, value->svm = svm, value->size = size;
    if (value->bytes)
        memcpy(value->bytes, bytes, size);
}

static void count_kernel(word handle, int change) {
    word program = 0;
    lock();
    struct kernel *k = lookup(&kernels, handle);
    if (k && !(k->references += change)) {
        program = k->program->handle;
        for (word i = 0; i < k->count; i++)
            free(k->args[i].bytes);
        for (int i = 0; i < MOST_EXEC_INFOS; i++)
            free(k->infos[i].value.bytes);
        free(k->args), free(k->name);
        erase(&kernels, k);
    }
    unlock();
    if (program)
        count_program(program, -1);
}

static void note_kernel(word handle, word original) {
    word size = 0, count = INFO(clGetKernelInfo, handle, CL_KERNEL_NUM_ARGS), program = INFO(clGetKernelInfo, handle, CL_KERNEL_PROGRAM);
    DRIVER(clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME, 0, 0, (word)&size);
    struct kernel made = {.handle = handle, .references = 1, .name = calloc(1, size + 1), .count = count, .args = calloc(count + 1, sizeof *made.args)};
    if (made.name)
        DRIVER(clGetKernelInfo, handle, CL_KERNEL_FUNCTION_NAME, size, (word)made.name);
    lock();
    struct kernel *from = lookup(&kernels, original);
    if (made.name && made.args && !lookup(&kernels, handle) && (made.program = lookup(&programs, program))) {
        made.program->references++;
        for (word i = 0; from && i < least(count, from->count); i++)
            if (from->args[i].set)
                store(&made.args[i], from->args[i].svm, from->args[i].size, from->args[i].bytes);
        for (int i = 0; from && i < MOST_EXEC_INFOS && (made.infos[i].name = from->infos[i].name); i++)
            store(&made.infos[i].value, false, from->infos[i].value.size, from->infos[i].value.bytes);
        *(struct kernel *)enter(&kernels, handle, sizeof made) = made;
    } else {
        free(made.name), free(made.args);
    }
    unlock();
}

static void note_value(struct call *call) {
    const word *a = call->args;
    lock();
    struct kernel *k = lookup(&kernels, a[0]);
    int info = 0;
    if (k && call->id == ID_clSetKernelExecInfo) {
        while (info < MOST_EXEC_INFOS - 1 && k->infos[info].name && k->infos[info].name != a[1])
            info++;
        k->infos[info].name = a[1];
        store(&k->infos[info].value, false, a[2], (void *)a[3]);
    } else if (k && a[1] < k->count) {
        bool svm = call->id == ID_clSetKernelArgSVMPointer;
        store(&k->args[a[1]], svm, svm ? sizeof(word) : a[2], svm ? &a[2] : (void *)a[3]);
    }
    unlock();
}

static void count_object(int kind, word handle, int change) {
    switch (kind) {
    case OBJECT_MEMORY:
        return count_memory(handle, change);
    case OBJECT_PROGRAM:
        return count_program(handle, change);
    case OBJECT_KERNEL:
        return count_kernel(handle, change);
    case OBJECT_QUEUE:
        return count_queue(handle, change);
    }
}

/* forget_objects goes before a call, since another thread may get the same address as soon as an object is gone. */
static void forget_objects(struct call *call) {
    const word *a = call->args;
    if (functions[call->id].change < 0 && a[0])
        count_object(functions[call->id].object, a[0], -1);
    if (call->id == ID_clSVMFree)
        free_allocations(a[1], 1);
    for (word i = 0; call->id == ID_clEnqueueSVMFree && i < least(a[1], LONGEST_LIST); i++)
        free_allocations(peek_word(a[2] + i * sizeof(word)), 1);
}

/* note_objects goes after a call that has succeeded. */
static void note_objects(struct call *call) {
    const struct function *function = &functions[call->id];
    const word *a = call->args, made = call->result;
    switch (call->id) {
    case ID_clSetKernelArg: case ID_clSetKernelArgSVMPointer: case ID_clSetKernelExecInfo:
        return note_value(call);
    case ID_clBuildProgram:
        return count_program(a[0], 0);
    case ID_clSVMAlloc:
        if (made)
            widen(&under_kernels, made, a[2]), note_allocation(made, a[2], a[1]);
        return;
    case ID_clCreateKernelsInProgram:
        for (word i = 0, count = a[2] ? INFO(clGetProgramInfo, a[0], CL_PROGRAM_NUM_KERNELS) : 0; i < least(a[1], count); i++)
            note_kernel(((word *)a[2])[i], 0);
        return;
    }
    if (function->change > 0)
        count_object(function->object, a[0], 1);
    if (function->change || !made)
        return;
    if (function->object == OBJECT_MEMORY)
        note_memory(made, call->id == ID_clCreateSubBuffer ? a[0] : 0);
    else if (function->object == OBJECT_PROGRAM)
        note_program(made);
    else if (function->object == OBJECT_KERNEL)
        note_kernel(made, call->id == ID_clCloneKernel ? a[0] : 0);
    else if (function->object == OBJECT_QUEUE)
        lock(), queue_of(made, true), unlock();
}

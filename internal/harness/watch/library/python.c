/* The frames of a Python script, in place of those of its interpreter. It takes CPython 3.9 or later. */

static struct {
    int (*Py_IsInitialized)(void), (*PyGILState_Ensure)(void), (*PyFrame_GetLineNumber)(void *);
    void (*PyGILState_Release)(int), (*Py_DecRef)(void *), (*Py_IncRef)(void *);
    void (*PyErr_Fetch)(void **, void **, void **), (*PyErr_Restore)(void *, void *, void *);
    void *(*PyGILState_GetThisThreadState)(void), *(*PyEval_GetFrame)(void), *(*PyFrame_GetBack)(void *), *(*PyFrame_GetCode)(void *);
    void *(*PyObject_GetAttrString)(void *, const char *);
    const char *(*PyUnicode_AsUTF8)(void *);
    struct module *interpreter; /* NULL if there is none */
    void *told;                 /* the lines that cllint knows */
} py;

enum { MAX_SCRIPT_FRAMES = 16 };

/* The last frames of this thread's script that were seen. */
PER_THREAD word script[MAX_SCRIPT_FRAMES];
PER_THREAD int script_count;

static void find_python(void) {
#define FIND(name) (py.name = real_dlsym()(RTLD_DEFAULT, #name))
    if (FIND(PyFrame_GetBack) && FIND(Py_IsInitialized) && FIND(PyGILState_Ensure) && FIND(PyFrame_GetLineNumber) && FIND(PyGILState_Release) &&
        FIND(Py_DecRef) && FIND(Py_IncRef) && FIND(PyErr_Fetch) && FIND(PyErr_Restore) && FIND(PyGILState_GetThisThreadState) &&
        FIND(PyEval_GetFrame) && FIND(PyFrame_GetCode) && FIND(PyObject_GetAttrString) && FIND(PyUnicode_AsUTF8))
        py.interpreter = module_at((word)py.PyEval_GetFrame);
    else
        dlerror(); /* it is not the program's */
}

/* script_line returns the number that stands for a frame's line, with a top bit that no address has. */
static word script_line(void *frame) {
    void *code = py.PyFrame_GetCode(frame), *file = py.PyObject_GetAttrString(code, "co_filename"), *name = py.PyObject_GetAttrString(code, "co_name");
    const char *path = file ? py.PyUnicode_AsUTF8(file) : NULL, *function = name ? py.PyUnicode_AsUTF8(name) : NULL;
    word line = py.PyFrame_GetLineNumber(frame), pc = mix(path ? mix_bytes(0, path, strlen(path)) : 0, line) | (word)1 << 63;
    lock();
    if (path && function && !lookup(&py.told, pc)) {
        enter(&py.told, pc, sizeof pc);
        begin(RECORD_SCRIPT);
        WORDS(pc, line);
        item_string(path);
        item_string(function);
        finish();
    }
    unlock();
    py.Py_DecRef(name), py.Py_DecRef(file), py.Py_DecRef(code);
    return pc;
}

static void read_script(void) {
    void *type, *value, *traceback;
    int state = py.PyGILState_Ensure();
    py.PyErr_Fetch(&type, &value, &traceback);
    void *frame = py.PyEval_GetFrame();
    py.Py_IncRef(frame);
    for (script_count = 0; frame && script_count < MAX_SCRIPT_FRAMES;) {
        word pc = script_line(frame);
        void *inner = frame;
        script[script_count++] = pc, frame = py.PyFrame_GetBack(inner);
        py.Py_DecRef(inner);
    }
    py.Py_DecRef(frame);
    py.PyErr_Restore(type, value, traceback);
    py.PyGILState_Release(state);
}

/* add_script_frames must be called without the lock if it is to ask the interpreter, which has a lock of its own.
 * When no line of the script is running, as while it shuts down, the last one stands in. */
static void add_script_frames(struct stack *stack, bool ask) {
    int native = 0;
    while (py.interpreter && native < stack->count && module_at(stack->frames[native].pc) != py.interpreter)
        native++;
    if (!py.interpreter || native == stack->count)
        return;
    int earlier = script_count;
    if (ask && py.Py_IsInitialized() && py.PyGILState_GetThisThreadState())
        read_script();
    script_count = script_count ? script_count : earlier;
    stack->count = least(native, MAX_FRAMES - script_count);
    for (int i = 0; i < script_count; i++)
        stack->frames[stack->count].pc = script[i], stack->frames[stack->count++].sp = 0;
}

/* Records of what happens between calls, and of what goes unwatched. */

/* note writes a record about some memory, with the program's stack. */
static void note(word kind, word address, word size, bool interrupted) {
    if (!tracing())
        return;
    struct stack stack;
    unwind(&stack, interrupted);
    /* In free or at a crash the interpreter is in no state to be asked, and during a call it has been. */
    add_script_frames(&stack, !depth && kind != RECORD_FREE && kind != RECORD_FAULT && kind != RECORD_LOST);
    lock();
    begin(kind);
    WORDS(address, size);
    item_stack(&stack);
    finish();
    unlock();
}

__attribute__((format(printf, 2, 3))) static void gap(const struct stack *stack, const char *format, ...) {
    char text[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    lock();
    begin(RECORD_GAP);
    item_stack(stack);
    item_string(text);
    finish();
    unlock();
}

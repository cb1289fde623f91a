/* The search for lost mappings. Only the program is given a shadow's address, so
 * if no word of its memory and registers leads there, it can no longer use or unmap it. */

enum { MOST_SEARCHES = 4 };
#define SEARCH_BUDGET ((word)4 << 30)

struct search {
    bool wanted[COUNT(shadows)];
    struct range hull;
    word budget;
};

static void search_words(struct search *search, const word *words, word count) {
    for (word i = 0; i < count; i++) {
        struct shadow *s = meets(search->hull, words[i], 1) ? shadow_at(words[i]) : NULL;
        /* An address that was advanced to the end still leads back. */
        if (s && words[i] - s->start <= s->size)
            search->wanted[s - shadows] = false;
    }
}

static void search_range(struct search *search, word start, word end) {
    static word words[32 << 10];
    stack_t handler = {0};
    sigaltstack(NULL, &handler);
    /* This library's tables, its trace and the stack of its handler hold the addresses too. */
    struct range skipped[] = {
        {own.start, round_up(own.end, SMALLEST_PAGE)},
        {(word)trace.record, (word)trace.record + RECORD_ROOM},
        {(word)handler.ss_sp, round_up((word)handler.ss_sp + handler.ss_size, sizeof(word))},
    };
    for (word at = start, size; at < end && search->budget; at += size) {
        size = least(end - at, sizeof words);
        bool skip = false;
        for (size_t i = 0; i < COUNT(skipped); i++)
            if (meets(skipped[i], at, 1))
                size = skipped[i].end - at, skip = true;
            else if (meets(skipped[i], at, size))
                size = skipped[i].start - at;
        if (!skip) {
            search->budget -= least(size, search->budget);
            search_words(search, words, peek(words, at, size) / sizeof(word));
        }
    }
}

/* search_memory goes through the private, writable memory, but for the dead part of the main stack. */
static bool search_memory(struct search *search, word sp) {
    static char maps[1 << 20];
    int file = open("/proc/self/maps", O_RDONLY | O_CLOEXEC);
    long size = 0;
    for (long got; (got = syscall(SYS_read, file, maps + size, sizeof maps - 1 - size)) > 0;)
        size += got;
    close(file);
    maps[size] = 0;
    for (char *line = maps, *next; (next = strchr(line, '\n')); line = next + 1) {
        *next = 0;
        word start = strtoull(line, &line, 16), end = strtoull(line + 1, &line, 16);
        if (start <= sp && sp < end && strstr(line, "[stack]"))
            start = sp;
        if (strncmp(line, " rw", 3) == 0 && line[4] == 'p' && !strstr(line, " /dev/"))
            search_range(search, start, end);
    }
    return size > 0 && size < (long)sizeof maps - 1 && search->budget;
}

/* find_lost is for when the program has shown that it is confused: it crashed, or unmapped a wrong address. */
static void find_lost(bool interrupted) {
    static int searches;
    struct search search = {.hull = {-1, 0}, .budget = SEARCH_BUDGET};
    struct stack stack;
    unwind(&stack, interrupted);
    lock();
    for (struct shadow *s = shadows; s < shadows + shadow_count; s++)
        if ((search.wanted[s - shadows] = s->live))
            widen(&search.hull, s->base, s->span);
    search_words(&search, stack.registers, COUNT(stack.registers));
    bool whole = search.hull.end && tracing() && searches++ < MOST_SEARCHES && search_memory(&search, stack.frames[0].sp);
    for (unsigned i = 0; whole && i < shadow_count; i++)
        if (search.wanted[i])
            note(RECORD_LOST, shadows[i].start, shadows[i].size, interrupted);
    unlock();
}

/* The loader, and the ways by which a program finds its functions. */

#if defined(__x86_64__)
#define FIRST_GLIBC "GLIBC_2.2.5"
#else
#define FIRST_GLIBC "GLIBC_2.17"
#endif

typedef word any_call(word, word, word, word, word, word, word, word, word, word, word, word, word, word);

static void *loader; /* the one that the program opened, or that came with a library which it opened */
static any_call *targets[COUNT(functions)];

static __typeof__(dlsym) *real_dlsym(void) {
    static __typeof__(dlsym) *found;
    return found ? found : (found = dlvsym(RTLD_NEXT, "dlsym", FIRST_GLIBC));
}

/* Python's wheels carry a loader with a hash in its name. */
static bool is_loader(const char *path) {
    const char *slash = strrchr(path, '/');
    return strncmp(slash ? slash + 1 : path, "libOpenCL", 9) == 0;
}

static int find_loader(struct dl_phdr_info *info, size_t size, void *path) {
    (void)size;
    return is_loader(info->dlpi_name) && snprintf(path, PATH_MAX, "%s", info->dlpi_name);
}

/* keep returns a handle of a loaded library, which then stays. */
static void *keep(const char *path) { return dlopen(path, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE); }

/* target_of returns the function that the program would have called without the watch. */
static any_call *target_of(int id) {
    char path[PATH_MAX];
    if (!targets[id] && !loader)
        targets[id] = (any_call *)real_dlsym()(RTLD_NEXT, functions[id].name);
    if (!targets[id] && !loader && dl_iterate_phdr(find_loader, path))
        loader = keep(path);
    if (!targets[id] && loader)
        targets[id] = (any_call *)real_dlsym()(loader, functions[id].name);
    return targets[id];
}

static word forward(int id, const word *a) {
    any_call *target = targets[id] ? targets[id] : target_of(id);
    if (!target)
        return functions[id].status ? (word)CL_INVALID_OPERATION : 0;
    /* Both supported ABIs let a callee ignore extra arguments. */
    return target(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13]);
}

static int id_of(const char *name) {
    for (size_t id = 0; name[0] == 'c' && name[1] == 'l' && id < COUNT(functions); id++)
        if (strcmp(functions[id].name, name) == 0)
            return id;
    return -1;
}

/* find_function gives the watch's function for the loader's, and none where there would be none. */
__attribute__((noinline)) static void *find_function(void *handle, int id) {
    Dl_info self, owner;
    void *found = real_dlsym()(handle, functions[id].name);
    if (!found || !dladdr((void *)dispatch, &self) || !dladdr(found, &owner))
        return found;
    if (owner.dli_fbase == self.dli_fbase)
        return target_of(id) ? found : NULL;
    if (depth || !is_loader(owner.dli_fname))
        return found;
    if (!loader)
        loader = keep(owner.dli_fname);
    targets[id] = (any_call *)found;
    return real_dlsym()(keep(self.dli_fname), functions[id].name);
}

/* Other names are looked up by a tail call, so that the dynamic linker still sees the program as the caller. */
EXPORT void *dlsym(void *handle, const char *name) {
    int id = handle == RTLD_NEXT ? -1 : id_of(name);
    if (id >= 0)
        return find_function(handle, id);
    return real_dlsym()(handle, name);
}

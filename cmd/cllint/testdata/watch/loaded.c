/* A program that links no loader. It opens one, and prints which of its arguments dlsym does not find there. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

static void print_global(void) { printf("global: %d\n", dlsym(RTLD_DEFAULT, "clGetPlatformIDs") != NULL); }

int main(int argc, char **argv) {
    print_global();
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!loader) return 3;
    int (*get_platforms)(unsigned, void *, unsigned *) = dlsym(loader, "clGetPlatformIDs");
    unsigned count;
    if (!get_platforms || get_platforms(0, NULL, &count) != 0) return 3;
    for (int i = 1; i < argc; i++)
        if (!dlsym(loader, argv[i])) printf("missing: %s\n", argv[i]);
    return 0;
}

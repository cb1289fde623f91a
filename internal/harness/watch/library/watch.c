/* The library that is preloaded into a watched program. It stands in front of the
 * OpenCL loader and writes what it sees to a trace; all judging is done elsewhere.
 * It needs no OpenCL headers: api.h is generated from cllint's table.
 *
 * The parts are compiled as one unit. One lock guards all their tables, and is
 * never held during a call into the driver, whose threads may come back here. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>
#include <unwind.h>

typedef uint64_t word;

enum { MAX_PARAMS = 14, SMALLEST_PAGE = 4096 };

struct param {
    uint8_t role, access, width, element; /* the last two in bytes: of the argument, and of what it points to */
    int8_t length;
};

struct function {
    const char *name;
    bool status, waits, creates;
    uint8_t count;
    struct param params[MAX_PARAMS];
};

#define EXPORT __attribute__((visibility("default")))
#define PER_THREAD static __thread __attribute__((tls_model("initial-exec")))
#define COUNT(array) (sizeof(array) / sizeof *(array))
/* NEXT is the definition that this library stands in front of. */
#define NEXT(name) ({ static __typeof__(name) *next; next ? next : (next = dlsym(RTLD_NEXT, #name)); })
#define DRIVER(name, ...) forward(ID_##name, (word[MAX_PARAMS]){__VA_ARGS__})

static word dispatch(int id, word *args, word caller);
static word forward(int id, const word *args);

#include "api.h"

static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static void lock(void) { pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }

PER_THREAD int depth;     /* of OpenCL calls */
PER_THREAD bool is_client; /* the thread has called OpenCL */

static word least(word a, word b) { return a < b ? a : b; }
static word scatter(word key) { return key * 0x9e3779b97f4a7c15 >> 32; }

#include "trace.c"
#include "transfer.c"
#include "heap.c"
#include "shadow.c"
#include "lost.c"
#include "signal.c"
#include "watchpoint.c"
#include "capture.c"
#include "snapshot.c"
#include "call.c"

/* The library that is preloaded into a watched program. It stands in front of the OpenCL
 * loader, streams what it sees to cllint, and launches the twins that cllint gives it.
 * All judging is done elsewhere. It needs no OpenCL headers: api.h is generated from cllint's table.
 *
 * The parts are compiled as one unit. One lock guards all their tables, and is
 * never held during a call into the driver, whose threads may come back here.
 * No descriptor stays open, no thread outlasts a call, and a correct program never faults. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <search.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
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
    uint8_t object; /* the OBJECT_ kind that it makes, retains or releases */
    int8_t change;  /* of that object's references, if it retains or releases it */
    uint8_t count;
    struct param params[MAX_PARAMS];
};

#define EXPORT __attribute__((visibility("default")))
#define PER_THREAD static __thread __attribute__((tls_model("initial-exec")))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define STORE(place, value) __atomic_store_n(&(place), value, __ATOMIC_RELEASE)
#define ADD(place, value) __atomic_add_fetch(&(place), value, __ATOMIC_ACQ_REL)
/* NEXT is the definition that this library stands in front of. */
#define NEXT(name) ({ static __typeof__(name) *next; next ? next : (next = real_dlsym()(RTLD_NEXT, #name)); })
#define DRIVER(name, ...) forward(ID_##name, (word[MAX_PARAMS]){__VA_ARGS__})
#define STATUS(name, ...) ((int32_t)DRIVER(name, __VA_ARGS__))
/* INFO is the answer to a query of at most a word, or 0. */
#define INFO(name, ...) ({ word answer_ = 0; DRIVER(name, __VA_ARGS__, sizeof answer_, (word)&answer_); answer_; })

static word dispatch(int id, word *args, word caller);
static word forward(int id, const word *args);
static __typeof__(dlsym) *real_dlsym(void);

#include "api.h"

#define UNLOCKED ((pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP)
static pthread_mutex_t mutex = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static void lock(void) { pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }

PER_THREAD int depth;      /* of OpenCL calls */
PER_THREAD bool is_client; /* the thread has called OpenCL */

static word least(word a, word b) { return a < b ? a : b; }
static word round_up(word n, word unit) { return (n + unit - 1) / unit * unit; }
static word scatter(word key) { return key * 0x9e3779b97f4a7c15 >> 32; }
static word mix(word hash, word more) { return hash = (hash ^ more) * 0x9e3779b97f4a7c15, hash ^ hash >> 29; }

static word mix_bytes(word hash, const void *data, word size) {
    for (word i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3 + 1;
    return hash;
}

/* A table is a tree of records that start with their keys. It is used with the lock held. */
static int by_key(const void *a, const void *b) { return (*(word *)a > *(word *)b) - (*(word *)a < *(word *)b); }

static void *lookup(void **table, word key) {
    void **found = tfind(&key, table, by_key);
    return found ? *found : NULL;
}

/* enter adds a record of zeroes for a key that the table lacks. */
static void *enter(void **table, word key, size_t size) {
    word *record = calloc(1, size);
    if (!record || (*record = key, !tsearch(record, table, by_key)))
        abort();
    return record;
}

static void erase(void **table, void *record) {
    tdelete(record, table, by_key);
    free(record);
}

#include "ring.c"
#include "peek.c"
#include "trace.c"
#include "stack.c"
#include "python.c"
#include "note.c"
#include "transfer.c"
#include "heap.c"
#include "shadow.c"
#include "lost.c"
#include "signal.c"
#include "watchpoint.c"
#include "snapshot.c"
#include "loader.c"
#include "perform.c"
#include "log.c"
#include "objects.c"
#include "twin.c"
#include "launch.c"
#include "process.c"
#include "call.c"

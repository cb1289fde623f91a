#include <threads.h>
#include "../host.h"

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem data;
};

#define RUN(job) SET(((struct job *)job)->kernel, 0, ((struct job *)job)->data), LAUNCH(((struct job *)job)->queue, ((struct job *)job)->kernel)

static mtx_t lock;

static int bare(void *job) { return RUN(job); } // want shared-kernel "warning: two threads"
static int alone(void *job) { return RUN(job); }
static int locked(void *job) {
    mtx_lock(&lock);
    RUN(job);
    return mtx_unlock(&lock);
}

static void together(struct job *job, thrd_start_t work) {
    thrd_t threads[2];
    for (int i = 0; i < 2; i++)
        if (thrd_create(&threads[i], work, job) != thrd_success) return;
    for (int i = 0; i < 2; i++) thrd_join(threads[i], NULL);
}
void without_lock(struct job *job) { together(job, bare); }
void with_lock(struct job *job) { together(job, locked); }

void in_turn(struct job *job) {
    for (int i = 0; i < 2; i++) {
        thrd_t thread;
        thrd_create(&thread, alone, job);
        thrd_join(thread, NULL);
    }
}

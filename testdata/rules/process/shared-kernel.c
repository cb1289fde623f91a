#include <pthread.h>
#include <semaphore.h>
#include "../host.h"

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem data;
    pthread_mutex_t own;
};
static pthread_mutex_t lock;
static sem_t turn;

#define RUN(job) SET((job)->kernel, 0, (job)->data), LAUNCH((job)->queue, (job)->kernel)
#define WORKER(name) static void *name(void *given)
#define JOB ((struct job *)given)
// Starts n threads, each with the kernel that the last argument gives, and joins them.
#define STARTER(name, worker, kernel_of_thread) \
    void name(cl_context context, cl_command_queue queue, int n) { \
        cl_kernel one = kernel_named(context, "fill"); \
        struct job jobs[16]; \
        pthread_t threads[16]; \
        for (int i = 0; i < n; i++) { \
            jobs[i] = (struct job){queue, kernel_of_thread, BUFFER(context)}; \
            pthread_create(&threads[i], NULL, worker, &jobs[i]); \
        } \
        for (int i = 0; i < n; i++) pthread_join(threads[i], NULL); \
    }

WORKER(unlocked) {
    for (;;) RUN(JOB); // want shared-kernel "warning: two threads can set arguments"
}
STARTER(one_kernel, unlocked, one)

WORKER(with_own_lock) {
    pthread_mutex_lock(&JOB->own);
    RUN(JOB); // want shared-kernel "each holds a different lock"
    pthread_mutex_unlock(&JOB->own);
    return NULL;
}
STARTER(own_locks, with_own_lock, one)

WORKER(unlocks_early) {
    pthread_mutex_lock(&lock);
    SET(JOB->kernel, 0, JOB->data);
    pthread_mutex_unlock(&lock);
    LAUNCH(JOB->queue, JOB->kernel); // want shared-kernel "between this thread's setting and this launch"
    return NULL;
}
STARTER(launch_outside, unlocks_early, one)

WORKER(locks_twice) {
    pthread_mutex_lock(&lock);
    SET(JOB->kernel, 0, JOB->data);
    pthread_mutex_unlock(&lock);
    pthread_mutex_lock(&lock);
    LAUNCH(JOB->queue, JOB->kernel); // want shared-kernel "between this thread's setting and this launch"
    pthread_mutex_unlock(&lock);
    return NULL;
}
STARTER(launch_apart, locks_twice, one)

WORKER(beside_starter) {
    RUN(JOB);
    return NULL;
}
void starter_works_too(struct job *job, cl_mem other) {
    pthread_t thread;
    pthread_create(&thread, NULL, beside_starter, job);
    SET(job->kernel, 0, other); // want shared-kernel
    LAUNCH(job->queue, job->kernel);
    pthread_join(thread, NULL);
}

WORKER(plain) {
    RUN(JOB);
    return NULL;
}
STARTER(kernel_each, plain, kernel_named(context, "fill"))
STARTER(clone_each, plain, clCloneKernel(one, NULL))

void one_after_another(struct job *job, int n) {
    for (int i = 0; i < n; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, plain, job);
        pthread_join(thread, NULL);
        RUN(job);
    }
}

static void take(void) { pthread_mutex_lock(&lock); }
WORKER(locked) {
    take();
    RUN(JOB);
    pthread_mutex_unlock(&lock);
    return NULL;
}
STARTER(one_lock, locked, one)

WORKER(takes_turns) {
    sem_wait(&turn);
    RUN(JOB);
    sem_post(&turn);
    return NULL;
}
STARTER(semaphore, takes_turns, one)

WORKER(with_unseen_lock) {
    engine_acquire();
    RUN(JOB);
    engine_release();
    return NULL;
}
STARTER(unseen_lock, with_unseen_lock, one)

WORKER(only_launches) {
    LAUNCH(JOB->queue, JOB->kernel);
    return NULL;
}
void set_before(struct job *job) {
    pthread_t a, b;
    SET(job->kernel, 0, job->data);
    pthread_create(&a, NULL, only_launches, job);
    pthread_create(&b, NULL, only_launches, job);
    pthread_join(a, NULL);
    pthread_join(b, NULL);
}

static cl_kernel table[2];
WORKER(looks_up) {
    cl_kernel kernel = table[slot_of_this_thread()];
    SET(kernel, 0, JOB->data);
    LAUNCH(JOB->queue, kernel);
    return NULL;
}
STARTER(unknown_index, looks_up, table[i % 2] = kernel_named(context, "fill"))

static pthread_barrier_t gate;
WORKER(starts_together) {
    pthread_barrier_wait(&gate);
    RUN(JOB); // want shared-kernel
    return NULL;
}
STARTER(common_start, starts_together, one)

WORKER(before_the_gate) {
    RUN(JOB);
    pthread_barrier_wait(&gate);
    return NULL;
}
void either_side(struct job *job) {
    pthread_t thread;
    pthread_create(&thread, NULL, before_the_gate, job);
    pthread_barrier_wait(&gate);
    RUN(job);
    pthread_join(thread, NULL);
}

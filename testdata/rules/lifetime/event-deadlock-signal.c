#include "../host.h"
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <unistd.h>

static volatile int arrived;
static void CL_CALLBACK set_global(cl_event e, cl_int status, void *unused) { arrived = 1; }

struct job { pthread_mutex_t lock; pthread_cond_t changed; sem_t over; volatile int done; atomic_int finished; int n; };
static void CL_CALLBACK tell(cl_event e, cl_int status, void *data) {
    struct job *job = data;
    job->done = 1;
    atomic_store(&job->finished, 1);
    pthread_cond_signal(&job->changed);
    sem_post(&job->over);
}

#define MARK(q, callback, data) do { cl_event e; clEnqueueMarkerWithWaitList(q, 0, NULL, &e); clSetEventCallback(e, CL_COMPLETE, callback, data); } while (0)

int main(void) {
    cl_device_id d;
    cl_platform_id platform;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &d, NULL);
    cl_command_queue q = QUEUE(clCreateContext(NULL, 1, &d, NULL, NULL, NULL), d, 0);
    MARK(q, set_global, NULL);
    while (!arrived) usleep(100); // want event-deadlock "error: the loop waits for a callback to change 'arrived', but nothing has flushed queue 'q'"
    clFinish(q);
}

void spins_under_a_lock(cl_command_queue q, struct job *job) {
    MARK(q, tell, job);
    for (;;) {
        pthread_mutex_lock(&job->lock);
        int done = job->done;
        pthread_mutex_unlock(&job->lock);
        if (done) break; // want event-deadlock "'job->done'"
    }
}

void spins_on_an_atomic(cl_context c, cl_device_id d, struct job *job) {
    cl_command_queue q = QUEUE(c, d, 0);
    MARK(q, tell, job);
    while (!atomic_load(&job->finished)) {} // want event-deadlock
}

void sleeps_on_a_condition(cl_command_queue q, struct job *job) {
    MARK(q, tell, job);
    pthread_mutex_lock(&job->lock);
    while (!job->done) pthread_cond_wait(&job->changed, &job->lock); // want event-deadlock "to signal 'job->changed'"
    pthread_mutex_unlock(&job->lock);
}

void sleeps_on_a_semaphore(cl_command_queue q, struct job *job) {
    MARK(q, tell, job);
    sem_wait(&job->over); // want event-deadlock "warning: "
}

void flushes_first(cl_command_queue q, struct job *job) {
    MARK(q, tell, job);
    clFlush(q);
    while (!job->done) {}
    sem_wait(&job->over);
}

void flushes_in_the_loop(cl_command_queue q, struct job *job) {
    MARK(q, tell, job);
    while (!job->done) clFlush(q);
}

void waits_for_something_else(cl_command_queue q, struct job *job, sem_t *input, volatile int *ready) {
    MARK(q, tell, job);
    if (job->n) puts("busy");
    while (!*ready) {}
    sem_wait(input);
    clFinish(q);
}

void does_not_wait(cl_command_queue q, struct job *job) {
    MARK(q, tell, job);
    for (int i = 0; i < job->n; i++) puts("counted");
    for (int i = 0; i < 1000 && !job->done; i++) puts("meanwhile");
    for (int i = 0; !job->done; i++)
        if (i > 500) job->done = 1;
    clFinish(q);
}

static void *flush_often(void *q) {
    for (;;) clFlush(q);
}

void another_thread_flushes(cl_context c, cl_device_id d, struct job *job) {
    cl_command_queue q = QUEUE(c, d, 0);
    pthread_t thread;
    pthread_create(&thread, NULL, flush_often, q);
    MARK(q, tell, job);
    sem_wait(&job->over);
}

void yields(cl_command_queue q) {
    MARK(q, set_global, NULL);
    do sched_yield(); while (!arrived); // want event-deadlock
}

static cl_event idle;
static void CL_CALLBACK set_idle(cl_event e, cl_int status, void *unused) { clSetUserEventStatus(idle, status); }

void waits_on_a_global_event(cl_context c, cl_command_queue q) {
    idle = clCreateUserEvent(c, NULL);
    MARK(q, set_idle, NULL);
    clWaitForEvents(1, &idle); // want event-deadlock "the user event 'idle'"
}

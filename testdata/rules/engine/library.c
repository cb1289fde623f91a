#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct job { cl_mem buffer; pthread_cond_t ready; pthread_mutex_t lock; };

static void *worker(void *data) {
    struct job *job = data;
    clRetainMemObject(job->buffer); // want use-after-release
    return NULL;
}

static void *patient_worker(void *data) {
    struct job *job = data;
    pthread_cond_wait(&job->ready, &job->lock);
    clReleaseMemObject(job->buffer);
    return NULL;
}

void threads(cl_context context) {
    pthread_t thread;
    struct job early = {clCreateBuffer(context, 0, 16, NULL, NULL)}, late = {NULL};
    clReleaseMemObject(early.buffer);
    pthread_create(&thread, NULL, worker, &early);
    pthread_create(&thread, NULL, patient_worker, &late);
    late.buffer = clCreateBuffer(context, 0, 16, NULL, NULL);
}

int compares_too_early(cl_command_queue queue, cl_mem buffer, const int *expected) {
    int got[4];
    clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, sizeof got, got, 0, NULL, NULL);
    int differs = memcmp(got, expected, sizeof got); // want pending-transfer
    clFinish(queue);
    return differs;
}

void one_argument_read_twice(cl_command_queue queue, cl_mem buffer, char **argv) {
    float *host = malloc(atoi(argv[1]));
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, atoi(argv[1]) + 4, host, 0, NULL, NULL); // want host-size
}

void an_option(cl_command_queue queue, cl_mem buffer, int argc, char **argv) {
    int n = 1000;
    for (int i = 1; i < argc; i++)
        if (!strcmp(argv[i], "-n")) n = atoi(argv[++i]);
    float *host = malloc(n);
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, n * sizeof(float), host, 0, NULL, NULL); // want host-size
}

void modes_exclude_each_other(cl_context context, const char *mode) {
    cl_mem a;
    if (!strcmp(mode, "plain")) puts("no buffer");
    else if (!strcmp(mode, "staged")) a = clCreateBuffer(context, 0, 16, NULL, NULL);
    if (!strcmp(mode, "staged")) clReleaseMemObject(a);
}

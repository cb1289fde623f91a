#include <pthread.h>
#include "../host.h"

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem data;
    int id, offload;
};
int is_gpu(int id), next_item(void), running(void), prepare(int id);

#define RUN(job) SET((job)->kernel, 0, (job)->data), LAUNCH((job)->queue, (job)->kernel)

static void in_threads(const struct job *common, void *(*work)(void *)) {
    pthread_t threads[2];
    struct job jobs[2] = {*common, *common};
    jobs[0].id = 0, jobs[1].id = 1;
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, work, &jobs[i]);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}

static void *if_chosen(void *data) {
    struct job *job = data;
    if (is_gpu(job->id)) RUN(job); // want shared-kernel "note: two threads"
    puts("done");
    return NULL;
}
void one_may_be_chosen(struct job *job) { in_threads(job, if_chosen); }

static void *if_set(void *data) {
    struct job *job = data;
    if (job->offload) RUN(job); // want shared-kernel "warning: two threads"
    puts("done");
    return NULL;
}
void one_answer_for_all(struct job *job) { in_threads(job, if_set); }

static void *each_round(void *data) {
    struct job *job = data;
    while (running()) {
        if (next_item()) RUN(job); // want shared-kernel "warning: two threads"
        puts("round");
    }
    return NULL;
}
void asked_in_each_round(struct job *job) { in_threads(job, each_round); }

static void *unless_failed(void *data) {
    struct job *job = data;
    if (!prepare(job->id)) return NULL;
    RUN(job); // want shared-kernel "assumes condition"
    return NULL;
}
void early_return(struct job *job) { in_threads(job, unless_failed); }

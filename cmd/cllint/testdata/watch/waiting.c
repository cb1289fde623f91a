/* Correct programs that wait for a signal or for the end of their input, so that the test decides how long. */
#include "watch.h"
#include <poll.h>
#include <stdatomic.h>

static void await_end_of_input(void) {
    char byte;
    while (read(STDIN_FILENO, &byte, 1) != 0) {}
}

static void *open_gate(void *gate) {
    await_end_of_input();
    need(clSetUserEventStatus(gate, CL_COMPLETE));
    return NULL;
}

static void long_wait(void) {
    start();
    cl_event gate = clCreateUserEvent(context, &status);
    need(status);
    pthread_t producer;
    pthread_create(&producer, NULL, open_gate, gate);
    need(clEnqueueMarkerWithWaitList(queue, 1, &gate, NULL));
    need(clFinish(queue)); // waits long_wait
    pthread_join(producer, NULL);
    need(clReleaseEvent(gate));
    say("done");
}

static void CL_CALLBACK hold_build(cl_program program, void *unused) { await_end_of_input(); }

/* PoCL calls back before clBuildProgram returns, which makes the build slow on any machine. */
static void slow_build(void) {
    const char *text = "kernel void nothing(void) {}";
    start();
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &status);
    need(status);
    need(clBuildProgram(program, 1, &device, NULL, hold_build, NULL));
    say("done");
}

static atomic_int signals;

static void count_signal(int number) { signals++; }

static void work_and_save(void) {
    say("ready");
    struct pollfd input = {STDIN_FILENO, POLLIN};
    while (!signals && poll(&input, 1, 20) <= 0) need(clFinish(queue));
    /* Saving takes a while, in which a signal that is sent twice would come again. */
    for (int i = 0; i < 25; i++) usleep(20000);
    need(clFinish(queue));
    printf("saved, signals: %d\n", signals);
}

static void handles_signals(void) {
    start();
    signal(SIGINT, count_signal);
    signal(SIGTERM, count_signal);
    work_and_save();
}

static void handles_nothing(void) {
    start();
    work_and_save();
}

int main(int argc, char **argv) {
    const struct test_case cases[] = {CASE(long_wait), CASE(slow_build), CASE(handles_signals), CASE(handles_nothing)};
    return run_case(argv, cases, COUNT(cases));
}

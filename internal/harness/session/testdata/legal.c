/* Correct uses that the watch must neither report nor disturb. Each prints what it computed. */
#include "session.h"
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { N = 1024, BYTES = N * sizeof(int) };

static const char *text = "__kernel void count(__global int *v) { v[get_global_id(0)] += get_global_id(0); }";
static int zeroes[N];

static void show(const char *what, const int *values) {
    long sum = 0;
    for (int i = 0; i < N; i++)
        sum += values[i];
    printf("%s %ld\n", what, sum);
}

static void launch(cl_command_queue on, cl_kernel kernel, cl_mem memory, cl_event *after, cl_event *done) {
    size_t items = N;
    need(clSetKernelArg(kernel, 0, sizeof memory, &memory));
    need(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &items, NULL, after != NULL, after, done));
}

static int *map(cl_mem memory, cl_bool blocking, cl_map_flags flags, cl_event *done) {
    int *view = clEnqueueMapBuffer(queue, memory, blocking, flags, 0, BYTES, 0, NULL, done, &status);
    need(status);
    return view;
}

static void unmap(cl_mem memory, int *view) { need(clEnqueueUnmapMemObject(queue, memory, view, 0, NULL, NULL)); }

/* The transfer into the mapping has not been waited for when the unmap is enqueued. */
static void staged(cl_mem memory) {
    cl_mem pinned = buffer(BYTES, NULL);
    int *view = map(pinned, CL_TRUE, CL_MAP_WRITE, NULL);
    need(clEnqueueReadBuffer(queue, memory, CL_FALSE, 0, BYTES, view, 0, NULL, NULL));
    unmap(pinned, view);
    view = map(pinned, CL_FALSE, CL_MAP_READ, NULL);
    need(clFinish(queue));
    int pipes[2];
    need(pipe(pipes) || syscall(SYS_write, pipes[1], view, 64) != 64);
    show("staged", view);
    unmap(pinned, view);
    need(clReleaseMemObject(pinned));
}

static void polled(cl_mem memory) {
    int values[N];
    cl_event done;
    need(clEnqueueReadBuffer(queue, memory, CL_FALSE, 0, BYTES, values, 0, NULL, &done));
    need(clFlush(queue));
    for (cl_int state = CL_QUEUED; state != CL_COMPLETE; usleep(1000))
        need(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    show("polled", values);
    need(clReleaseEvent(done));
}

static volatile int called;

static void CL_CALLBACK consume(cl_event done, cl_int state, void *values) {
    show("callback", values);
    free(values);
    need(clReleaseEvent(done));
    called = 1;
}

static void with_callback(cl_mem memory) {
    int *values = malloc(BYTES);
    cl_event done;
    need(clEnqueueReadBuffer(queue, memory, CL_FALSE, 0, BYTES, values, 0, NULL, &done));
    need(clSetEventCallback(done, CL_COMPLETE, consume, values));
    need(clFlush(queue));
    while (!called)
        usleep(1000);
}

/* One array is the source of a write and then the target of a read, behind a user event. */
static void round_trip(cl_kernel kernel) {
    int values[N] = {0};
    cl_mem memory = buffer(BYTES, NULL);
    cl_event go = clCreateUserEvent(context, NULL);
    need(clEnqueueWriteBuffer(queue, memory, CL_FALSE, 0, BYTES, values, 0, NULL, NULL));
    launch(queue, kernel, memory, &go, NULL);
    need(clEnqueueReadBuffer(queue, memory, CL_FALSE, 0, BYTES, values, 0, NULL, NULL));
    need(clSetUserEventStatus(go, CL_COMPLETE));
    need(clFinish(queue));
    show("round trip", values);
    need(clReleaseEvent(go));
    need(clReleaseMemObject(memory));
}

static void out_of_order(cl_kernel kernel) {
    cl_command_queue loose = clCreateCommandQueue(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, &status);
    need(status);
    int *values = calloc(1, BYTES);
    cl_mem memory = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, BYTES, values, NULL);
    cl_event first, second;
    launch(loose, kernel, memory, NULL, &first);
    launch(loose, kernel, memory, &first, &second);
    need(clWaitForEvents(1, &second));
    int *view = map(memory, CL_TRUE, CL_MAP_READ, NULL);
    show(view == values ? "in place" : "moved", values);
    unmap(memory, view);
    need(clFinish(queue) | clReleaseEvent(first) | clReleaseEvent(second) | clReleaseMemObject(memory) | clReleaseCommandQueue(loose));
    free(values);
}

static void *work(void *sum) {
    cl_command_queue own = clCreateCommandQueue(context, device, 0, NULL);
    for (int round = 0; round < 300; round++) {
        cl_mem memory = clCreateBuffer(context, 0, BYTES, NULL, NULL);
        int *view = clEnqueueMapBuffer(own, memory, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, NULL), back;
        view[0] = round;
        cl_event done;
        need(clEnqueueUnmapMemObject(own, memory, view, 0, NULL, NULL));
        need(clEnqueueReadBuffer(own, memory, CL_FALSE, 0, sizeof back, &back, 0, NULL, &done));
        need(clWaitForEvents(1, &done) | clReleaseEvent(done) | clReleaseMemObject(memory));
        *(long *)sum += back;
    }
    need(clReleaseCommandQueue(own));
    return NULL;
}

static void threads(void) {
    pthread_t ids[4];
    long sums[4] = {0};
    for (int i = 0; i < 4; i++)
        pthread_create(&ids[i], NULL, work, &sums[i]);
    for (int i = 0; i < 4; i++)
        pthread_join(ids[i], NULL), printf("thread %ld\n", sums[i]);
}

static sigjmp_buf recovery;
static void recover(int signal) { siglongjmp(recovery, 1); }

static void own_handler(cl_mem memory) {
    signal(SIGSEGV, recover);
    int *view = map(memory, CL_TRUE, CL_MAP_READ, NULL);
    if (!sigsetjmp(recovery, 1))
        *(volatile int *)NULL = 1;
    show("recovered", view);
    unmap(memory, view);
}

int main(void) {
    start();
    cl_device_id absent;
    printf("%d\n", clGetDeviceIDs(platform, CL_DEVICE_TYPE_CUSTOM, 1, &absent, NULL) != CL_SUCCESS);
    cl_kernel kernel = build(text, "count");
    cl_mem memory = buffer(BYTES, zeroes);
    launch(queue, kernel, memory, NULL, NULL);
    staged(memory);
    polled(memory);
    round_trip(kernel);
    out_of_order(kernel);
    threads();
    own_handler(memory);
    with_callback(memory);
    return clFinish(queue) | clReleaseMemObject(memory) | clReleaseKernel(kernel) | clReleaseCommandQueue(queue) | clReleaseContext(context);
}

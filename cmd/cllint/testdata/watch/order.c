/* Correct programs in which things happen late, early or on other threads. */
#include "watch.h"
#include <semaphore.h>

static const char *const store = "kernel void store(global int *out) { out[get_global_id(0)] = VALUE; }";
static cl_int sevens[4] = {7, 7, 7, 7}, zeroes[4];
static cl_mem out;
static cl_kernel kernel;
static sem_t signalled;

static cl_event user_event(void) {
    cl_event event = clCreateUserEvent(context, &status);
    need(status);
    return event;
}

static void prepare(void) {
    start();
    sem_init(&signalled, 0, 0);
    out = buffer(sizeof zeroes, zeroes);
}

static void use(cl_program program) {
    kernel = kernel_of(program, "store");
    set(kernel, 0, out);
}

static void CL_CALLBACK launch_when_built(cl_program program, void *unused) {
    use(program);
    launch(kernel, 4, 4);
    print_ints(out, 4);
    need(clReleaseKernel(kernel));
}

static void launch_in_build_callback(void) {
    prepare();
    cl_program program = clCreateProgramWithSource(context, 1, (const char **)&store, NULL, &status);
    need(status);
    need(clBuildProgram(program, 1, &device, "-DVALUE=1", launch_when_built, NULL));
    need(clBuildProgram(program, 1, &device, "-DVALUE=2", launch_when_built, NULL));
}

static void CL_CALLBACK launch_when_complete(cl_event event, cl_int state, void *unused) {
    launch(kernel, 4, 4);
    sem_post(&signalled);
}

static void launch_in_event_callback(void) {
    char text[200];
    prepare();
    snprintf(text, sizeof text, "#ifdef cl_khr_fp64\n#define VALUE 1\n#else\n#define VALUE 2\n#endif\n%s", store);
    use(build_program(text, NULL));
    cl_event event = user_event();
    need(clSetEventCallback(event, CL_COMPLETE, launch_when_complete, NULL));
    need(clSetUserEventStatus(event, CL_COMPLETE));
    sem_wait(&signalled);
    launch(kernel, 4, 4);
    print_ints(out, 4);
}

static void read_into_mapping_before_unmap(void) {
    prepare();
    cl_event gate = user_event();
    void *view = map(out, CL_MAP_WRITE, sizeof zeroes);
    need(clEnqueueReadBuffer(queue, buffer(sizeof sevens, sevens), CL_FALSE, 0, sizeof sevens, view, 1, &gate, NULL));
    need(clEnqueueUnmapMemObject(queue, out, view, 0, NULL, NULL));
    need(clSetUserEventStatus(gate, CL_COMPLETE));
    print_ints(out, 4);
}

static void read_into_mapping_before_map(void) {
    prepare();
    cl_event mapped, gate = user_event();
    cl_int *view = clEnqueueMapBuffer(queue, out, CL_FALSE, CL_MAP_READ | CL_MAP_WRITE, 0, sizeof zeroes, 0, NULL, &mapped, &status);
    need(status);
    need(clEnqueueReadBuffer(queue, buffer(sizeof sevens, sevens), CL_FALSE, 0, sizeof sevens, view, 1, &gate, NULL));
    need(clWaitForEvents(1, &mapped));
    need(clSetUserEventStatus(gate, CL_COMPLETE));
    need(clFinish(queue));
    printf("%d\n", view[0]);
    unmap(out, view);
}

static void CL_CALLBACK wait_for_host(void *unused) { sem_wait(&signalled); }

static void wait_for_launch_alone(void) {
    cl_event launched;
    prepare();
    use(build_program(store, "-DVALUE=3"));
    need(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){4}, NULL, 0, NULL, &launched));
    need(clEnqueueNativeKernel(queue, wait_for_host, &(int){0}, sizeof(int), 0, NULL, NULL, 0, NULL, NULL));
    need(clWaitForEvents(1, &launched));
    sem_post(&signalled);
    print_ints(out, 4);
}

static void *launch_and_finish(void *unused) {
    launch(kernel, 4, 4);
    need(clFinish(queue));
    return NULL;
}

static void small_stack(void) {
    pthread_attr_t attributes;
    pthread_t thread;
    prepare();
    use(build_program(store, "-DVALUE=4"));
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 64 << 10);
    pthread_create(&thread, &attributes, launch_and_finish, NULL);
    pthread_join(thread, NULL);
    print_ints(out, 4);
}

static void written_behind_a_gate(void) {
    start();
    cl_command_queue other = clCreateCommandQueue(context, device, 0, &status);
    need(status);
    cl_event gate = user_event();
    out = buffer(sizeof sevens, NULL);
    use(build_program(store, "-DVALUE=out[get_global_id(0)]+1"));
    need(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){4}, NULL, 1, &gate, NULL));
    need(clEnqueueWriteBuffer(other, out, CL_TRUE, 0, sizeof sevens, sevens, 0, NULL, NULL));
    need(clSetUserEventStatus(gate, CL_COMPLETE));
    print_ints(out, 4);
}

int main(int argc, char **argv) {
    const struct test_case cases[] = {
        CASE(launch_in_build_callback), CASE(launch_in_event_callback), CASE(read_into_mapping_before_unmap),
        CASE(read_into_mapping_before_map), CASE(wait_for_launch_alone), CASE(small_stack), CASE(written_behind_a_gate),
    };
    return run_case(argv, cases, COUNT(cases));
}

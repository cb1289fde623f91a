/* Correct programs that print what a watch could disturb in their process. */
#include "watch.h"
#include <dirent.h>
#include <semaphore.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/uio.h>

#define need_system(holds) ((holds) ? (void)0 : (perror(#holds), exit(3)))

/* Makes the watch do all that it does: a build, a launch and a mapping. */
static void use_device(void) {
    cl_kernel kernel = build("kernel void seven(global int *out) { out[get_global_id(0)] = 7; }", "seven");
    cl_mem out = buffer(8 * sizeof(cl_int), NULL);
    set(kernel, 0, out);
    launch(kernel, 8, 8);
    cl_int *view = map(out, CL_MAP_READ, 8 * sizeof(cl_int));
    printf("%d\n", view[7]);
    unmap(out, view);
    need(clReleaseMemObject(out));
    need(clReleaseKernel(kernel));
}

static void print_descriptors(void) {
    DIR *folder = opendir("/proc/self/fd");
    for (struct dirent *entry; (entry = readdir(folder));) printf("%s ", entry->d_name);
    closedir(folder);
    puts("are open");
}

static void descriptors(void) {
    print_descriptors();
    start();
    use_device();
    print_descriptors();
}

/* As servers do before they open their own files. */
static void closes_descriptors(void) {
    start();
    closefrom(3);
    FILE *log = fopen("log.txt", "w"), *result = fopen("result.txt", "w");
    fputs("log\n", log);
    fputs("result 42\n", result);
    fflush(NULL);
    use_device();
}

static void *map_with_signals_blocked(void *total) {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    cl_command_queue own = clCreateCommandQueue(context, device, 0, &status);
    need(status);
    for (int round = 0; round < 400; round++) {
        cl_int values[1000];
        cl_mem memory = buffer(sizeof values, NULL);
        cl_int *view = clEnqueueMapBuffer(own, memory, round % 2, CL_MAP_WRITE, 0, sizeof values, 0, NULL, NULL, &status);
        need(status);
        need(clFinish(own));
        for (size_t i = 0; i < COUNT(values); i++) view[i] = i + round;
        need(clEnqueueUnmapMemObject(own, memory, view, 0, NULL, NULL));
        need(clEnqueueReadBuffer(own, memory, CL_FALSE, 0, sizeof values, values, 0, NULL, NULL));
        need(clFinish(own));
        for (size_t i = 0; i < COUNT(values); i++) *(long *)total += values[i];
        need(clReleaseMemObject(memory));
    }
    need(clReleaseCommandQueue(own));
    return NULL;
}

static void threads(void) {
    pthread_t workers[8];
    long totals[COUNT(workers)] = {0}, sum = 0;
    start();
    for (size_t i = 0; i < COUNT(workers); i++) pthread_create(&workers[i], NULL, map_with_signals_blocked, &totals[i]);
    for (size_t i = 0; i < COUNT(workers); i++) {
        pthread_join(workers[i], NULL);
        sum += totals[i];
    }
    printf("%ld\n", sum);
}

static void CL_CALLBACK post(cl_event event, cl_int state, void *semaphore) { sem_post(semaphore); }

/* Only a callback says that the map is complete, and a system call is the first to touch it. */
static void callback_map(void) {
    static sem_t mapped;
    char text[] = "hello from the device\n";
    sem_init(&mapped, 0, 0);
    start();
    cl_mem memory = buffer(sizeof text, text);
    cl_event gate = clCreateUserEvent(context, &status), done;
    need(status);
    char *view = clEnqueueMapBuffer(queue, memory, CL_FALSE, CL_MAP_READ, 0, sizeof text, 1, &gate, &done, &status);
    need(status);
    need(clSetEventCallback(done, CL_COMPLETE, post, &mapped));
    need(clSetUserEventStatus(gate, CL_COMPLETE));
    need(clFlush(queue));
    sem_wait(&mapped);
    need_system(pwrite(creat("saved.txt", 0644), view, strlen(text), 0) > 0);
    puts("saved");
    unmap(memory, view);
}

static void system_calls(void) {
    enum { PAGE = 4096 };
    int ends[2];
    need_system(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    need_system(write(ends[0], "onetwo", 6) == 6);
    start();
    cl_mem memory = buffer(2 * PAGE, NULL);

    char *view = clEnqueueMapBuffer(queue, memory, CL_FALSE, CL_MAP_WRITE, 0, 2 * PAGE, 0, NULL, NULL, &status);
    need(status);
    need(clFinish(queue));
    struct iovec parts[] = {{view, 3}, {view + PAGE, 3}};
    need_system(readv(ends[1], parts, 2) == 6);
    unmap(memory, view);

    view = map(memory, CL_MAP_READ, 2 * PAGE);
    need_system(pwrite(creat("saved.txt", 0644), view, 3, 0) == 3);
    need_system(send(ends[0], view + PAGE, 3, 0) == 3);
    unmap(memory, view);

    char received[4] = "";
    need_system(read(ends[1], received, 3) == 3);
    puts(received);
}

static sigjmp_buf recovery;
static struct sigaction earlier;
static volatile sig_atomic_t passed_on;

static void recover(int number, siginfo_t *info, void *state) { siglongjmp(recovery, 1); }

static void pass_on(int number, siginfo_t *info, void *state) {
    passed_on++;
    earlier.sa_sigaction(number, info, state);
}

static void handle_faults(void (*handler)(int, siginfo_t *, void *), struct sigaction *old) {
    struct sigaction action = {.sa_sigaction = handler, .sa_flags = SA_SIGINFO};
    need_system(sigaction(SIGSEGV, &action, old) == 0);
}

static void fault_and_recover(void) {
    volatile char *guard = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (sigsetjmp(recovery, 1) == 0) *guard = 1;
    printf("recovered, passed on: %d\n", passed_on);
}

static void own_handler(void) {
    struct sigaction now;
    sigaction(SIGSEGV, NULL, &now);
    printf("default at first: %d\n", now.sa_handler == SIG_DFL);
    start();
    handle_faults(recover, NULL);
    use_device();
    sigaction(SIGSEGV, NULL, &now);
    printf("mine: %d, flags: %x\n", now.sa_sigaction == recover, now.sa_flags);
    fault_and_recover();
}

static void chained_handler(void) {
    start();
    handle_faults(recover, NULL);
    use_device();
    handle_faults(pass_on, &earlier);
    use_device();
    fault_and_recover();
}

int main(int argc, char **argv) {
    const struct test_case cases[] = {
        CASE(descriptors), CASE(closes_descriptors), CASE(threads), CASE(callback_map), CASE(system_calls),
        CASE(own_handler), CASE(chained_handler),
    };
    return run_case(argv, cases, COUNT(cases));
}

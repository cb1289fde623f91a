#include <CL/cl.h>
#include <stdlib.h>

static float *map(cl_command_queue queue, cl_mem buffer, size_t bytes) {
    return clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, NULL);
}

void last_round_overruns(cl_command_queue queue, cl_mem buffer) {
    float *p = map(queue, buffer, 1000 * sizeof(float));
    for (int i = 0; i <= 1000; i++) p[i] = 0; // want host-size
    clEnqueueUnmapMemObject(queue, buffer, p, 0, NULL, NULL);
}

void last_round_fits(cl_command_queue queue, cl_mem buffer, int n) {
    float *p = map(queue, buffer, n * sizeof(float));
    for (int i = 0; i < n; i++) p[i] = 0;
    for (int i = 0; i <= n; i++)
        if (i < n) p[i] = 1;
    for (int i = n - 1; i >= 0; i--) p[i] = 2;
    for (float *q = p; q != p + n; q++) *q = 3;
    clEnqueueUnmapMemObject(queue, buffer, p, 0, NULL, NULL);
}

void stops_early(cl_command_queue queue, cl_mem buffer) {
    float *p = map(queue, buffer, 100 * sizeof(float));
    for (int i = 0; i < 1000; i++) {
        if (p[i] < 0) break;
    }
    clEnqueueUnmapMemObject(queue, buffer, p, 0, NULL, NULL);
}

void counter_after_the_loop(cl_command_queue queue, cl_mem buffer) {
    char data[3000];
    size_t bytes = 0;
    for (int i = 0; i < 1000; i++) bytes += 4;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL); // want host-size "4000"
}

void doubling(cl_command_queue queue, cl_mem buffer) {
    char data[1000];
    size_t bytes = 1;
    while (bytes < 1000) bytes *= 2;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes, data, 0, NULL, NULL); // want host-size "1024"
}

void second_round(cl_context context, int rounds) {
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    for (int i = 0; i < rounds; i++) clReleaseMemObject(a); // want use-after-release
}

void a_count_of_zero_is_no_finding(cl_context context, int rounds) {
    cl_mem a;
    for (int i = 0; i < rounds; i++) a = clCreateBuffer(context, 0, 16, NULL, NULL); // want lost-handle
    clReleaseMemObject(a);
}

void pipelined(cl_command_queue queue, cl_mem buffer) {
    static int host[2][16];
    cl_event done[2] = {0, 0};
    for (int i = 0; i <= 300; i++) {
        if (i < 300) clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 64, host[i % 2], 0, NULL, &done[i % 2]);
        if (i > 0) {
            clWaitForEvents(1, &done[(i - 1) % 2]);
            clReleaseEvent(done[(i - 1) % 2]);
        }
    }
}

void alternating(cl_context context) {
    cl_mem a = NULL;
    for (int i = 0; i < 1000; i++) {
        if (i % 2 == 0) a = clCreateBuffer(context, 0, 16, NULL, NULL);
        else clReleaseMemObject(a);
    }
}

void released_in_the_last_round(cl_context context, cl_command_queue queue, int n, const float *data) {
    cl_mem a = clCreateBuffer(context, 0, 64, NULL, NULL);
    for (int i = 0; i < n; i++) {
        clEnqueueWriteBuffer(queue, a, CL_TRUE, 0, 64, data, 0, NULL, NULL);
        if (i == n - 1) clReleaseMemObject(a);
    }
}

void released_half_way(cl_context context, cl_command_queue queue, const float *data) {
    cl_mem a = clCreateBuffer(context, 0, 64, NULL, NULL);
    for (int i = 0; i < 100; i++) {
        clEnqueueWriteBuffer(queue, a, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want use-after-release
        if (i == 50) clReleaseMemObject(a);
    }
}

void made_in_the_last_round(cl_command_queue queue) {
    cl_event done;
    for (int i = 0; i < 100; i++)
        if (i == 99) clEnqueueMarkerWithWaitList(queue, 0, NULL, &done);
        else clFlush(queue);
    clReleaseEvent(done);
}

float finished_every_tenth_round(cl_command_queue queue, cl_mem buffer) {
    static float host[100][16];
    for (int i = 0; i < 100; i++) {
        clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, 64, host[i], 0, NULL, NULL);
        if (i % 10 == 9) clFinish(queue);
    }
    return host[0][0];
}

int next_command(void);

void a_flag_tells_the_state(cl_command_queue queue, cl_mem buffer) {
    float *p = NULL;
    int mapped = 0, command;
    while ((command = next_command()) != 0) {
        if (command == 1 && !mapped) {
            p = map(queue, buffer, 64);
            mapped = 1;
        } else if (command == 2) {
            if (mapped) clEnqueueUnmapMemObject(queue, buffer, p, 0, NULL, NULL);
            mapped = 0;
        } else if (mapped) {
            p[0] = 1;
        }
    }
    if (mapped) clEnqueueUnmapMemObject(queue, buffer, p, 0, NULL, NULL);
}

void released_every_hundredth_round(cl_context context, cl_command_queue queue, const float *data) {
    cl_mem a = clCreateBuffer(context, 0, 64, NULL, NULL);
    for (int i = 1; i <= 500; i++) {
        clEnqueueWriteBuffer(queue, a, CL_TRUE, 0, 64, data, 0, NULL, NULL); // want use-after-release
        if (i % 100 == 0) clReleaseMemObject(a);
    }
}

static int search(const int *table) {
    int streak = 0, seen = 0;
    for (int i = 0; i < 1000; i++) {
        if (seen) return 1;
        if (streak > 40) seen = 1;
        streak = table[i] ? streak + 1 : 0;
    }
    return 0;
}

void behind_a_search(cl_context context, const int *table) {
    cl_mem a = clCreateBuffer(context, 0, 16, NULL, NULL);
    clReleaseMemObject(a);
    if (search(table)) clRetainMemObject(a); // want use-after-release
}

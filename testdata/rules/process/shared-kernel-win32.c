#include <windows.h>
#include <process.h>
#include "../host.h"

struct job {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_mem data;
};

#define RUN(job) SET(((struct job *)job)->kernel, 0, ((struct job *)job)->data), LAUNCH(((struct job *)job)->queue, ((struct job *)job)->kernel)

static CRITICAL_SECTION section;
static HANDLE mutex;

static DWORD WINAPI bare(LPVOID job) { return RUN(job); }             // want shared-kernel "warning: two threads"
static unsigned __stdcall of_runtime(void *job) { return RUN(job); } // want shared-kernel "warning: two threads"
static DWORD WINAPI alone(LPVOID job) { return RUN(job); }
static DWORD WINAPI in_section(LPVOID job) {
    EnterCriticalSection(&section);
    RUN(job);
    LeaveCriticalSection(&section);
    return 0;
}
static DWORD WINAPI with_mutex(LPVOID job) {
    WaitForSingleObject(mutex, INFINITE);
    RUN(job);
    return ReleaseMutex(mutex);
}

#define TOGETHER(work)                                                                    \
    HANDLE threads[2];                                                                    \
    for (int i = 0; i < 2; i++) threads[i] = CreateThread(NULL, 0, work, job, 0, NULL); \
    WaitForMultipleObjects(2, threads, TRUE, INFINITE)

void without_lock(struct job *job) { TOGETHER(bare); }
void critical_section(struct job *job) { TOGETHER(in_section); }
void kernel_mutex(struct job *job) { TOGETHER(with_mutex); }

void through_runtime(struct job *job) {
    for (int i = 0; i < 2; i++) _beginthreadex(NULL, 0, of_runtime, job, 0, NULL);
}

void in_turn(struct job *job) {
    for (int i = 0; i < 2; i++) WaitForSingleObject(CreateThread(NULL, 0, alone, job, 0, NULL), INFINITE);
}

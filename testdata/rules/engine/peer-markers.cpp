// Correct: a marker is put on every other queue of a list that holds at least two distinct queues, so the wait list is
// never empty.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <vector>

#define OK(call) do { cl_int rc_ = (call); if (rc_ != CL_SUCCESS) { \
    fprintf(stderr, "line %d: status %d\n", __LINE__, rc_); exit(2); } } while (0)

struct Lane { cl_command_queue queue; };
static std::vector<Lane *> lanes;

void join_peers(Lane *mine)
{
    if (lanes.size() < 2)
        return;
    std::vector<cl_event> marks;
    marks.reserve(lanes.size());
    for (Lane *lane : lanes)
        if (lane != mine) {
            cl_event mark;
            OK(clEnqueueMarkerWithWaitList(lane->queue, 0, nullptr, &mark));
            OK(clFlush(lane->queue));
            marks.push_back(mark);
        }
    OK(clEnqueueBarrierWithWaitList(mine->queue, marks.size(), marks.data(), nullptr));
    for (cl_event mark : marks)
        OK(clReleaseEvent(mark));
}

// Each lane is made once, so the list never holds one twice.
Lane *add_lane(cl_context ctx, cl_device_id dev)
{
    cl_int err;
    lanes.push_back(new Lane{clCreateCommandQueue(ctx, dev, 0, &err)});
    OK(err);
    return lanes.back();
}

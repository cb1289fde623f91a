#include <deque>
#include <list>
#include "../host.h"

struct Reading {
    cl_event done;
    int data[N];
};

int reads_in_flight(cl_command_queue queue, cl_mem buffer) {
    std::deque<Reading> readings;
    int sum = 0;
    for (int i = 0; i < 4; i++) {
        readings.emplace_back();
        clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, BYTES, readings.back().data, 0, NULL, &readings.back().done);
        if (readings.size() < 2) continue;
        clWaitForEvents(1, &readings.front().done);
        sum += readings.front().data[0];
        readings.pop_front();
    }
    return sum + readings.front().data[0]; // want pending-transfer
}

void added_in_front(cl_command_queue queue, cl_mem buffer) {
    std::list<int> values{1};
    clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof(int), &values.front(), NO_EVENTS);
    values.push_front(2);
    clFinish(queue);
}

#include <CL/cl.h>
#include <map>

// With no main, nothing is known of what the map holds at first.
static std::map<void *, cl_mem> owners;

static void *pin(cl_context context, cl_command_queue queue) {
    cl_mem mem = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, 64, nullptr, nullptr);
    void *view = clEnqueueMapBuffer(queue, mem, CL_TRUE, CL_MAP_WRITE, 0, 64, 0, nullptr, nullptr, nullptr);
    owners[view] = mem;
    return view;
}

static void unpin(cl_command_queue queue, void *view) {
    auto entry = owners.find(view);
    if (entry == owners.end()) return;
    clEnqueueUnmapMemObject(queue, entry->second, view, 0, nullptr, nullptr);
    clReleaseMemObject(entry->second);
    owners.erase(entry);
}

void still_mapped(cl_context context, cl_command_queue queue) {
    void *a = pin(context, queue), *b = pin(context, queue);
    clReleaseMemObject(owners[a]); // want missing-unmap "released while it is still mapped"
    unpin(queue, b);
}

void one_by_one(cl_context context, cl_command_queue queue) {
    void *a = pin(context, queue), *b = pin(context, queue);
    unpin(queue, a);
    unpin(queue, b);
    unpin(queue, a);
}

void all_at_once(cl_context context, cl_command_queue queue, int n) {
    for (int i = 0; i < n; i++) pin(context, queue);
    for (auto &entry : owners) {
        clEnqueueUnmapMemObject(queue, entry.second, entry.first, 0, nullptr, nullptr);
        clReleaseMemObject(entry.second);
    }
    owners.clear();
}

// The other key may be the same one.
void by_another_name(cl_context context, cl_command_queue queue, void *(*same)(void *)) {
    void *a = pin(context, queue), *alias = same(a);
    clEnqueueUnmapMemObject(queue, owners[alias], alias, 0, nullptr, nullptr);
    clReleaseMemObject(owners[a]);
}

// Whatever the other key is, what was erased does not come back.
void after_more(cl_context context, cl_command_queue queue, void *other) {
    void *a = pin(context, queue);
    unpin(queue, a);
    unpin(queue, other);
    unpin(queue, a);
}

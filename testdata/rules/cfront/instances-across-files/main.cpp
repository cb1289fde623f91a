// A call is followed into the explicit instantiation of another file.
#include "store.h"

int main() {
    Store<float> store;
    store.make(makeContext());
    drop(store.buffer, 1);
    clReleaseMemObject(store.buffer); // want use-after-release "error: "
}

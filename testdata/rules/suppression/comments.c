// cllint:ignore-file mem-flags nothing here sets any // want unused-suppression "no 'mem-flags' finding"

void release_twice(cl_context context) {
    cl_mem buffer = clCreateBuffer(context, 0, 64, NULL, NULL);
    clReleaseMemObject(buffer);
    clReleaseMemObject(buffer); // cllint:ignore use-after-release on the same line
}

void release_twice_again(cl_context context) {
    cl_mem buffer = clCreateBuffer(context, 0, 64, NULL, NULL);
    clReleaseMemObject(buffer);
    /* cllint:ignore use-after-release above the line */
    // A further comment may stand between.
    clReleaseMemObject(buffer);
}

void wrong_rule(cl_context context) {
    cl_mem buffer = clCreateBuffer(context, 0, 64, NULL, NULL);
    clReleaseMemObject(buffer);
    // cllint:ignore use-after-relase // want unused-suppression "did you mean \"use-after-release\""
    clReleaseMemObject(buffer); // want use-after-release
}

#include <CL/cl.h>
#include <stdlib.h>
#include <string.h>

static cl_program load(cl_context context, const char *text) {
    return clCreateProgramWithSource(context, 1, &text, NULL, NULL);
}

cl_program glued(cl_context context) {
    return load(context, "__kernel void" // want kernel-source "'void' and 'clear' join into the one word 'voidclear'"
                         "clear(__global int *out) {"
                         "    // one each" // want kernel-source "swallows the code"
                         "    out[get_global_id(0)] = 0;"
                         "}");
}

cl_program directive(cl_context context) {
    const char *lines[] = {
        "#define START 1", // want kernel-source "'#define START 1' has no newline"
        "__kernel void set(__global int *out) { out[get_global_id(0)] = START; }",
    };
    return clCreateProgramWithSource(context, 2, lines, NULL, NULL);
}

cl_program split_on_purpose(cl_context context) {
    return load(context, "// a remark that goes on "
                         "in the next string\n"
                         "__kernel void clear(__global float"
                         "4 *out) { out[get_global_id(0)] = 0; }");
}

static const char empty[] = "__kernel void nothing() {}";

cl_program unset_length(cl_context context) {
    const char *text = empty;
    size_t length;
    return clCreateProgramWithSource(context, 1, &text, &length, NULL); // want kernel-source "the length 'length' of the source text was never set"
}

cl_program pointer_length(cl_context context) {
    const char *text = empty;
    size_t length = sizeof text;
    return clCreateProgramWithSource(context, 1, &text, &length, NULL); // want kernel-source "not that of the text"
}

cl_program array_length(cl_context context) {
    const char *text = empty;
    size_t length = sizeof empty;
    return clCreateProgramWithSource(context, 1, &text, &length, NULL);
}

cl_program unterminated(cl_context context) {
    size_t length = strlen(empty);
    char *text = malloc(length + 1);
    memcpy(text, empty, length);
    clCreateProgramWithSource(context, 1, (const char **)&text, &length, NULL);
    return clCreateProgramWithSource(context, 1, (const char **)&text, NULL, NULL); // want kernel-source "no terminating zero"
}

cl_program freed(cl_context context) {
    char *text = strdup(empty);
    free(text);
    return clCreateProgramWithSource(context, 1, (const char **)&text, NULL, NULL); // want kernel-source "is gone"
}

cl_program never_filled(cl_context context, size_t length) {
    char *text = malloc(length + 1);
    return clCreateProgramWithSource(context, 1, (const char **)&text, &length, NULL); // want kernel-source "nothing has filled"
}

cl_program nothing_read(cl_context context, size_t length) {
    char *text = calloc(length + 1, 1);
    return clCreateProgramWithSource(context, 1, (const char **)&text, NULL, NULL); // want kernel-source "warning: the source text is empty"
}

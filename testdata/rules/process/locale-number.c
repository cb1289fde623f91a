#include <locale.h>
#include <stdarg.h>
#include "../host.h"

#define BUILD(program, options) clBuildProgram(program, 0, NULL, options, NULL, NULL)

void all_categories(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "");
    sprintf(options, "-DGAIN=%f", gain); // want locale-number "the build options"
    BUILD(program, options);
}

void named_locale_and_known_number(cl_program program) {
    char options[64] = "-cl-mad-enable ", number[32];
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8")) setlocale(LC_NUMERIC, "C");
    snprintf(number, sizeof number, "-DGAIN=%.2ff", 1.5); // want locale-number "1.50 is written into the build options in the program's locale, which may make it 1,50"
    strcat(options, number);
    BUILD(program, options);
}

cl_program table_in_text(cl_context context, const double *weights, int n) {
    static char text[4096];
    const char *start = text;
    setlocale(LC_ALL, "");
    int used = sprintf(text, "constant float w[] = {");
    for (int i = 0; i < n; i++) used += sprintf(text + used, "%e,", weights[i]); // want locale-number "the kernel's text"
    sprintf(text + used, "}; kernel void k(global float *v) { v[0] = w[0]; }");
    cl_program program = clCreateProgramWithSource(context, 1, &start, NULL, NULL);
    BUILD(program, NULL);
    return program;
}

static void add_option(char *options, const char *format, ...) {
    va_list list;
    va_start(list, format);
    vsprintf(options + strlen(options), format, list); // want locale-number "'add_option' is called here"
    va_end(list);
}

void through_a_helper(cl_program program, double gain, int argc, char **argv) {
    char options[64] = "";
    gtk_init(&argc, &argv);
    add_option(options, "-DGAIN=%g", gain);
    BUILD(program, options);
}

void restored_too_early(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "");
    char *saved = strdup(setlocale(LC_NUMERIC, NULL));
    setlocale(LC_NUMERIC, "C");
    setlocale(LC_NUMERIC, saved);
    sprintf(options, "-DGAIN=%f", gain); // want locale-number
    BUILD(program, options);
    free(saved);
}

void no_locale(cl_program program, float gain) {
    char options[64];
    sprintf(options, "-DGAIN=%f", gain);
    BUILD(program, options);
}

void c_for_a_while(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "");
    char *saved = strdup(setlocale(LC_NUMERIC, NULL));
    if (strcmp(saved, "C") != 0) setlocale(LC_NUMERIC, "C");
    sprintf(options, "-DGAIN=%f", gain);
    setlocale(LC_NUMERIC, saved);
    BUILD(program, options);
    free(saved);
}

void other_categories(cl_program program, float gain) {
    char options[64];
    setlocale(LC_CTYPE, "");
    setlocale(LC_ALL, NULL);
    sprintf(options, "-DGAIN=%f", gain);
    BUILD(program, options);
}

void no_fraction(cl_program program, float gain, int n) {
    char options[64];
    setlocale(LC_ALL, "");
    sprintf(options, "-DN=%d -DA=%.0f -DB=%g -DC=%.*f", n, gain, 2.0, 0, gain);
    BUILD(program, options);
}

void only_shown(cl_program program, float gain) {
    char text[64];
    setlocale(LC_ALL, "");
    sprintf(text, "the gain is %f", gain);
    puts(text);
    sprintf(text, "-DN=4");
    BUILD(program, text);
}

void comma_replaced(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "");
    sprintf(options, "-DGAIN=%f", 1.5);
    for (char *at = options; *at; at++)
        if (*at == ',') *at = '.';
    BUILD(program, options);
}

void own_locale_for_the_thread(cl_program program, float gain, locale_t classic) {
    char options[64];
    setlocale(LC_ALL, "");
    locale_t before = uselocale(classic);
    sprintf(options, "-DGAIN=%f", gain);
    uselocale(before);
    BUILD(program, options);
}

void toolkit_told_not_to(cl_program program, float gain, int argc, char **argv) {
    char options[64];
    gtk_disable_setlocale();
    gtk_init(&argc, &argv);
    sprintf(options, "-DGAIN=%f", gain);
    BUILD(program, options);
}

cl_program in_a_comment(cl_context context, float gain) {
    char text[256];
    const char *start = text;
    setlocale(LC_ALL, "");
    sprintf(text, "// for a gain of %f\nkernel void k(global int *v) { v[0] = 1; }", gain);
    cl_program program = clCreateProgramWithSource(context, 1, &start, NULL, NULL);
    BUILD(program, NULL);
    return program;
}

void name_from_the_user(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, getenv("LANGUAGE"));
    sprintf(options, "-DGAIN=%f", gain); // want locale-number
    BUILD(program, options);
}

#define ADD(...) snprintf(options + strlen(options), sizeof options - strlen(options), __VA_ARGS__)
void many_switches(cl_program program, const int *on, float gain) {
    char options[512] = {'\0'};
    setlocale(LC_ALL, "");
    if (on[0]) ADD("-DA ");
    for (int i = 0; i < on[7]; i++) ADD("-DL%d ", i);
    if (on[1]) ADD("-DBB ");
    if (on[2]) ADD("-DC=%d ", on[2]);
    if (on[3]) ADD("-DDDDD ");
    if (on[4]) ADD("-DGAIN=%.10ef ", gain); // want locale-number "another number is written here"
    if (on[5]) ADD("-DE=%g ", gain);
    if (on[6]) ADD("-DFF ");
    BUILD(program, options);
}

void mended_unseen(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "");
    sprintf(options, "-DGAIN=%f", gain);
    unseen(options);
    BUILD(program, options);
}

void hexadecimal(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "");
    sprintf(options, "-DGAIN=%af", gain); // want locale-number
    BUILD(program, options);
}

void locale_with_a_point(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "chs");
    sprintf(options, "-DGAIN=%f", gain);
    BUILD(program, options);
    setlocale(LC_ALL, "ja_JP.UTF-8");
    sprintf(options, "-DGAIN=%f", gain);
    BUILD(program, options);
}

void own_environment(cl_program program, float gain) {
    char options[64];
    setenv("LC_NUMERIC", "C", 1);
    setlocale(LC_ALL, "");
    sprintf(options, "-DGAIN=%f", gain);
    BUILD(program, options);
}

void comma_found_by_span(cl_program program, float gain) {
    char options[64];
    setlocale(LC_ALL, "");
    sprintf(options, "-DGAIN=%f", gain);
    options[strcspn(options, ",")] = '.';
    BUILD(program, options);
}

#include <CL/cl.h>
#include <fstream>
#include <sstream>
#include <string>

static void build(cl_context context, const std::string &text) {
    const char *start = text.c_str();
    clBuildProgram(clCreateProgramWithSource(context, 1, &start, nullptr, nullptr), 0, nullptr, nullptr, nullptr, nullptr);
}

void comment(cl_context context) {
    std::ifstream file("commented.cl");
    std::string text, line;
    while (std::getline(file, line)) text += line;
    const char *start = text.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &start, nullptr, nullptr); // want kernel-source "first // comment"
    clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr);
}

void directive(cl_context context) {
    std::ifstream file("defined.cl");
    std::ostringstream joined;
    for (std::string line; std::getline(file, line);) joined << line << " ";
    std::string text = joined.str();
    const char *start = text.c_str();
    cl_program program = clCreateProgramWithSource(context, 1, &start, nullptr, nullptr); // want kernel-source "first directive"
    clBuildProgram(program, 0, nullptr, nullptr, nullptr, nullptr);
}

void needs_no_newline(cl_context context) {
    std::ifstream file("plain.cl");
    std::string text, line;
    while (std::getline(file, line)) text += line;
    build(context, text);
}

void newline_after(cl_context context) {
    std::ifstream file("commented.cl");
    std::string text, line;
    while (file.good()) {
        std::getline(file, line);
        text += line + '\n';
    }
    build(context, text);
}

void newline_between(cl_context context) {
    std::ifstream file("defined.cl");
    std::string text, line;
    while (std::getline(file, line)) text += (text.empty() ? "" : "\n") + line;
    build(context, text);
}

void in_one_piece(cl_context context) {
    std::ifstream file("defined.cl");
    std::string text;
    std::getline(file, text, '\0');
    build(context, text);
}

void comments_stripped(cl_context context) {
    std::ifstream file("stripped.cl");
    std::string text, line;
    while (std::getline(file, line)) text += line.substr(0, line.find("//"));
    build(context, text);
}

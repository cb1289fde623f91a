#include <CL/opencl.hpp>
#include <algorithm>
#include <clocale>
#include <iomanip>
#include <locale>
#include <sstream>

struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
};
struct Point : std::numpunct<char> {
    std::string do_truename() const override { return "yes"; }
};

void global_locale(cl::Program &program, float gain) {
    std::locale::global(std::locale(""));
    std::ostringstream options;
    options << std::setprecision(9) << "-DGAIN=" << gain; // want locale-number "std::locale chooses the locale here"
    program.build(options.str().c_str());
}

void named_locale_reaches_c(cl::Program &program, float gain) {
    std::locale::global(std::locale("fr_FR"));
    program.build(("-DGAIN=" + std::to_string(gain)).c_str()); // want locale-number
}

void imbued(cl::Context &context, const std::vector<double> &weights) {
    std::stringstream text;
    text.imbue(std::locale(text.getloc(), new Comma));
    text << "kernel void k(global float *v) {"; // want gap "not known"
    for (double weight : weights) text << "v[0] += " << weight << ";"; // want locale-number "the kernel's text"
    text << "}";
    cl::Program(context, text.str()).build();
}

void toolkit(cl::Program &program, float gain, int argc, char **argv) {
    QApplication application(argc, argv);
    std::string options = "-DGAIN=" + std::to_string(gain); // want locale-number "QApplication chooses the locale here"
    program.build(options.c_str());
}

void streams_ignore_the_c_locale(cl::Program &program, float gain) {
    std::setlocale(LC_ALL, "");
    std::ostringstream options;
    options << "-DGAIN=" << gain;
    program.build(options.str().c_str());
}

void c_ignores_a_locale_without_a_name(cl::Program &program, float gain) {
    std::locale::global(std::locale(std::locale::classic(), new Comma));
    program.build(("-DGAIN=" + std::to_string(gain)).c_str());
}

void classic_stream(cl::Program &program, float gain) {
    std::locale::global(std::locale(""));
    std::ostringstream options;
    options.imbue(std::locale::classic());
    options << "-DGAIN=" << gain;
    program.build(options.str().c_str());
}

void older_stream(cl::Program &program, float gain) {
    std::ostringstream options;
    std::locale::global(std::locale(""));
    options << "-DGAIN=" << gain;
    program.build(options.str().c_str());
}

void restored(cl::Program &program, float gain) {
    std::locale before = std::locale::global(std::locale(""));
    std::locale::global(before);
    std::ostringstream options;
    options << "-DGAIN=" << gain;
    program.build(options.str().c_str());
}

void classic_numbers(cl::Program &program, float gain) {
    std::locale::global(std::locale(std::locale(""), std::locale::classic(), std::locale::numeric));
    std::ostringstream options;
    options << "-DGAIN=" << gain;
    program.build(options.str().c_str());
}

void facet_with_a_point(cl::Program &program, float gain) {
    std::locale::global(std::locale(std::locale(), new Point));
    std::ostringstream options;
    options << "-DGAIN=" << gain;
    program.build(options.str().c_str());
}

void comma_replaced(cl::Program &program, float gain) {
    std::locale::global(std::locale(""));
    std::string first = std::to_string(gain), second = std::to_string(gain);
    std::replace(first.begin(), first.end(), ',', '.');
    if (size_t at = second.find(','); at != std::string::npos) second[at] = '.';
    program.build(("-DA=" + first + " -DB=" + second).c_str());
}

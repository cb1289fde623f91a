//go:build linux

package bench

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/driver"
	"github.com/cllint/cllint/internal/source"
	"github.com/cllint/cllint/internal/survey"
)

// BenchmarkSmallProgram sets the bundled example, with its kernel, against gcc's syntax check of its host.
func BenchmarkSmallProgram(b *testing.B) {
	const dir = "../../examples/blur"
	binary := build(b)
	var ours, gcc cost
	for b.Loop() {
		ours.add(lint(b, binary, dir))
		gcc.add(measure(b, dir, "gcc", "-fsyntax-only", "main.c"))
	}
	b.ReportMetric(ours.milliseconds(b.N), "cllint-cpu-ms")
	b.ReportMetric(gcc.milliseconds(b.N), "gcc-cpu-ms")
}

// BenchmarkPeers runs each tool on those OpenCL host files of the projects that gcc accepts.
// Tools that can take many files at once get them so; cllint is also measured with a process for each.
func BenchmarkPeers(b *testing.B) {
	dirs, binary := realProjects(b), build(b)
	totals, count := map[string]*cost{"cllint": {}, "cllint-each": {}, "gcc": {}, "cppcheck": {}, "clang": {}}, 0
	for b.Loop() {
		count = 0
		for _, dir := range dirs {
			hosts, includes := hostsAndIncludes(dir)
			var accepted []string
			for _, host := range hosts {
				flags := append([]string{host}, includes...)
				if gcc := measure(b, dir, append([]string{"gcc", "-fsyntax-only"}, flags...)...); gcc.status == 0 {
					accepted = append(accepted, host)
					totals["gcc"].add(gcc)
					totals["clang"].add(measure(b, dir, append([]string{"clang-19", "--analyze", "-o", "/dev/null"}, flags...)...))
					totals["cllint-each"].add(lint(b, binary, dir, flags...))
				}
			}
			count += len(accepted)
			totals["cllint"].add(lint(b, binary, dir, slices.Concat(accepted, includes)...))
			totals["cppcheck"].add(measure(b, dir, slices.Concat([]string{"cppcheck", "--enable=warning"}, accepted, includes)...))
		}
	}
	b.ReportMetric(float64(count), "files")
	for tool, total := range totals {
		b.ReportMetric(total.milliseconds(b.N), tool+"-cpu-ms")
	}
}

// hostsAndIncludes returns the source files that call OpenCL, and an -I for each folder that holds only headers and helpers.
func hostsAndIncludes(dir string) (hosts, includes []string) {
	files := source.NewFiles(dir, nil)
	programs := map[string]bool{}
	for _, path := range files.All() {
		switch driver.KindOf(path) {
		case driver.Header:
			includes = append(includes, "-I"+filepath.Dir(path))
		case driver.C, driver.CPP:
			text, _ := files.Read(path) // gcc would refuse it too
			funcs := survey.Skim(path, text, nil).Funcs
			if slices.ContainsFunc(funcs, func(f *survey.Func) bool { return len(f.Sites) > 0 || f.Bindings }) {
				hosts = append(hosts, path)
			}
			if slices.ContainsFunc(funcs, func(f *survey.Func) bool { return f.Name == "main" }) {
				programs["-I"+filepath.Dir(path)] = true
			}
		}
	}
	return hosts, slices.DeleteFunc(slices.Compact(includes), func(flag string) bool { return programs[flag] })
}

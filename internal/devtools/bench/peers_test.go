//go:build linux

package bench

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/prescan"
	"github.com/cllint/cllint/internal/project/filetype"
)

// BenchmarkSmallProgram sets the bundled example, with its kernel, against gcc's syntax check of its host.
func BenchmarkSmallProgram(b *testing.B) {
	const dir = "../../../examples/blur"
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
// The tools that can take a project's files at once get them so; cllint is also run on each alone.
// A shared machine's speed drifts, so cllint checks all files again after every run of the other tool.
func BenchmarkPeers(b *testing.B) {
	dirs, binary := realProjects(b), build(b)
	hosts, includes, count := map[string][]string{}, map[string][]string{}, 0
	for _, dir := range dirs {
		hosts[dir], includes[dir] = hostsAndIncludes(dir)
		hosts[dir] = slices.DeleteFunc(hosts[dir], func(host string) bool {
			return measure(b, dir, append([]string{"gcc", "-fsyntax-only", host}, includes[dir]...)...).status != 0
		})
		count += len(hosts[dir])
	}
	lintAll := func(b *testing.B) (total cost) {
		for _, dir := range dirs {
			total.add(measure(b, dir, slices.Concat([]string{binary, "check"}, hosts[dir], includes[dir])...))
		}
		return total
	}
	for _, tool := range []struct {
		name    string
		command []string
		batch   int
	}{
		{"cllint-each", []string{binary, "check"}, 1},
		{"gcc", []string{"gcc", "-fsyntax-only"}, 1},
		{"cppcheck", []string{"cppcheck", "--enable=warning"}, count},
		{"clang", []string{"clang-19", "--analyze", "-o", "/dev/null"}, 1},
	} {
		b.Run(tool.name, func(b *testing.B) {
			var total, ours cost
			rounds := 0
			for b.Loop() {
				for _, dir := range dirs {
					for batch := range slices.Chunk(hosts[dir], tool.batch) {
						total.add(measure(b, dir, slices.Concat(tool.command, batch, includes[dir])...))
						ours.add(lintAll(b))
						rounds++
					}
				}
			}
			if total.status > 1 || ours.status > 1 {
				b.Fatalf("it ends with status %d, and cllint with %d", total.status, ours.status)
			}
			b.ReportMetric(float64(count), "files")
			b.ReportMetric(total.milliseconds(b.N), "cpu-ms")
			b.ReportMetric(ours.milliseconds(rounds), "cllint-cpu-ms")
			b.ReportMetric(total.milliseconds(b.N)/ours.milliseconds(rounds), "times-cllint")
		})
	}
}

// hostsAndIncludes returns the source files that call OpenCL, and an -I for each folder that holds only headers and helpers.
func hostsAndIncludes(dir string) (hosts, includes []string) {
	files := source.NewFiles(dir, nil)
	programs := map[string]bool{}
	for _, path := range files.All() {
		switch filetype.Of(path) {
		case filetype.Header:
			includes = append(includes, "-I"+filepath.Dir(path))
		case filetype.C, filetype.CPP:
			text, _ := files.Read(path) // gcc would refuse it too
			funcs := prescan.Skim(path, text, nil).Funcs
			if slices.ContainsFunc(funcs, func(f *prescan.Func) bool { return len(f.Sites) > 0 || f.Bindings }) {
				hosts = append(hosts, path)
			}
			if slices.ContainsFunc(funcs, func(f *prescan.Func) bool { return f.Name == "main" }) {
				programs["-I"+filepath.Dir(path)] = true
			}
		}
	}
	return hosts, slices.DeleteFunc(slices.Compact(includes), func(flag string) bool { return programs[flag] })
}

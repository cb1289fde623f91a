package gocheck

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/config"
	"github.com/cllint/cllint/internal/project/pipeline"
)

func check(t *testing.T, path string, tags ...string) *pipeline.Result {
	t.Helper()
	result, err := pipeline.Check(t.Context(), []string{path}, pipeline.Options{Config: &config.Config{GoTags: tags}, LoadGo: Loader(nil)})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// summary lists a result as "file rule", "file gap" and "failure".
func summary(result *pipeline.Result) string {
	var items []string
	for _, f := range result.Findings {
		items = append(items, filepath.Base(f.Span.File)+" "+f.Rule)
	}
	for _, gap := range result.Coverage.Gaps {
		items = append(items, filepath.Base(gap.Span.File)+" gap")
	}
	return strings.Join(append(items, slices.Repeat([]string{"failure"}, len(result.Failures))...), ", ")
}

func TestLoad(t *testing.T) {
	const cSource = "void drain(cl_command_queue q) { clFinish(q); }\n"
	const caller = "package top\nimport (\"example.com/app/lib\"; \"github.com/jgillich/go-opencl/cl\")\nfunc F(c *cl.Context) (any, error) { return lib.Make(c) }\n"
	for _, test := range []struct {
		name, path string
		files      map[string]string
		tags       []string
		want       string
	}{
		{name: "a broken package leaves the rest", want: "host.c unchecked-error, lib.go mem-flags, bad.go gap, failure",
			files: map[string]string{"lib/lib.go": contradictory, "bad/bad.go": contradictory + "var _ int = \"\"\n", "host.c": cSource}},
		{name: "an excluded file is a gap", want: "lib.go gap, failure",
			files: map[string]string{"lib.go": "//go:build gpu\n\n" + contradictory}},
		{name: "tags include it", tags: []string{"gpu"}, want: "lib.go mem-flags",
			files: map[string]string{"lib.go": "//go:build gpu\n\n" + contradictory}},
		{name: "tests are checked once", want: "lib.go mem-flags, lib_test.go mem-flags",
			files: map[string]string{"lib.go": contradictory, "lib_test.go": strings.Replace(contradictory, "Make", "other", 1)}},
		{name: "imports outside the path are followed", path: "top/...", want: "lib.go mem-flags",
			files: map[string]string{"lib/lib.go": contradictory, "top/top.go": caller}},
		{name: "CRLF and a byte order mark", want: "lib.go mem-flags",
			files: map[string]string{"lib.go": "\uFEFF" + strings.ReplaceAll(contradictory, "\n", "\r\n")}},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			test.files["go.mod"] = testtree.GoMod(t)
			result := check(t, filepath.Join(testtree.New(t, test.files), test.path), test.tags...)
			if got := summary(result); got != test.want {
				t.Errorf("got %q, want %q; failures: %v", got, test.want, result.Failures)
			}
		})
	}
}

func TestABrokenPackageGivesTheCompilersMessage(t *testing.T) {
	t.Parallel()
	result := check(t, testtree.New(t, map[string]string{"go.mod": testtree.GoMod(t), "lib.go": contradictory + "var _ = missing\n"}))
	if message := fmt.Sprint(result.Failures); strings.Count(message, "lib.go:8:9: undefined: missing") != 1 {
		t.Errorf("got %s", message)
	}
}

func TestEachModuleThatDoesNotBuildGivesItsCause(t *testing.T) {
	t.Parallel()
	goMod := func(version, replacement string) string {
		const name = "github.com/jgillich/go-opencl"
		return fmt.Sprintf("module app\ngo %s\nrequire %s v0.0.0\nreplace %s => %s\n", version, name, name, replacement)
	}
	result := check(t, testtree.New(t, map[string]string{
		"a/go.mod": goMod("1.26", "../gone"), "a/lib.go": contradictory,
		"b/go.mod": goMod("1.26", "../bare"), "b/lib.go": contradictory, "bare/cl/cl.go": "package cl\n",
		"c/go.mod": "modul app\n", "c/lib.go": contradictory,
	}))
	causes := []string{"../gone does not exist", "reading ../bare/go.mod", "the packages cannot be loaded:\ngo: errors parsing go.mod"}
	if len(result.Failures) != len(causes) {
		t.Fatalf("got %q, want one failure for each module", result.Failures)
	}
	for i, cause := range causes {
		if !strings.Contains(result.Failures[i].Error(), cause) {
			t.Errorf("%q lacks %q", result.Failures[i], cause)
		}
	}
}

func TestWithoutTheGoCommand(t *testing.T) {
	t.Setenv("PATH", "")
	if got := summary(check(t, testtree.New(t, map[string]string{"go.mod": testtree.GoMod(t), "lib.go": contradictory}))); got != "lib.go gap, failure" {
		t.Errorf("a file that uses OpenCL gives %q", got)
	}
	if got := summary(check(t, testtree.New(t, map[string]string{"tool.go": "package main\nnot Go"}))); got != "" {
		t.Errorf("a stray file gives %q", got)
	}
}

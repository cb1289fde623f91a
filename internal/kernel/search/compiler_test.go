package search

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
)

const emptyKernel = "kernel void scale(global float *x) {}\n"

func TestCompileSharesEqualPrograms(t *testing.T) {
	c, root := project(t, map[string]string{"a.cl": emptyKernel, "b.cl": emptyKernel})
	a := clc.Program{Source: source.FileText(filepath.Join(root, "a.cl"), emptyKernel)}
	first := c.Compile(a)
	if c.Compile(a) != first {
		t.Error("one program was compiled twice")
	}
	if a.Options = "-DX"; c.Compile(a) == first {
		t.Error("other options gave the same module")
	}
	if got, want := c.Unbuilt(), []string{filepath.Join(root, "b.cl")}; !slices.Equal(got, want) {
		t.Errorf("unbuilt files are %v, want %v", got, want)
	}
}

func TestGuessTakesTheOneNearestFile(t *testing.T) {
	c, root := project(t, map[string]string{
		"one/k.cl": emptyKernel, "one/old/k.cl": emptyKernel, "two/kernels/k.cl": emptyKernel, "two/calls.cl": "// scale\n",
	})
	for host, want := range map[string]string{"one/main.c": "one/k.cl", "two/main.c": "two/kernels/k.cl", "three/main.c": ""} {
		got := ""
		if m, ok := c.Guess("scale", filepath.Join(root, host)); ok {
			got, _ = filepath.Rel(root, m.Kernels()[0].Span.File)
		}
		if filepath.ToSlash(got) != want {
			t.Errorf("from %s: got %q, want %q", host, got, want)
		}
	}
}

func TestConfiguredIncludesStartAtTheConfiguredFolder(t *testing.T) {
	c, root := project(t, map[string]string{"src/k.cl": "#include <size.h>\nkernel void k(global int *x) { *x = SIZE; }", "my inc/size.h": "#define SIZE 4\n"})
	c.config.Options, c.config.Dir = "-I .", filepath.Join(root, "my inc")
	if m := c.File(filepath.Join(root, "src", "k.cl")); len(m.Gaps) > 0 {
		t.Errorf("got gaps %v", m.Gaps)
	}
}

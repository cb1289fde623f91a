package search

import (
	"path/filepath"
	"slices"
	"strings"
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

func TestNearestTakesTheNamedFileOrAllThatAreAsNear(t *testing.T) {
	c, root := project(t, map[string]string{
		"one/k.cl": emptyKernel, "one/old/k.cl": emptyKernel, "two/kernels/other.cl": emptyKernel, "two/calls.cl": "// scale\n",
	})
	for _, test := range []struct{ host, hint, want string }{
		{"one/main.c", "", "one/k.cl"},
		{"two/main.c", "", "two/kernels/other.cl"},
		{"three/main.c", "", "one/k.cl one/old/k.cl two/kernels/other.cl"},
		{"one/main.c", "other", "two/kernels/other.cl"},
		{"one/main.c", "data/other.cl", "two/kernels/other.cl"},
	} {
		var got []string
		for _, d := range c.Nearest("scale", filepath.Join(root, test.host), []string{test.hint}) {
			got = append(got, source.Relative(d.Span.File, root))
		}
		if strings.Join(got, " ") != test.want {
			t.Errorf("from %s with hint %q: got %q, want %q", test.host, test.hint, got, test.want)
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

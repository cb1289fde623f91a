package gocheck

import (
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/devtools/testtree"
)

func TestATableStandsForACgoPackageOnlyWithAllItsSignatures(t *testing.T) {
	signatures := testtree.Read(t, "../../../testdata/go-binding/cl/cl.go")
	const handle = "package cl\n// #define CL_TARGET_OPENCL_VERSION 120\n// #include <CL/cl.h>\nimport \"C\"\ntype Raw C.cl_mem\n"
	for _, test := range []struct{ name, from, to, want string }{
		{"a copy", "", "", "lib.go mem-flags, cl.go gap"},
		// The fixture's bodies are empty, so its source shows nothing.
		{"another parameter", "CreateBuffer(MemFlag, []byte)", "CreateBuffer(MemFlag, []byte, int)", ""},
		{"another order", "CreateBufferUnsafe(MemFlag, int, unsafe.Pointer)", "CreateBufferUnsafe(MemFlag, unsafe.Pointer, int)", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			result := check(t, testtree.New(t, map[string]string{
				"go.mod": plainMod, "cl/cl.go": strings.Replace(signatures, test.from, test.to, 1), "cl/handle.go": handle,
				"lib.go": strings.Replace(contradictory, "github.com/jgillich/go-opencl", "example.com/app", 1),
			}))
			if got := summary(result); got != test.want {
				t.Errorf("got %q, want %q; failures: %v", got, test.want, result.Failures)
			}
		})
	}
}

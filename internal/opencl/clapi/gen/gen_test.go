package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

const include = "/usr/include"

// Newer headers add constants, so only the functions must match exactly.
func TestFunctionsAreCurrent(t *testing.T) {
	files, err := generate(include)
	if err != nil {
		t.Fatal(err)
	}
	committed, err := os.ReadFile("../functions_gen.go")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(committed, files["functions_gen.go"]) {
		t.Error("functions_gen.go is stale: run go generate ./internal/opencl/clapi")
	}
}

func TestEveryCoreCallHasAnEntry(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(include, "CL", "cl.h"))
	if err != nil {
		t.Fatal(err)
	}
	calls := regexp.MustCompile(`CL_API_CALL\s+(cl\w+)`).FindAllSubmatch(text, -1)
	if len(calls) < 114 {
		t.Fatalf("found %d calls in cl.h, want at least the 114 of OpenCL 3.0", len(calls))
	}
	for _, call := range calls {
		if clapi.Lookup(string(call[1])) == nil {
			t.Errorf("%s has no entry", call[1])
		}
	}
	for name := range semantics {
		if clapi.Lookup(name) == nil {
			t.Errorf("%s is described, but is not in the headers", name)
		}
	}
}

// Package host tests the engine against reality. It generates C and C++ programs with
// probes in them, runs them, and compares what the probes saw with what the engine said.
package host

import (
	"fmt"
	"strings"
)

// A text is a piece of a program in two spellings. The engine reads the plain one. The compiler reads
// the checked one, which does the same, but ends the run before it would do something undefined or pass
// one of the engine's limits. So the generator need not prove a program right, and any part may be deleted.
type text struct{ plain, checked string }

// spell formats both spellings. An argument that is no text is the same in both.
func spell(format string, args ...any) text { return spellEach(format, format, args...) }

func spellEach(plain, checked string, args ...any) text {
	plainArgs, checkedArgs := make([]any, len(args)), make([]any, len(args))
	for i, arg := range args {
		plainArgs[i], checkedArgs[i] = arg, arg
		if t, ok := arg.(interface{ spellings() text }); ok {
			plainArgs[i], checkedArgs[i] = t.spellings().plain, t.spellings().checked
		}
	}
	return text{fmt.Sprintf(plain, plainArgs...), fmt.Sprintf(checked, checkedArgs...)}
}

func (t text) spellings() text { return t }

// A statement is a line, or two lines with statements between them.
type statement struct {
	open, close text
	body        []*statement
	declares    []string // it cannot be deleted while these are in use
	fixed       bool     // it cannot be deleted alone
}

// A Program is one generated source file.
type Program struct {
	Seed uint64
	CPP  bool
	top  []*statement
}

// The probes below firstProbe tell the engine's symbols for the inputs.
const (
	inputCount = 3
	firstProbe = inputCount
)

// unique follows each name of file scope, which must differ between the programs that are compiled together.
const unique = "$"

const types = `typedef struct { int a; long b; short c; } Item;
typedef struct { unsigned n; int data[6]; Item item; } Box;
`

// The engine sees a probe as an OpenCL call that leaves the model's state alone.
const plainPrelude = `#include <CL/cl.h>
#define PROBE(id, a, b) clSetKernelExecInfo(0, id, (long)(a), (void *)(long)(b))
#define PROBE_SIZE(id, block, b) clSetKernelArg(0, id, (long)(b), block)
`

// String returns the program as the engine reads it.
func (p *Program) String() string {
	includes := "#include <stdlib.h>\n#include <string.h>\n"
	if p.CPP {
		includes += "#include <vector>\n"
	}
	return includes + plainPrelude + types + strings.ReplaceAll(p.text().plain, unique, "")
}

func (p *Program) text() text {
	var plain, checked strings.Builder
	line := func(t text, depth int) {
		if t.plain != "" {
			plain.WriteString(strings.Repeat("    ", depth) + t.plain + "\n")
		}
		checked.WriteString(t.checked + "\n")
	}
	var write func(list []*statement, depth int)
	write = func(list []*statement, depth int) {
		for _, s := range list {
			line(s.open, depth)
			write(s.body, depth+1)
			line(s.close, depth)
		}
	}
	write(p.top, 0)
	return text{plain.String(), checked.String()}
}

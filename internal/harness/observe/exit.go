package observe

import (
	"debug/elf"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/harness/trace"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules"
	"github.com/cllint/cllint/internal/rules/process"
)

// exiting tells the calls that are made from exit, to which main returns too.
type exiting struct {
	exitCode   map[string]elf.Symbol // by the path of the C library
	calledInIt map[*model.Site]bool
}

func (r *Recording) noteReleaseAtExit(event *trace.Event) {
	if event.Call.Function.Ownership != clapi.Releases {
		return
	}
	inExit, known := r.calledInIt[r.site]
	if !known {
		inExit = slices.ContainsFunc(event.Stack, r.isExit)
		r.calledInIt[r.site] = inExit
	}
	h := r.handles[event.Call.Args[0]]
	if !inExit || h == nil || h.made == nil {
		return
	}
	f := finding.Finding{
		Rule: process.StaticRelease, Severity: rules.Level(process.StaticRelease), Span: r.site.Span, Function: r.site.Function, Created: h.made.Span,
		Message: event.Call.Function.Name + " was called while the process exited, when the driver may be gone",
		Notes:   []finding.Step{model.Note(h.made.Span, "the object is created here")}, Help: process.StaticReleaseHelp,
	}
	// The destructor of a binding's object is called straight from the C library.
	if r.site.Function == "" {
		f.Span, f.Function, f.Notes = h.made.Span, h.made.Function, nil
		f.Message = "the object that is created here was released while the process exited, when the driver may be gone"
	}
	r.addOnce(f)
}

func (r *Recording) isExit(frame trace.Frame) bool {
	module, _ := r.symbols.Module(frame.PC)
	if name := filepath.Base(module.Path); !strings.HasPrefix(name, "libc.so") && !strings.HasPrefix(name, "libc-") && !strings.HasPrefix(name, "ld-musl") {
		return false
	}
	exit, known := r.exitCode[module.Path]
	if !known {
		exit = exported(module.Path, "exit")
		r.exitCode[module.Path] = exit
	}
	return frame.PC-module.Bias-exit.Value < exit.Size
}

// exported returns a symbol of a library, which is empty if it cannot be read.
func exported(path, name string) elf.Symbol {
	library, err := elf.Open(path)
	if err != nil {
		return elf.Symbol{}
	}
	defer func() { _ = library.Close() }() // only read
	symbols, _ := library.DynamicSymbols()
	if i := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == name }); i >= 0 {
		return symbols[i]
	}
	return elf.Symbol{}
}

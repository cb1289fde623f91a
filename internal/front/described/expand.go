// Package described turns the calls of functions that the user has described under [functions] into
// the OpenCL calls that they stand for. Later stages then need to know little of such functions.
package described

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/framework"
)

// A Site is a call of a described function, with its arguments as the user wrote them.
type Site struct {
	*framework.Function
	Args []Arg
	// This is the object of a method, and Result the memory for an aggregate result. Either may be nil.
	This, Result *Arg
}

// An Arg is an argument as the callee gets it.
type Arg struct {
	// At is its place in ir.Call.Args.
	At   int
	Type *ir.Type
	// InMemory is true if the call passes its address, as for a reference or an aggregate.
	InMemory bool
	// Copied is true if the callee gets an object of its own to destroy.
	Copied bool
	// MoreWords counts the places after At that it takes too: one for a Go string or interface, and two for a slice.
	MoreWords int
}

func (a Arg) isSlice() bool { return a.MoreWords == 2 }

func (s Site) arg(p framework.Position) *Arg {
	switch {
	case p == framework.This:
		return s.This
	case p < 1 || int(p) > len(s.Args):
		return nil
	}
	return &s.Args[p-1]
}

// misfit says why a description cannot be that of this call, or returns "".
func (s Site) misfit() string {
	needed := slices.Concat(s.Inputs(), s.Kernels())
	if s.SetsAll != nil {
		needed = append(needed, s.SetsAll.From-1) // the list may be empty
	}
	for _, p := range needed {
		switch {
		case p == 0 || s.arg(p) != nil:
		case p == framework.This:
			return "its settings name \"this\", but the call has no object"
		default:
			return fmt.Sprintf("its settings need argument %d, but the call has %d", p, len(s.Args))
		}
	}
	if s.SetsAll != nil && slices.ContainsFunc(s.Args[s.SetsAll.From-1:], Arg.isSlice) {
		return "its values are passed in a slice, which is not followed"
	}
	return ""
}

// Expand rewrites the calls of a unit that are among the sites. It returns a gap for each that does not suit its description.
func Expand(unit *ir.Unit, sites map[*ir.Call]Site, pointerSize int64) (gaps []finding.Gap) {
	if len(sites) == 0 {
		return nil
	}
	funcs := slices.Clone(unit.Funcs)
	for _, g := range unit.Globals {
		if g.Init != nil {
			funcs = append(funcs, g.Init)
		}
	}
	isSite := func(instr ir.Instr) bool { return sites[instr.Call].Function != nil }
	for _, fn := range funcs {
		for i, block := range fn.Blocks {
			if !slices.ContainsFunc(block.Instrs, isSite) {
				continue
			}
			b := newBuilder(fn, pointerSize)
			for _, instr := range block.Instrs {
				if site := sites[instr.Call]; !isSite(instr) {
					b.code = append(b.code, instr)
				} else if why := site.misfit(); why != "" {
					reason := fmt.Sprintf("this call of '%s' was not taken as described: %s", site.Name, why)
					gaps = append(gaps, finding.Gap{Span: cmp.Or(instr.Call.NameSpan, instr.Span), Cause: finding.BadDescription, Reason: reason})
					b.code = append(b.code, instr)
				} else {
					b.at = instr
					(&expansion{builder: b, Site: site}).expand()
				}
			}
			fn.Blocks[i].Instrs = b.code
		}
	}
	return gaps
}

// An expansion writes the code for one call.
type expansion struct {
	*builder
	Site
	returned ir.Operand // the kernel that the function gives
	named    ir.Operand // the one that it is given by name
	// opaque holds the places in ir.Call.Args of the values that could not be read as a kernel's argument.
	opaque []int
}

func (e *expansion) expand() {
	if r := e.Returns; r != nil {
		e.returned = e.kernelNamed(r.Name, r.File, r.Options)
	}
	if s := e.Sets; s != nil {
		e.set(s.Kernel, e.scalar(e.arg(s.Index)), e.arg(s.Size), e.arg(s.Value), true)
	}
	if e.SetsAll != nil {
		e.setAll()
	}
	if e.Launch != nil {
		e.launch()
	}
	e.rest()
	if e.Returns != nil {
		e.deliver()
	}
}

// rest stands for all else that the function does. Its body is not run, since that would set or launch the kernel again.
func (e *expansion) rest() {
	call := e.at.Call
	var args []ir.Arg
	if call.Func != "" {
		args = append(args, ir.Arg{Value: e.compute(ir.Instr{Op: ir.FuncAddr, Name: call.Func}), Type: e.pointer, ReadOnly: true})
	}
	for at, arg := range call.Args {
		i := slices.IndexFunc(e.Args, func(a Arg) bool { return a.At <= at && at <= a.At+a.MoreWords })
		if i < 0 || !e.IsInput(framework.Position(i+1)) || e.Args[i].Copied || slices.Contains(e.opaque, e.Args[i].At) {
			args = append(args, arg)
		}
	}
	e.call(e.Name, ir.Undescribed, args...).Results = call.Results
}

package model

import (
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// An Op is one OpenCL call on one path, with its arguments resolved.
type Op struct {
	Name      string
	Func      *clapi.Function
	CallSite  *CallSite
	Site      *Site
	Operands  []Operand // one for each parameter
	Discarded bool      // the user's code drops the result on the spot
	// Status is what the call answers, and Result the handle or address that it
	// returns. Either is nil if the program does not get it.
	Status, Result *sym.Symbol
	// Returned marks the copies of what a map of a USE_HOST_PTR buffer returns, which equals the program's own pointer.
	Returned *value.Origin
	// Faulty is true once a rule has reported on this call's arguments.
	Faulty bool
	// Example holds inputs for which the call is wrong. A rule may set it before Reject, for the probe.
	Example sym.Assignment

	read        evidence.Set // what the sizes rest on that the model has read from its arrays
	serial      int          // orders the calls of an entry point
	testedAfter *CallSite    // the latest call when its outcome was first tested
	binding     *Binding     // of clSetKernelArg
	described   bool         // it stands for a function of the user's, whose result is not its status
	made        []*Object
	pointedTo   [][]field // by operand; see keepPointedTo
}

// An Operand is an argument with what the model knows of it.
type Operand struct {
	Arg
	Param string // the parameter's name in the Khronos headers
	Spec  *clapi.Param
	// Object is the object behind a handle, of whatever kind. It is nil for NULL,
	// for a value that was never set, and for what is no handle at all.
	Object *Object
	// Items are the elements of an input list of handles, as far as they are known.
	Items []Operand
	Whole bool // Items is the whole list
}

// Lacks reports whether a list is certain not to hold a device.
func (list *Operand) Lacks(device *Object) bool {
	return device != nil && device.Listed != nil && list.Whole && len(list.Items) > 0 && !slices.ContainsFunc(list.Items, func(item Operand) bool {
		return item.Object == nil || !item.Object.IsOtherDevice(device)
	})
}

// Arg returns the operand for the first of the parameters that the call has, or nil.
func (op *Op) Arg(params ...string) *Operand {
	for _, param := range params {
		for i := range op.Operands {
			if op.Operands[i].Param == param {
				return &op.Operands[i]
			}
		}
	}
	return nil
}

// Role returns the first operand with a role, or nil.
func (op *Op) Role(role clapi.Role) *Operand { return op.operand(op.Func.Index(role)) }

// Length returns the operand that gives another's extent, or nil.
func (op *Op) Length(of *Operand) *Operand { return op.operand(of.Spec.Length) }

// Start returns the operand that says where in its memory a command starts, or nil.
func (op *Op) Start(of *Operand) *Operand { return op.operand(of.Spec.Start) }

func (op *Op) operand(i int) *Operand {
	if i < 0 {
		return nil
	}
	return &op.Operands[i]
}

// Value returns the value of an argument, or 0 if the call has none of the parameters.
func (op *Op) Value(params ...string) sym.Expr {
	if operand := op.Arg(params...); operand != nil {
		return operand.Expr
	}
	return sym.Expr{}
}

// Object returns the object behind an argument, or nil.
func (op *Op) Object(params ...string) *Object {
	if operand := op.Arg(params...); operand != nil {
		return operand.Object
	}
	return nil
}

// Span returns the user's call.
func (op *Op) Span() source.Span { return op.Site.Span }

// Display returns the function's name as the user calls it.
func (op *Op) Display() string {
	if op.Site.Binding != "" {
		return op.Site.Binding
	}
	return op.Name
}

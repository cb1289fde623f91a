package model

import (
	"iter"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A Rule is documentation, and hooks on what happens to OpenCL objects. Any hook
// may be nil. Hooks only look and report: the model goes on as if every call had
// worked. Unless it says otherwise, a hook sees the state from before its event.
type Rule struct {
	Doc rule.Doc
	// SkipsErrorHandling keeps the hooks from paths that follow the failure of a call, on which
	// the order of work that the rule checks is expected to break off.
	SkipsErrorHandling bool
	// ComparesArguments shows the hooks the argument runs too, in which little but kernels and their arguments is right.
	ComparesArguments bool
	// MeasuresHost is true if the rule compares sizes with host memory, and so is run again where a switch changes a type.
	MeasuresHost bool
	// InSideRuns shows the hooks the side runs too, which follow threads and static destructors. See SideRun.
	InSideRuns bool

	// Call sees every call, with its arguments resolved.
	Call func(c *Context, op *Op)
	// Created sees a new object, after Call.
	Created func(c *Context, o *Object)
	// Command sees what is enqueued: transfers, maps, unmaps, launches and markers.
	Command func(c *Context, command *Command)
	// Built sees a program once it is built, compiled or linked.
	Built func(c *Context, build *Build)
	// Bound sees a kernel argument being set.
	Bound func(c *Context, kernel *Object, binding *Binding)
	// Launch sees a launch, before Command, whether or not its kernel's text was found.
	Launch func(c *Context, l *Launch)
	// Mapped sees a new mapping, after Command.
	Mapped func(c *Context, m *Mapping)
	// Wait sees the host block until the commands and user events are complete.
	Wait func(c *Context, op *Op, awaited []*Command)
	// Released sees the program's last reference to an object go.
	Released func(c *Context, op *Op, o *Object)

	// Access sees the program touch host memory that is mapped, was mapped, is SVM,
	// or belongs to a buffer or to an unfinished command.
	Access func(c *Context, access *Access)
	// Dies sees such memory about to be freed or to go out of scope.
	Dies func(c *Context, block value.Block)
	// Lost sees the last copy of a handle that the program owns, or of a mapped address, go.
	Lost func(c *Context, loss Loss)
	// Event sees a fact that only one language has, or one of the events below.
	Event func(c *Context, name string, args []Arg)
	// End sees an entry point return, or the program exit.
	End func(c *Context)
	// Finish runs once, after all paths. Its context has no Host and no state.
	Finish func(c *Context)
}

// The events of any language. The argument of each is the address.
const (
	// FreeEvent is free or delete of a handle, a mapping or SVM.
	FreeEvent = "free"
	// DereferenceEvent is a read or write through a handle.
	DereferenceEvent = "dereference"
)

// CostlyLoopEvent tells that the engine goes on from a loop without having found what holds in all its rounds. It has no argument.
const CostlyLoopEvent = "costly-loop"

// A Context is what a hook knows: the program, through Host, and the OpenCL state
// of the path. It is valid only during the hook.
type Context struct {
	Host
	path *path
	rule *Rule
	// loaded is what the values rest on that the hook has read from memory.
	loaded evidence.Set
}

// Version returns the targeted OpenCL version, such as 120, or 0 if it is not stated.
func (c *Context) Version() int {
	if version := c.Site().CLVersion; version != 0 {
		return version
	}
	return c.path.session.options.CLVersion
}

// Files returns the reader that the session was given.
func (c *Context) Files() source.Reader { return c.path.session.options.Files }

// Remember returns the running rule's own T, which lasts for the session and so
// is shared by all paths. A rule has one such type.
func Remember[T any](c *Context) *T {
	kept := c.path.session.kept
	if t, ok := kept[c.rule].(*T); ok {
		return t
	}
	t := new(T)
	kept[c.rule] = t
	return t
}

// Event implements Path.
func (p *path) Event(h Host, name string, args []Arg) {
	for c, r := range p.rules(h) {
		if r.Event != nil {
			r.Event(c, name, args)
		}
	}
}

// End implements Path.
func (p *path) End(h Host) {
	for c, r := range p.rules(h) {
		if r.End != nil {
			r.End(c)
		}
	}
}

// rules yields each rule with the context for its hooks.
func (p *path) rules(h Host) iter.Seq2[*Context, *Rule] {
	return func(yield func(*Context, *Rule) bool) {
		c := &Context{Host: h, path: p}
		failing := h != nil && h.Failing()
		for _, c.rule = range p.session.options.Rules {
			if failing && c.rule.SkipsErrorHandling || p.argumentsOnly && !c.rule.ComparesArguments {
				continue
			}
			if c.loaded = (evidence.Set{}); !yield(c, c.rule) {
				return
			}
		}
	}
}

// Holds reports whether a condition is certainly true.
func (c *Context) Holds(condition sym.Expr) bool { return c.Facts().Holds(condition) }

// Number returns the value of an expression if it has only one on this path.
func (c *Context) Number(e sym.Expr) (int64, bool) { return c.Facts().Const(e) }

// PointerSize returns the size of the target's pointers, handles and size_t.
func (c *Context) PointerSize() int64 { return c.path.session.options.PointerSize }

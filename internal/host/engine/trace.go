package engine

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A tracer records, for a user who asks, how each path went and where each unknown value came from.
// The methods of a nil tracer do nothing.
type tracer struct {
	*cursor
	origins map[*sym.Symbol]finding.Step // of the whole run
	// forgotten is where a block's contents were last given up.
	forgotten map[*memory.Block]finding.Step
}

// A trail is the steps of a path, from the last one back.
type trail struct {
	earlier *trail
	length  int
	step    finding.Step
}

func (t *trail) size() int {
	if t == nil {
		return 0
	}
	return t.length
}

func (t *trail) steps() []finding.Step {
	steps := make([]finding.Step, t.size())
	for ; t != nil; t = t.earlier {
		steps[t.length-1] = t.step
	}
	return steps
}

func commonTrail(a, b *trail) *trail {
	for a != b {
		if a.size() < b.size() {
			a, b = b, a
		}
		a = a.earlier
	}
	return a
}

func (tc *tracer) snapshot() *model.Trace {
	if tc == nil {
		return nil
	}
	return &model.Trace{Path: tc.trail.steps, Origins: tc.origins}
}

// step adds to the current path's trail. The rounds of a loop add each of their steps once.
func (tc *tracer) step(at source.Span, message string) {
	const recent = 32
	step := finding.Step{Span: at, Message: message}
	for t := tc.trail; t != nil && tc.trail.length-t.length < recent; t = t.earlier {
		if t.step == step {
			return
		}
	}
	tc.trail = &trail{earlier: tc.trail, length: tc.trail.size() + 1, step: step}
}

func (tc *tracer) started(p *function, how string) {
	if tc != nil {
		tc.step(p.fn.Span, "'"+p.fn.Display+"' "+how)
	}
}

// branched records a branch of the user's code. One that only sees a call succeed is left out, as nearly every call has one.
func (tc *tracer) branched(condition sym.Expr, holds, chosen bool) {
	if tc == nil || tc.frame.fn.Library {
		return
	}
	switch at, truth := tc.frame.nearestSpan(), strconv.FormatBool(holds); {
	case tc.failing && tc.failedAt == at:
		tc.step(at, "the call that is tested here is taken to fail")
	case chosen:
		tc.step(at, "this test is taken to be "+truth)
	case tc.frame.loopLeftAt(&tc.frame.nodes[tc.frame.at]) != nil: // a counted loop explains nothing
	case !condition.Any(func(s *sym.Symbol) bool { return s.Kind == sym.Status || s.Fallible }) && tc.frame.summary != nil && tc.frame.summary.opencl:
		tc.step(at, "this test is "+truth)
	}
}

func (tc *tracer) forgot(b *memory.Block) {
	if tc != nil {
		tc.forgotten[b] = tc.note("code that is not followed gets its address here, and may change it")
	}
}

func (tc *tracer) untracked(handle *sym.Symbol) {
	if tc != nil && tc.frame != nil && tc.origins[handle].Message == "" {
		tc.origins[handle] = tc.note("the analysis first loses sight of it here")
	}
}

// loaded corrects the origin of a value that reading memory has just made.
func (tc *tracer) loaded(address sym.Expr, v value.Value, symbolsBefore int) {
	if tc == nil || v.Symbol() == nil || v.Symbol().ID <= symbolsBefore {
		return
	}
	b, _ := tc.mem.Locate(address)
	origin, ok := tc.forgotten[b]
	switch {
	case ok:
	case v.Has(sym.Undefined):
		origin = finding.Step{Span: b.Span, Message: "its memory is made here"}
	case v.Has(sym.Widened):
		origin = tc.note("it is read here from memory that a loop, a join of paths or an unknown index has changed")
	case b != nil && b.Storage == value.Static:
		origin = tc.note("it is read here from a global, which code that did not run before may have set")
	case b != nil && b.Storage == value.External:
		origin = tc.note("it is read here from memory that comes from a caller or a library")
	default:
		origin = tc.note("it is read here from memory whose content is not known")
	}
	tc.origins[v.Symbol()] = origin
}

// made records what the machine is doing as it makes a symbol.
func (tc *tracer) made(s *sym.Symbol) {
	if s.Kind != sym.Opaque && s.Kind != sym.Widened && s.Kind != sym.Input {
		return
	}
	if tc.frame == nil {
		tc.origins[s] = finding.Step{Message: "it is a parameter of the function at which the path starts"}
		return
	}
	f := tc.frame.user()
	inLoop := len(f.loops) > 0 && f.loops[len(f.loops)-1].phase != unrolling
	switch op := f.instr.Op; {
	case op == ir.Invoke:
		tc.origins[s] = tc.note(resultOf(f.instr.Call, f.nodes[f.at].target))
	case op == ir.Unknown || op == ir.Havoc:
		tc.origins[s] = tc.note("this code is not understood")
	case op >= ir.Jump && inLoop:
		tc.origins[s] = tc.note("it changes from round to round of this loop")
	case op >= ir.Jump:
		tc.origins[s] = tc.note("paths on which it differs join after this point")
	default:
		tc.origins[s] = tc.note("this computation is not followed")
	}
}

func resultOf(call *ir.Call, t *target) string {
	name, _, _ := strings.Cut(call.Func, "(")
	switch {
	case t == nil:
		return "it comes from this call through a pointer"
	case t.api != "" || t.native != nil || t.function != nil && t.function.fn.Library:
		return "it comes from '" + name + "', at run time"
	case t.function != nil:
		return "it comes from '" + name + "', which costs too much to follow"
	}
	return "it comes from '" + name + "', whose source is not seen"
}

func (tc *tracer) note(message string) finding.Step {
	f := tc.frame.user()
	return finding.Step{Span: cmp.Or(f.instr.Span, f.nearestSpan()), Message: message}
}

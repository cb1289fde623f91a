package host

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/clapi"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/model"
	"github.com/cllint/cllint/internal/sym"
)

// named returns a name in quotes, or the fallback if there is none.
func named(name, fallback string) string {
	if name == "" {
		return fallback
	}
	return "'" + name + "'"
}

// accessed returns the user's name for the memory of an access.
func accessed(access *model.Access) string {
	if block := access.Block.Base.Name; block != "" && strings.HasSuffix(access.Name, "()") {
		return named(block, "") // 'v' says more than 'v.begin()'
	}
	return named(cmp.Or(access.Name, access.Block.Base.Name), "the memory")
}

// spelled returns the user's name for an argument.
func spelled(operand *model.Operand, fallback string) string {
	if s := operand.Symbol(); s != nil && operand.Text == "" {
		return named(s.Name, fallback)
	}
	return named(operand.Text, fallback)
}

// described returns an object's kind and name: "buffer 'input'", or "a buffer".
func described(o *model.Object) string {
	if o.Symbol.Name == "" {
		return o.Name()
	}
	return o.Kind.String() + " " + o.Name()
}

// participle says what an access does to memory.
func participle(access *model.Access) string {
	switch {
	case access.HandedOn:
		return "handed on"
	case access.Write:
		return "written"
	}
	return "read"
}

// doer returns what to call a command: "kernel 'blur'", or its function.
func doer(command *model.Command) string {
	if l := command.Launch; l != nil {
		return "kernel " + named(l.Object.KernelName, l.Object.Name())
	}
	return command.Op.Display()
}

// story returns a note at a call, followed by notes at those of its callers that are not on the current stack.
func story(c *model.Context, op *model.Op, format string, args ...any) []finding.Step {
	if op == nil {
		return nil
	}
	notes := []finding.Step{model.Note(op.Span(), format, args...)}
	for site := op.Site; site.Caller != nil && !onStack(c, site.Caller); site = site.Caller {
		notes = append(notes, model.Note(site.Caller.Span, "in this call of '%s'", site.Function))
	}
	return notes
}

func onStack(c *model.Context, call *model.Site) bool {
	if c.Host == nil {
		return false
	}
	for site := c.Site(); site != nil; site = site.Caller {
		if site.Span == call.Span {
			return true
		}
	}
	return false
}

// during reports whether a call was made while the function at a site was running.
func during(op *model.Op, at *model.Site) bool {
	for site := op.Site; site != nil; site = site.Caller {
		if site.Function == at.Function && (site.Caller == nil) == (at.Caller == nil) && (at.Caller == nil || site.Caller.Span == at.Caller.Span) {
			return true
		}
	}
	return false
}

// handles yields the arguments of a call that are handles, the items of lists included.
func handles(op *model.Op) iter.Seq[*model.Operand] {
	return func(yield func(*model.Operand) bool) {
		for i := range op.Operands {
			operand := &op.Operands[i]
			if role := operand.Spec.Role; (role == clapi.Handle || role == clapi.SVMPointer) && !yield(operand) {
				return
			}
			for j := range operand.Items {
				if !yield(&operand.Items[j]) {
					return
				}
			}
		}
	}
}

// meet reports whether two memory objects certainly share bytes.
func meet(c *model.Context, a, b *model.Object) bool {
	if a.Root() != b.Root() {
		return false
	}
	return a == b || a.Parent == nil || b.Parent == nil || a.Kind == model.Buffer && b.Kind == model.Buffer &&
		c.Overlap(model.Range{Offset: a.Origin, Size: a.Size.Expr}, model.Range{Offset: b.Origin, Size: b.Size.Expr})
}

// unmapped returns the mapping behind an address if that has ended and no other has taken its place.
func unmapped(c *model.Context, block *sym.Symbol) *model.MapState {
	ended := c.Unmapped(block)
	if ended == nil || slices.ContainsFunc(c.Mappings(), func(m model.MapState) bool { return m.Block == block }) {
		return nil
	}
	return ended
}

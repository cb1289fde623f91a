package lifetime

import (
	"cmp"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// accessed returns the user's name for the memory of an access.
func accessed(access *model.Access) string {
	if block := access.Block.Base.Name; block != "" && strings.HasSuffix(access.Name, "()") {
		return wording.Named(block, "") // 'v' says more than 'v.begin()'
	}
	return wording.Named(cmp.Or(access.Name, access.Block.Base.Name), "the memory")
}

// spelled returns the user's name for an argument.
func spelled(operand *model.Operand, fallback string) string {
	if s := operand.Symbol(); s != nil && operand.Text == "" {
		return wording.Named(s.Name, fallback)
	}
	return wording.Named(operand.Text, fallback)
}

// described returns an object's kind and name: "buffer 'input'", or "the buffer".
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
		return "kernel " + wording.Named(l.Object.KernelName, l.Object.Name())
	}
	return command.Op.Display()
}

// story returns a note at a call, followed by notes at those of its callers that are not on the current stack.
func story(c *model.Context, op *model.Op, format string, args ...any) []finding.Step {
	if op == nil {
		return nil
	}
	notes := []finding.Step{c.OpNote(op, format, args...)}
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

func dies(block value.Block) string {
	if block.Storage == value.Stack {
		return "goes out of scope"
	}
	return "is freed"
}

func diedNote(block value.Block) finding.Step {
	return model.Note(block.Died, "it %s here", dies(block))
}

func hostName(o *model.Object) string { return wording.Named(o.HostBlock.Name, "the host memory") }

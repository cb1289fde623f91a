package kernel

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/interp"
	"github.com/cllint/cllint/internal/kernel/search"
	"github.com/cllint/cllint/internal/kernel/tree"
)

func note(span source.Span, format string, args ...any) finding.Step {
	return finding.Step{Span: span, Message: fmt.Sprintf(format, args...)}
}

func callers(e interp.Event) (notes []finding.Step) {
	for c := e.Caller; c != nil; c = c.Next {
		notes = append(notes, note(c.Call.At, "'%s' is called here", c.Call.Func.Name))
	}
	return notes
}

// launchNote gives the sizes of a witness, at the launch or else at the kernel.
func launchNote(a *search.Analysis, in *search.Instance) finding.Step {
	if a.Launch.Dims == 0 {
		return note(a.Func.At, "shown for one work-group of %s", workItems(in.Local, in.Dims))
	}
	text := "launched here with " + workItems(in.Global, in.Dims)
	if in.SizeGuesses != 0 {
		text = "launched here with a size that is not known; shown for " + workItems(in.Global, in.Dims)
	}
	switch {
	case in.Grouping == search.Stated:
		text += " in groups of " + search.Sizes(in.Local, in.Dims)
	case !a.UsesGroups:
	case in.Grouping == search.ByDriver:
		text += ", for which the driver may choose groups of " + search.Sizes(in.Local, in.Dims)
	default:
		text += ", shown for groups of " + search.Sizes(in.Local, in.Dims)
	}
	return note(a.Launch.Span, "%s%s", text, when(in))
}

func when(in *search.Instance) string {
	if in.Inputs == "" {
		return ""
	}
	return ", when " + in.Inputs
}

// workItems writes the size of a launch or group, as "16 x 16 work-items".
func workItems(n [3]int64, dims int) string {
	if dims == 1 && n[0] == 1 {
		return "1 work-item"
	}
	return search.Sizes(n, dims) + " work-items"
}

func position(n [3]int64, dims int) string {
	text := strings.ReplaceAll(search.Sizes(n, dims), " x ", ", ")
	if dims == 1 {
		return text
	}
	return "(" + text + ")"
}

// item names a work-item by its global id.
func item(f search.Fault, it interp.Item) string {
	return "work-item " + position(it.Global, f.Instance.Dims)
}

func verb(e interp.Event) string {
	switch {
	case e.Atomic && e.Write:
		return "atomically updates"
	case e.Write:
		return "writes"
	}
	return "reads"
}

// actor names who does something: a work-item, or the copy that it takes part in.
func actor(f search.Fault, e interp.Event) string {
	if call, ok := e.Node.(*tree.BuiltinCall); ok && call.Family == tree.AsyncCopy {
		return "the asynchronous copy"
	}
	return item(f, e.Item)
}

// element names what lies at an offset in memory, as 'tile[3][15]'.
func element(m interp.Memory, offset int64) string {
	t := m.Var.Type
	if m.Param >= 0 && t.Kind == tree.Pointer {
		t = tree.ArrayOf(t.Elem, -1)
	}
	return "'" + m.Var.Name + selectors(t, offset) + "'"
}

// selectors returns the indices and members that lead to an offset in a type.
func selectors(t *tree.Type, offset int64) string {
	if t.Kind == tree.Array {
		size := max(t.Elem.Size, 1)
		within := (offset%size + size) % size // the offset may be negative
		return fmt.Sprintf("[%d]%s", (offset-within)/size, selectors(t.Elem, within))
	}
	for _, f := range t.Fields {
		if t.Kind == tree.Struct && f.Name != "" && f.Offset <= offset && offset < f.Offset+f.Type.Size {
			return "." + f.Name + selectors(f.Type, offset-f.Offset)
		}
	}
	return ""
}

// count writes so many elements of a type, as "1000 floats".
func count(n int64, t *tree.Type) string {
	noun := t.String()
	if t.Size == 0 {
		noun = "byte"
	} else if !t.IsArithmetic() {
		noun += " element"
	}
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// given says what a fault takes that is not certain.
func given(f search.Fault) string {
	if f.Likely && f.Taint.Has(interp.Data) {
		return "for some data, "
	}
	return ""
}

func fenceFlag(space tree.Space) string {
	if space == tree.Local {
		return "CLK_LOCAL_MEM_FENCE"
	}
	return "CLK_GLOBAL_MEM_FENCE"
}

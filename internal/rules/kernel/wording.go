package kernel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel"
	"github.com/cllint/cllint/internal/kernel/sim"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/source"
)

// maxEchoes bounds the notes at further faults that have the same cause as a finding.
const maxEchoes = 6

// describe makes the findings for the faults of some kinds. Faults for which sameCause holds become notes of the first of them.
func describe(a *kernel.Analysis, word func(f kernel.Fault) finding.Finding, sameCause func(f, g kernel.Fault) bool, kinds ...sim.Kind) []finding.Finding {
	var found []finding.Finding
	var firsts []kernel.Fault
	faults := slices.DeleteFunc(slices.Clone(a.Faults), func(f kernel.Fault) bool { return !slices.Contains(kinds, f.Kind) })
	slices.SortStableFunc(faults, func(f, g kernel.Fault) int { return doubt(f) - doubt(g) })
	for _, f := range faults {
		worded := word(f)
		if i := slices.IndexFunc(firsts, func(first kernel.Fault) bool { return sameCause(first, f) }); i >= 0 {
			found[i].Notes = addEcho(found[i], worded)
			continue
		}
		worded.Severity, worded.Function, worded.Witness = severity(f), function(a, f.At), a.Witness(f)
		worded.Notes = append(worded.Notes, callers(f.At)...)
		if f.Memory.Var != nil && f.Memory.Param >= 0 {
			worded.Created = a.Launch.Args[f.Memory.Param].Created
		}
		found, firsts = append(found, worded), append(firsts, f)
	}
	for i, f := range firsts {
		found[i].Notes = append(found[i].Notes, launchNote(a, f.Instance))
		found[i].Notes = slices.DeleteFunc(found[i].Notes, func(n finding.Step) bool { return !n.Span.IsValid() || n.Span == found[i].Span })
	}
	return found
}

// addEcho returns the notes of a finding, with those of another that has the same cause and names a new line.
func addEcho(first, echo finding.Finding) []finding.Step {
	notes := first.Notes
	for _, step := range append([]finding.Step{{Span: echo.Span, Message: "also, " + echo.Message}}, echo.Notes...) {
		named := sameLine(first.Span, step.Span) || slices.ContainsFunc(notes, func(n finding.Step) bool { return sameLine(n.Span, step.Span) })
		if !named && len(notes) < maxEchoes {
			notes = append(notes, step)
		}
	}
	return notes
}

func sameLine(a, b source.Span) bool { return a.File == b.File && a.Line == b.Line }

func sameMemory(f, g kernel.Fault) bool { return f.Memory.Var == g.Memory.Var }

// doubt ranks faults, so that the surest leads.
func doubt(f kernel.Fault) int {
	switch {
	case f.Certain:
		return 0
	case f.Likely:
		return 2
	}
	return 1
}

func severity(f kernel.Fault) finding.Severity {
	if f.Certain {
		return finding.Error
	}
	return finding.Warning
}

func function(a *kernel.Analysis, e sim.Event) string {
	if e.Caller != nil {
		return e.Caller.Call.Func.Name
	}
	return a.Func.Name
}

func note(span source.Span, format string, args ...any) finding.Step {
	return finding.Step{Span: span, Message: fmt.Sprintf(format, args...)}
}

func callers(e sim.Event) (notes []finding.Step) {
	for c := e.Caller; c != nil; c = c.Next {
		notes = append(notes, note(c.Call.At, "'%s' is called here", c.Call.Func.Name))
	}
	return notes
}

// launchNote gives the sizes of a witness, at the launch or else at the kernel.
func launchNote(a *kernel.Analysis, in *kernel.Instance) finding.Step {
	if a.Launch.Dims == 0 {
		return note(a.Func.At, "shown for one work-group of %s work-items", sizes(in.Local, in.Dims))
	}
	text := "launched here with " + sizes(in.Global, in.Dims) + " work-items"
	if in.SizeGuesses != 0 {
		text = "launched here with a size that is not known; shown for " + sizes(in.Global, in.Dims) + " work-items"
	}
	switch {
	case in.Grouping == kernel.Stated:
		text += " in groups of " + sizes(in.Local, in.Dims)
	case !a.UsesGroups:
	case in.Grouping == kernel.ByDriver:
		text += ", for which the driver may choose groups of " + sizes(in.Local, in.Dims)
	default:
		text += ", shown for groups of " + sizes(in.Local, in.Dims)
	}
	return note(a.Launch.Span, "%s%s", text, when(in))
}

func when(in *kernel.Instance) string {
	if in.Inputs == "" {
		return ""
	}
	return ", when " + in.Inputs
}

func join(numbers []int64, separator string) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.FormatInt(n, 10)
	}
	return strings.Join(words, separator)
}

func sizes(n [3]int64, dims int) string { return join(n[:dims], " x ") }

func position(n [3]int64, dims int) string {
	if dims == 1 {
		return join(n[:1], "")
	}
	return "(" + join(n[:dims], ", ") + ")"
}

// item names a work-item by its global id.
func item(f kernel.Fault, it sim.Item) string {
	return "work-item " + position(it.Global, f.Instance.Dims)
}

func verb(e sim.Event) string {
	switch {
	case e.Atomic && e.Write:
		return "atomically updates"
	case e.Write:
		return "writes"
	}
	return "reads"
}

// actor names who does something: a work-item, or the copy that it takes part in.
func actor(f kernel.Fault, e sim.Event) string {
	if call, ok := e.Node.(*tree.BuiltinCall); ok && call.Family == tree.AsyncCopy {
		return "the asynchronous copy"
	}
	return item(f, e.Item)
}

// element names what lies at an offset in memory, as 'tile[3][15]'.
func element(m sim.Memory, offset int64) string {
	name, t := m.Var.Name, m.Var.Type
	for first := true; t.Kind == tree.Struct || t.Kind == tree.Array || t.Kind == tree.Pointer && first && m.Param >= 0; first = false {
		if t.Kind == tree.Struct {
			i := slices.IndexFunc(t.Fields, func(f *tree.Field) bool { return f.Offset <= offset && offset < f.Offset+f.Type.Size })
			if i < 0 || t.Fields[i].Name == "" {
				break
			}
			name, offset, t = name+"."+t.Fields[i].Name, offset-t.Fields[i].Offset, t.Fields[i].Type
			continue
		}
		t = t.Elem
		size := max(t.Size, 1)
		index := offset / size
		if offset < 0 {
			index = (offset - size + 1) / size
		}
		name, offset = fmt.Sprintf("%s[%d]", name, index), offset-index*size
	}
	return "'" + name + "'"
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
func given(f kernel.Fault) string {
	if f.Likely && f.Taint.Has(sim.Data) {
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

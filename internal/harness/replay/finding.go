package replay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/repro"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/rules"
)

// findings gives one finding for each kind of fault and object. Its other places become notes.
func findings(faults []instrument.Fault, w *repro.Witness) []finding.Finding {
	type cause struct {
		kind   instrument.Kind
		object *tree.Var
	}
	var all []finding.Finding
	index := map[cause]int{}
	for _, fault := range faults {
		has := func(kind instrument.Kind) bool {
			_, found := index[cause{kind: kind, object: fault.Object}]
			return found
		}
		if fault.Kind == instrument.Unset && (has(instrument.Race) || has(instrument.Unfenced) || has(instrument.Uncopied)) {
			continue // the read only came too early
		}
		f := describe(fault, w)
		f.Severity, f.Span, f.Function = rules.Level(f.Rule), fault.Expr.Span(), fault.Function
		key := cause{kind: fault.Kind, object: fault.Object}
		if i, seen := index[key]; seen {
			absorb(&all[i], f)
		} else {
			index[key] = len(all)
			all = append(all, f)
		}
	}
	return all
}

// absorb adds to a finding, as notes, the places of another that it does not have yet.
func absorb(f *finding.Finding, other finding.Finding) {
	for _, note := range append([]finding.Step{{Span: other.Span, Message: other.Message}}, other.Notes...) {
		if note.Span != f.Span && !slices.ContainsFunc(f.Notes, func(n finding.Step) bool { return n.Span == note.Span }) {
			f.Notes = append(f.Notes, note)
		}
	}
}

func describe(fault instrument.Fault, w *repro.Witness) finding.Finding {
	deed := fmt.Sprintf("%s %s %s", item(fault.Actor), verb(fault.AccessPoint), location(fault))
	switch fault.Kind {
	case instrument.Outside:
		if fault.Row > 0 {
			return finding.Finding{Rule: "kernel-bounds", Message: fmt.Sprintf("%s with index %d, but that array holds %d elements", deed, fault.Offset, fault.Row)}
		}
		return finding.Finding{Rule: "kernel-bounds", Message: deed + extent(fault)}
	case instrument.Forbidden:
		flag := "CL_MEM_READ_ONLY"
		if w.Args[fault.Object.Index].WriteOnly {
			flag, deed = "CL_MEM_WRITE_ONLY", item(fault.Actor)+" read "+location(fault)
		}
		return finding.Finding{Rule: "kernel-access", Message: deed + ", but the buffer is " + flag}
	case instrument.Race, instrument.Unfenced:
		other := item(fault.Other) + " " + verb(fault.Other.AccessPoint) + " it"
		f := finding.Finding{Rule: "data-race", Message: deed + ", and " + other + ", with nothing to order them"}
		if fault.Kind == instrument.Unfenced {
			f.Rule, f.Message = "barrier-fence", deed+", and "+other+" before a barrier that does not fence this memory"
		}
		if at := fault.Other.Expr.Span(); at != fault.Expr.Span() {
			f.Notes = []finding.Step{{Span: at, Message: other + " here"}}
		}
		return f
	case instrument.Unset:
		f := finding.Finding{Rule: "uninit-local", Message: item(fault.Actor) + " read " + location(fault) + " before anything wrote it"}
		if fault.Object.Param && fault.Object.Type.Target.Space != tree.Local {
			f.Rule = "uninit-buffer"
		}
		return f
	case instrument.Uncopied:
		return finding.Finding{Rule: "async-copy", Message: deed + " before it waited for the copy that fills it"}
	}
	return finding.Finding{Rule: "barrier-divergence", Message: fmt.Sprintf("%s reached this %s %s, and %s of the same work-group %s",
		item(fault.Actor), fault.Expr.(*tree.BuiltinCall).Name, times(fault.Passes), item(fault.Other), times(fault.Other.Passes))}
}

func item(actor instrument.Actor) string {
	parts := make([]string, len(actor.Item))
	for i, n := range actor.Item {
		parts[i] = strconv.FormatInt(n, 10)
	}
	if len(parts) == 1 {
		return "work-item " + parts[0]
	}
	return "work-item (" + strings.Join(parts, ", ") + ")"
}

func verb(site instrument.AccessPoint) string {
	if site.Writes {
		return "wrote"
	}
	return "read"
}

func times(n int64) string {
	switch n {
	case 0:
		return "never"
	case 1:
		return "once"
	}
	return fmt.Sprintf("%d times", n)
}

// element returns the type that the fault's object is an array of, or nil.
func element(fault instrument.Fault) *tree.Type {
	t := fault.Object.Type
	if t.Kind == tree.Pointer && fault.Object.Param || t.Kind == tree.Array {
		if t.Elem.Size > 0 && t.Elem.Kind != tree.Array && fault.AccessPoint.Size <= t.Elem.Size {
			return t.Elem
		}
	}
	return nil
}

func location(fault instrument.Fault) string {
	switch v := fault.Object; {
	case v == nil:
		return "'" + tree.Format(fault.Expr) + "'"
	case v.Type.Kind == tree.Image:
		return "a pixel outside '" + v.Name + "'"
	case element(fault) != nil:
		size := element(fault).Size
		// The index is rounded down, also before the start.
		return fmt.Sprintf("'%s[%d]'", v.Name, (fault.Offset-(fault.Offset%size+size)%size)/size)
	case fault.Offset == 0 && fault.AccessPoint.Size == fault.Size:
		return "'" + v.Name + "'"
	}
	return fmt.Sprintf("%d bytes at offset %d of '%s'", fault.AccessPoint.Size, fault.Offset, fault.Object.Name)
}

func extent(fault instrument.Fault) string {
	switch {
	case fault.Object == nil:
		return ", which lies in none of the kernel's buffers"
	case fault.Object.Type.Kind == tree.Image:
		return ""
	case element(fault) != nil && fault.Size%element(fault).Size == 0:
		return fmt.Sprintf(", but '%s' holds %d elements", fault.Object.Name, fault.Size/element(fault).Size)
	}
	return fmt.Sprintf(", but '%s' holds %d bytes", fault.Object.Name, fault.Size)
}

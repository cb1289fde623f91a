package session

import (
	"fmt"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/harness/diagnose"
	"github.com/cllint/cllint/internal/harness/observe"
	"github.com/cllint/cllint/internal/harness/twin"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/rules"
)

var (
	// failureRules are those whose messages in a run are the driver's answer.
	failureRules = []string{rules.CallFailed, rules.UncheckedError}
	// checkingRules are about the handling of failures, and show only when there is one.
	checkingRules = []string{rules.UncheckedError, "wrong-error-check"}
)

// symptoms returns the other rules under which a run shows a rule's fault. A run
// has no spelling and no variables, so it often sees only the consequence.
func symptoms(id string) []string {
	switch id {
	case "size-unit":
		return []string{"host-size", "buffer-range", "kernel-bounds"}
	case "element-type", "work-dim", "work-coverage":
		return []string{"kernel-bounds", "data-race"}
	case "lost-handle":
		return []string{"leak", "uninit-handle"}
	case "wrong-error-check":
		return []string{rules.UncheckedError}
	case "kernel-source", "vector-literal":
		return []string{"kernel-compile"}
	case "host-ptr-lifetime":
		return []string{"kernel-source", "pending-transfer"}
	case "arg-type", "arg-size":
		return []string{"arg-size", "arg-type", "handle-type"}
	case "data-race", "barrier-fence":
		return []string{"data-race", "barrier-fence"}
	}
	return nil
}

// shows reports whether what was seen on a device is the fault of a finding.
func shows(observed, f *finding.Finding) bool {
	if observed.Rule == rules.CallFailed {
		return failsAt(observed, f)
	}
	if observed.Rule != f.Rule && !slices.Contains(symptoms(f.Rule), observed.Rule) {
		return false
	}
	if slices.Contains(checkingRules, f.Rule) {
		return observe.LineOf(observed.Span) == observe.LineOf(f.Span)
	}
	// Two findings may share a caller, so the place of one of them must be involved.
	observedLines, lines := linesOf(observed), linesOf(f)
	if f.Via.IsValid() && observed.Via.IsValid() && observed.Rule == f.Rule && !slices.Contains(observedLines, observe.LineOf(f.Via)) && !slices.Contains(lines, observe.LineOf(observed.Via)) {
		return false // another launch of the kernel is at fault
	}
	sameObject := f.Created.IsValid() && observe.LineOf(f.Created) == observe.LineOf(observed.Created)
	return slices.Contains(observedLines, lines[0]) || slices.Contains(lines, observedLines[0]) || observed.Rule == f.Rule && sameObject
}

// failsAt reports whether a call that was refused, crashed or hung is one that a finding says is wrong.
func failsAt(failure, f *finding.Finding) bool {
	if f.Rule == "kernel-source" || compile.ExplainsFailure(f.Rule) {
		return failure.Created.IsValid() && slices.Contains(linesOf(f), observe.LineOf(failure.Created))
	}
	doc, _ := rules.Find(f.Rule)
	blamesCall := doc.ConfirmedBy&rule.Driver != 0 || doc.Level == finding.Error && isAtCall(f)
	return blamesCall && observe.LineOf(failure.Span) == observe.LineOf(f.Span)
}

// linesOf returns the line of a finding, and then those of its notes.
func linesOf(f *finding.Finding) []observe.Line {
	lines := []observe.Line{observe.LineOf(f.Span)}
	for _, note := range f.Notes {
		lines = append(lines, observe.LineOf(note.Span))
	}
	return lines
}

// isAtCall reports whether a rule's findings lie at an OpenCL call, rather than at a variable or an access to host memory.
func isAtCall(f *finding.Finding) bool {
	return !slices.Contains([]string{"use-after-unmap", "map-access", "pending-transfer", "host-ptr-lifetime", "lost-handle", "static-release"}, f.Rule)
}

// absence judges a finding that the run did not show: was its code run, and would the fault have shown?
func (r *run) absence(f *finding.Finding, doc rule.Doc) *finding.Confirmation {
	switch replayed := doc.ConfirmedBy&rule.Replay != 0; {
	case replayed && f.Witness != nil, twin.IsAboutValues(f.Rule) && !f.Created.IsValid():
		return r.absenceInKernel(f)
	case replayed:
		return notRun("the program did not make this launch")
	}
	own := r.lines[observe.LineOf(f.Span)]
	reached, near, hidden := own != nil, false, false
	for _, line := range linesOf(f) {
		if calls := r.lines[line]; calls != nil {
			// A line that makes no call is taken to have run if the calls around it did, and the program got to its end.
			reached = reached || r.ending == observe.Succeeded && !isAtCall(f)
			near, hidden = true, hidden || mayHide(calls, f.Rule)
		}
	}
	switch {
	case !reached && near && f.Rule == "event-deadlock":
		return notRun("the program set the callback, but the watch cannot see a wait that is no OpenCL call")
	case near && f.Rule == "locale-number":
		return notRun("the text that was built showed no decimal comma; run the program in a locale that has one")
	case !reached:
		return notRun("the program did not get here")
	case hidden:
		return notRun("the program got here, but the watch cannot see all that happens to this memory")
	case slices.Contains(checkingRules, f.Rule):
		return notRun("the run had no failure here for the program to miss")
	case r.ending > observe.Failed:
		return notRun("the program " + r.Ending)
	}
	return notReproduced(r.device, "the program made these calls, and did not show it")
}

// launched returns what is known of the launches of a finding's kernel, if the program made the launch that it is about.
func (r *run) launched(f *finding.Finding) []*twin.Kernel {
	if doc, _ := rules.Find(f.Rule); doc.ConfirmedBy&rule.Replay == 0 || f.Witness == nil || f.Via.IsValid() && r.lines[observe.LineOf(f.Via)] == nil {
		return nil
	}
	return r.kernels[f.Witness.Kernel]
}

func (r *run) absenceInKernel(f *finding.Finding) *finding.Confirmation {
	kernels := r.launched(f)
	if kernels == nil && f.Witness != nil {
		return notRun("the program did not make this launch")
	}
	if twin.IsAboutValues(f.Rule) {
		if kernels == nil {
			kernels = slices.Concat(slices.Collect(maps.Values(r.kernels))...)
		}
		if kernels = slices.DeleteFunc(slices.Clone(kernels), func(k *twin.Kernel) bool { return !k.TestsValueAt(isPlaceOf(f)) }); len(kernels) == 0 {
			return notRun("no launch of the program had this value tested")
		}
	}
	for _, kernel := range kernels {
		if blind := kernel.Blind(f.Rule); blind != "" {
			return notRun("the program launched the kernel, but " + blind)
		}
	}
	if r.ending > observe.Failed {
		return notRun("the program " + r.Ending)
	}
	if f.Witness == nil {
		return notReproduced(r.device, "the program's own launches of this code were checked, and did not show it")
	}
	return notReproduced(r.device, fmt.Sprintf("the program's own launches of '%s' were checked, and did not show it", f.Witness.Kernel))
}

// isPlaceOf returns a test for the node that a finding is about.
func isPlaceOf(f *finding.Finding) func(tree.Node) bool {
	return func(n tree.Node) bool {
		at := n.Span()
		// A twin tests only some forms of what is undefined, and another may be on the same line.
		return observe.LineOf(at) == observe.LineOf(f.Span) && (at.Col == f.Span.Col || f.Rule != diagnose.KernelUndefined)
	}
}

// mayHide reports whether a rule's fault could have happened unseen in the memory of a line's calls.
func mayHide(calls *observe.LineCalls, id string) bool {
	switch id {
	case "pending-transfer":
		return calls.Pending
	case "use-after-unmap", "map-access", "host-ptr-lifetime", "host-ptr-alias":
		return calls.Unguarded
	case "host-size":
		return calls.Unsized || calls.Unguarded
	}
	return id == "kernel-source" // memory that was never set may hold a terminator by luck
}

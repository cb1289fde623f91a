package session

import (
	"slices"

	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/rule"
	"github.com/cllint/cllint/internal/rules"
	"github.com/cllint/cllint/runtime/internal/observe"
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
func shows(seen, f *finding.Finding) bool {
	if seen.Rule == rules.CallFailed {
		return failsAt(seen, f)
	}
	if seen.Rule != f.Rule && !slices.Contains(symptoms(f.Rule), seen.Rule) {
		return false
	}
	if slices.Contains(checkingRules, f.Rule) {
		return observe.LineOf(seen.Span) == observe.LineOf(f.Span)
	}
	// Two findings may share a caller, so the place of one of them must be involved.
	seenLines, lines := linesOf(seen), linesOf(f)
	return slices.Contains(seenLines, lines[0]) || slices.Contains(lines, seenLines[0]) ||
		seen.Rule == f.Rule && f.Created.IsValid() && observe.LineOf(f.Created) == observe.LineOf(seen.Created)
}

// failsAt reports whether a call that was refused, crashed or hung is one that a finding says is wrong.
func failsAt(failure, f *finding.Finding) bool {
	if f.Rule == "kernel-source" || f.Rule == "kernel-compile" {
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

// isAtCall reports whether a rule's findings lie at an OpenCL call, rather than at an access to host memory.
func isAtCall(f *finding.Finding) bool {
	return !slices.Contains([]string{"use-after-unmap", "map-access", "pending-transfer", "host-ptr-lifetime", "lost-handle"}, f.Rule)
}

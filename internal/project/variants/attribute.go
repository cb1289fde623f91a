package variants

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/project/filetype"
)

// attribute keeps the findings that involve the code which the variant switched on. The others were
// found before, or come from a mixture of switches that nobody may ever build.
func (e *Explorer) attribute(v *Variant, findings []finding.Finding, links []model.Link) []finding.Finding {
	var kept []finding.Finding
	for _, f := range findings {
		involved := func(b branch) bool {
			// A forced branch contradicts the macros, so what it does to the host code around it proves nothing.
			if v.forces(b) && filetype.Of(f.Span.File) != filetype.Kernel {
				return b.holds(f.Span)
			}
			return b.holds(f.Span) || slices.ContainsFunc(f.Notes, func(s finding.Step) bool { return b.holds(s.Span) })
		}
		// A kernel that is found by its name is compared under every setting of its own switches.
		byName := f.Kernel.IsValid() && f.Assumptions.Has(evidence.KernelName)
		if i := slices.IndexFunc(v.opened, involved); i >= 0 && (byName || !e.switchesKernel(v.opened[i], links)) {
			if assumed := e.assumptions(v, f); assumed.Empty() {
				f.Notes = append(slices.Clip(f.Notes), finding.Step{Span: v.opened[i].start(), Message: "in a build that takes this branch"})
			} else {
				f.Assumptions = f.Assumptions.With(assumed)
			}
			kept = append(kept, f)
		}
	}
	return kept
}

// switchesKernel reports whether a kernel in another file tests the same switch as a branch.
// The variant sets it for the host alone, so the two would disagree.
func (e *Explorer) switchesKernel(b branch, links []model.Link) bool {
	switches := e.switchesOf(b)
	return slices.ContainsFunc(links, func(link model.Link) bool {
		if link.Role != model.Creates || !link.Sure || link.Calls[0].File != b.span.File || link.Kernel.Span.File == b.span.File {
			return false
		}
		text, _ := e.ws.Files.Read(link.Kernel.Span.File) // it has been compiled
		return slices.ContainsFunc(switches, func(name string) bool { return strings.Contains(text, name) })
	})
}

package twin

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/harness/diagnose"
	"github.com/cllint/cllint/internal/harness/instrument"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/model"
)

// A Result is what the twins of one process saw.
type Result struct {
	Findings []finding.Finding
	// Suspected are the faults that were looked for only because of Choice.Strict, and that working code may have.
	Suspected []finding.Finding
	Gaps      []finding.Gap
	// Checked counts the launches that ran as twins, Deep those of them that were deep, and Unchecked those that ran as they were.
	Checked, Deep, Unchecked int
	// Kernels holds those that were launched, by name.
	Kernels map[string]*Kernel
}

// A caller is a stack that launches one kernel.
type caller struct {
	site   *model.Site
	spent  int64 // bytes of shadows
	kernel *tree.Func
	faults map[faultKey]instrument.Fault
}

// A faultKey tells apart what the logs of a long run would otherwise repeat.
type faultKey struct {
	kind instrument.Kind
	expr tree.Expr
	row  int64
}

func (s *Server) kernel(name string) *Kernel {
	if s.result.Kernels[name] == nil {
		s.result.Kernels[name] = &Kernel{checks: s.choice.checks()}
	}
	return s.result.Kernels[name]
}

func (s *Server) gap(cause finding.Cause, at source.Span, reason string) {
	if gap := (finding.Gap{Span: at, Cause: cause, Reason: reason}); !s.gapped[gap] {
		s.gapped[gap], s.result.Gaps = true, append(s.result.Gaps, gap)
	}
}

// noteUnchecked notes that a launch was not checked at all or, if checks is not empty, not for those.
func (s *Server) noteUnchecked(site *model.Site, name, checks, reason string) {
	k, subject := s.kernel(name), "kernel '"+name+"'"
	if name == "" {
		subject = "the kernel"
	}
	switch {
	case checks != "":
		if checks == deepChecks {
			k.miss(instrument.DeepChecks, reason)
		} else {
			k.miss(instrument.AllChecks, reason)
		}
		s.gap(finding.PartlyChecked, site.Span, fmt.Sprintf("%s was not checked for %s: %s", subject, checks, reason))
	case !s.choice.takes(name):
		s.result.Unchecked++
		k.miss(instrument.AllChecks, "it was not among the kernels to check")
	default:
		s.result.Unchecked++
		reason = cmp.Or(reason, "the launch has no work-items, or cllint does not take it for valid")
		k.miss(instrument.AllChecks, reason)
		s.gap(finding.NotChecked, site.Span, subject+" ran without checks: "+reason)
	}
}

func (s *Server) notePartial(site *model.Site, name string, checks instrument.Checks, reason string) {
	s.kernel(name).miss(checks, reason)
	s.gap(finding.PartlyChecked, site.Span, fmt.Sprintf("kernel '%s' was checked only in part: %s", name, reason))
}

// TakeLog takes the result of some launches.
func (s *Server) TakeLog(log instrument.Log) {
	s.result.Checked += log.Light + log.Deep
	s.result.Deep += log.Deep
	for _, entry := range log.Entries {
		twin, from := s.twin(entry.Twin), s.callers[entry.Caller]
		if twin == nil || from == nil {
			continue
		}
		if log.Overflowed {
			reason := fmt.Sprintf("kernels had more than %d faults between two waits, and the rest were not recorded", instrument.Slots)
			s.gap(finding.PartlyChecked, from.site.Span, reason)
			for _, k := range s.result.Kernels { // the log does not tell whose they were
				k.miss(instrument.AllChecks, reason)
			}
			log.Overflowed = false
		}
		if fault, ok := twin.Fault(entry); ok {
			from.add(twin.Kernel, fault)
		}
	}
}

func (c *caller) add(kernel *tree.Func, fault instrument.Fault) {
	if c.faults == nil {
		c.kernel, c.faults = kernel, map[faultKey]instrument.Fault{}
	}
	key := faultKey{kind: fault.Kind, expr: fault.Expr, row: fault.Row}
	if earlier, seen := c.faults[key]; !seen || fault.Launch < earlier.Launch {
		c.faults[key] = fault
	}
}

// Result returns what was seen. All logs must have been taken.
func (s *Server) Result() *Result {
	for _, number := range slices.Sorted(maps.Keys(s.callers)) {
		from := s.callers[number]
		var plain, suspected []instrument.Fault
		for _, fault := range from.faults {
			if isSuspected(fault) {
				suspected = append(suspected, fault)
			} else {
				plain = append(plain, fault)
			}
		}
		s.result.Findings = append(s.result.Findings, s.diagnose(from, plain)...)
		s.result.Suspected = append(s.result.Suspected, s.diagnose(from, suspected)...)
	}
	return &s.result
}

func isSuspected(f instrument.Fault) bool {
	return f.Row > 0 || f.Kind == instrument.Unset && !f.Object.Param && f.Object.Space == tree.Private && f.Object.Type.Kind != tree.Array
}

func (s *Server) diagnose(from *caller, faults []instrument.Fault) (findings []finding.Finding) {
	diagnoses, unchecked := diagnose.Faults(faults)
	for _, missed := range unchecked {
		s.notePartial(from.site, from.kernel.Name, missed.Checks, missed.Reason)
	}
	for _, d := range diagnoses {
		f, launched := d.Finding, fmt.Sprintf("'%s' is launched here", from.kernel.Name)
		if d.Fault.Launch > 1 {
			launched += fmt.Sprintf("; the fault first showed in launch %d from here", d.Fault.Launch)
		}
		f.Message = fmt.Sprintf("in kernel '%s', %s", from.kernel.Name, f.Message)
		f.Span, f.Via, f.Kernel = cmp.Or(f.Span, from.site.Span), from.site.Span, from.kernel.At
		for site := from.site; site != nil; site = site.Caller {
			f.Entry = site.Span
		}
		f.Notes = slices.Concat(f.Notes, []finding.Step{{Span: from.site.Span, Message: launched}}, model.Callers(from.site))
		// All faults in text that no file holds move to one call, and are still not one finding.
		at := f.Span
		if f = s.host.Relocate(f); f.Span != at {
			f.Kernel = at
		}
		f.Via = s.ownPlace(from.site, &f)
		findings = append(findings, f)
	}
	return findings
}

// ownPlace returns the innermost call of a launch that no earlier finding of the same fault has.
// A report names each further launch by that, and the line in a shared helper would tell nothing.
func (s *Server) ownPlace(launch *model.Site, f *finding.Finding) source.Span {
	isTold := func(at source.Span) bool {
		return slices.ContainsFunc(s.result.Findings, func(earlier finding.Finding) bool {
			return earlier.Rule == f.Rule && earlier.Span == f.Span && earlier.Kernel == f.Kernel &&
				slices.ContainsFunc(earlier.Notes, func(note finding.Step) bool { return note.Span == at })
		})
	}
	for site := launch; site != nil; site = site.Caller {
		if !isTold(site.Span) {
			return site.Span
		}
	}
	return launch.Span
}

package finding

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

// A Report is the outcome of one check or run.
type Report struct {
	Findings []Finding
	Coverage Coverage
}

// Coverage says how much of the input the analysis understood.
type Coverage struct {
	Files          int
	Calls          int
	CallsAnalysed  int
	Launches       int
	LaunchesLinked int
	Kernels        []KernelCoverage
	Gaps           []Gap
	Run            *RunCoverage // nil unless a program was watched
}

// RunCoverage counts the launches that a watched program made.
type RunCoverage struct {
	Launches    int
	Checked     int // for bounds, flags, alignment and divergence
	RaceChecked int // also for races and unset memory
}

// A KernelCoverage says whether a kernel's definition was checked against a host.
type KernelCoverage struct {
	Name string
	Span source.Span
	// Reason says why it was not, and which setting would help. It is empty if it was.
	Reason string
}

// AgainstHost reports whether the number, sizes and types of the kernel's arguments were compared with a host's.
func (k KernelCoverage) AgainstHost() bool { return k.Reason == "" }

// Add joins the report of other files to r.
func (r *Report) Add(other Report) {
	r.Findings = Sorted(append(r.Findings, other.Findings...))
	c, more := &r.Coverage, other.Coverage
	c.Files += more.Files
	c.Calls += more.Calls
	c.CallsAnalysed += more.CallsAnalysed
	c.Launches += more.Launches
	c.LaunchesLinked += more.LaunchesLinked
	if more.Run != nil {
		sum := *cmp.Or(c.Run, &RunCoverage{})
		sum.Launches += more.Run.Launches
		sum.Checked += more.Run.Checked
		sum.RaceChecked += more.Run.RaceChecked
		c.Run = &sum
	}
	c.Kernels = append(c.Kernels, more.Kernels...)
	c.Gaps = append(c.Gaps, more.Gaps...)
	slices.SortFunc(c.Gaps, func(a, b Gap) int {
		return cmp.Or(source.Compare(a.Span, b.Span), cmp.Compare(a.Reason, b.Reason))
	})
	c.Gaps = slices.CompactFunc(c.Gaps, func(a, b Gap) bool {
		return a.Reason == b.Reason && source.Compare(a.Span, b.Span) == 0
	})
}

// Shorten cuts the middle out of any text that quotes an outsized expression.
func (r *Report) Shorten() {
	for i := range r.Findings {
		r.Findings[i].Reword(shorten)
	}
	for i := range r.Coverage.Gaps {
		r.Coverage.Gaps[i].Reason = shorten(r.Coverage.Gaps[i].Reason)
	}
}

func shorten(text string) string {
	const kept = 250 // bytes at each end
	if len(text) <= 2*kept {
		return text
	}
	return strings.ToValidUTF8(text[:kept]+" ... "+text[len(text)-kept:], "")
}

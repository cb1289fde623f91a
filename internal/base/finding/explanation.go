package finding

import "github.com/cllint/cllint/internal/base/source"

// An Explanation is what the analysis knew at one line.
type Explanation struct {
	Line     source.Span
	Findings []Explained
	Calls    []Visit
	// Gaps are those of the line's file.
	Gaps []Gap
}

// An Explained is a finding, judged, with what became of it.
type Explained struct {
	Finding
	// Raised is its level before it was judged.
	Raised Severity
	// Hidden says why a check does not show it, if it does not.
	Hidden string
}

// A Visit is an OpenCL call as one path made it.
type Visit struct {
	Span  source.Span
	Name  string
	Path  []Step
	Facts []Fact
}

// A Fact is what was known of one argument.
type Fact struct {
	Text string
	// Sources say where its unknown parts came from, and what it assumes.
	Sources []Step
}

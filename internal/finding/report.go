package finding

import "github.com/cllint/cllint/internal/source"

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
	Gaps           []Gap
}

// A Gap is something that was not analysed.
type Gap struct {
	Span   source.Span
	Reason string
}

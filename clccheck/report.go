package clccheck

import "fmt"

// A Report is the outcome of a check.
type Report struct {
	Findings []Finding // in the order of their positions
	Coverage Coverage
}

// A Finding is one cause of trouble. Its rule's id is permanent; its texts are for people, and may change.
type Finding struct {
	Rule       string
	Severity   Severity
	Message    string
	Start, End Position // End is exclusive
	Function   string   // the enclosing function or kernel, if there is one
	Notes      []Remark
	Help       string
	// Assumptions are the guesses that the finding rests on. Severity allows for them.
	Assumptions []Assumption
	// Confirmation is nil, unless the finding comes from Confirm of package harness.
	Confirmation *Confirmation
}

// Severity says how sure and how serious a finding is.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// A Position is a place in a file. File is absolute; Line and Column, which counts bytes, start at 1.
// What is not known is zero. In a run of a program without debug information, File is the program and Line an address in it.
type Position struct {
	File         string
	Line, Column int
}

// String returns "file:line:column".
func (p Position) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

// A Remark is a message about a place.
type Remark struct {
	Position Position
	Message  string
}

// An Assumption is something that the analysis took to be true without seeing it.
type Assumption struct {
	Kind     string // as "cllint explain" takes it
	Position Position
	Message  string // continues "this assumes that"
}

// A Confirmation is what a device said about a finding.
type Confirmation struct {
	Verdict  Verdict
	Device   string // empty if nothing ran
	Evidence string // what was observed, or why nothing ran
}

// Verdict says whether a finding's fault was observed.
type Verdict string

// The verdicts.
const (
	Confirmed     Verdict = "confirmed"
	NotReproduced Verdict = "not-reproduced" // that code ran and was fine
	NotRun        Verdict = "not-run"
)

// Coverage says how much of the input was understood.
type Coverage struct {
	Files                    int
	Calls, CallsAnalysed     int      // OpenCL call sites
	Launches, LaunchesLinked int      // a launch is linked if its kernel's text was found
	Gaps                     []Remark // what was not analysed, and why
}

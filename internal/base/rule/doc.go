// Package rule describes a rule to its users. Each rule's file holds one Doc,
// from which the explain command and the manual are made.
package rule

import "github.com/cllint/cllint/internal/base/finding"

// Doc is a rule's identity and documentation.
type Doc struct {
	ID      string
	Level   finding.Severity // the usual level
	Summary string           // one line
	What    string           // when it fires, and which look-alikes it leaves alone
	Why     string
	Spec    string // the section of the specification, if there is one

	// Bad must raise this rule and Good must raise nothing: both run as tests.
	Language  Language
	Bad, Good string

	Input       Input
	ConfirmedBy Confirmer
}

// Language is the language of a rule's examples.
type Language string

// The languages, spelled as Markdown code fences spell them.
const (
	C      Language = "c"
	CPP    Language = "cpp"
	Kernel Language = "opencl"
	Go     Language = "go"
)

// Input is the set of things a rule can work on.
type Input uint8

// The inputs.
const (
	Source Input = 1 << iota
	Trace
)

// Confirmer is the set of ways in which the harness can observe a rule's fault.
type Confirmer uint8

// The confirmers.
const (
	Driver Confirmer = 1 << iota // the same calls are put to the driver
	Replay                       // the kernel is run instrumented
	Watch                        // the program is run under watch
)

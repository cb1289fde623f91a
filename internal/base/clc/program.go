// Package clc describes a program in OpenCL C, as a host hands it to the driver.
package clc

import (
	"strings"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
)

// A Program is kernel text and how the host builds it.
type Program struct {
	Source  source.Text // may have holes
	Options string      // may have holes
	// OnlyNumbersUnknown is true if each hole of Options is a number, so that none hides an option.
	OnlyNumbersUnknown bool
	From               string // the host file; relative -I paths are looked for from there
	// Headers are the embedded headers of clCompileProgram, by include name.
	Headers map[string]source.Text
	// Linked are the other compiled programs that clLinkProgram joins with this one.
	Linked []Program
	// Partial is true if more may be linked in, so that an undefined function is no error.
	Partial bool
	// Assumed is what it takes for the host to build this text with these options.
	Assumed evidence.Set `json:"-"`
}

// Parts returns the program and those linked with it, which are compiled each on its own. Empty ones are left out.
func (p Program) Parts() (parts []Program) {
	// A length often counts the terminator, which drivers take for the end of the text.
	if end := len(strings.TrimRight(p.Source.Bytes, "\x00")); end > 0 {
		p.Source = p.Source.Slice(0, end)
		parts = append(parts, p)
	}
	for _, linked := range p.Linked {
		parts = append(parts, linked.Parts()...)
	}
	return parts
}

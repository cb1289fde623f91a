package value

import (
	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
)

// A Locale is one that the program has chosen, and that may have a decimal comma.
type Locale struct {
	Set source.Span
	By  string // the function or class that sets it
	// Assumed is what it takes for the locale to be in force where it is used.
	Assumed evidence.Set
}

// A LocalNumber is a floating-point number that was written as a locale has it.
type LocalNumber struct {
	Span, Caller source.Span
	Function     string
	Digits       string // as the C locale has them; empty if they are not known
	// Locale returns nil if the program has chosen none. It may run more of the program, so it must wait until all paths are done.
	Locale func() *Locale
	// Mended is true once the program has looked for a comma, which it may then replace.
	Mended bool
}

// A NumberAt is such a number at an offset in a text.
type NumberAt struct {
	*LocalNumber
	Offset int
}

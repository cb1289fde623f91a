package ir

// A Form is how an expression is written, apart from its casts. It tells a rule what the
// programmer meant, in any language, without the rule reading source text.
type Form uint8

// The forms.
const (
	OtherForm Form = iota
	Literal        // a number, written out
	Variable       // a name, or a member of one
	Element        // a[i] or *p, or a member of that
	AddressOf      // &x
	Operation      // arithmetic, written out
	Measure        // sizeof, or arithmetic on one
)

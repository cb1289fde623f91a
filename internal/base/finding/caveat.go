package finding

import (
	"fmt"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
)

// A Caveat is a finding's assumptions of one kind, worded for people.
type Caveat struct {
	Notes []Step
	Help  string // the setting or change that would settle them
}

// Caveats words the finding's assumptions. It names only the first few of a kind, as one remedy serves them all.
func (f Finding) Caveats() []Caveat {
	const shown = 3
	var caveats []Caveat
	for rest := f.Assumptions.All(); len(rest) > 0; {
		kind, count := rest[0].Kind, 0
		caveat := Caveat{Help: fmt.Sprintf("to settle that, %s; see 'cllint explain %s'", kind.Describe().Remedy, kind)}
		for ; len(rest) > 0 && rest[0].Kind == kind; rest = rest[1:] {
			if count++; count <= shown {
				caveat.Notes = append(caveat.Notes, Step{Span: rest[0].Span, Message: "this assumes that " + rest[0].Message})
			}
		}
		if count > shown {
			caveat.Notes[shown-1].Message += fmt.Sprintf(" (and %d more of this kind)", count-shown)
		}
		caveats = append(caveats, caveat)
	}
	return caveats
}

// Steps returns the notes, and then those of the caveats, for formats that link a finding to other places.
func (f Finding) Steps() []Step {
	steps := slices.Clone(f.Notes)
	for _, caveat := range f.Caveats() {
		steps = append(steps, caveat.Notes...)
	}
	return steps
}

// Advice returns the lines that follow the message in formats that have one field for text: the help and the caveats.
func (f Finding) Advice() string {
	var text string
	if f.Help != "" {
		text = "\nhelp: " + f.Help
	}
	for _, caveat := range f.Caveats() {
		for _, note := range caveat.Notes {
			text += "\n" + note.Message
		}
		text += "\nhelp: " + caveat.Help
	}
	return text
}

// Reword passes each text of the finding through a function. Copies of the finding keep theirs.
func (f *Finding) Reword(change func(string) string) {
	f.Message, f.Help, f.Notes = change(f.Message), change(f.Help), slices.Clone(f.Notes)
	for i := range f.Notes {
		f.Notes[i].Message = change(f.Notes[i].Message)
	}
	f.Assumptions = f.Assumptions.Map(func(a evidence.Assumption) evidence.Assumption {
		a.Message = change(a.Message)
		return a
	})
}

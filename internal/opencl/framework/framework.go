// Package framework holds what the user has said, under [functions], that a framework's functions do with kernels.
package framework

import (
	"slices"
	"strings"
	"unicode"
)

// A Position is that of an argument as the user writes the call, from 1. It is 0 if none is given.
type Position int

// This is the Position of the object whose method is called.
const This Position = -1

// A Function is what the user has said of one. The parts that are nil do not apply.
type Function struct {
	Name    string
	Returns *Returns
	Sets    *Sets
	SetsAll *SetsAll
	Launch  *Launch
}

// Returns says that a function gives the kernel of some name, as its result or through Out.
type Returns struct{ Name, File, Options, Out Position }

// Sets says that a function sets one argument of a kernel.
type Sets struct{ Kernel, Index, Size, Value Position }

// SetsAll says that a function's last arguments are those of a kernel: values, or Pairs of a size and a pointer.
type SetsAll struct {
	Kernel, From Position
	Pairs        bool
}

// Launch says that a function launches a kernel.
type Launch struct {
	Kernel, Dimensions Position
	// FixedDimensions is their number, if no argument gives it and it is not 0.
	FixedDimensions int
	// Global and Local hold one array, or a number for each dimension.
	Global, Local []Position
}

// Inputs returns the positions that the function only reads, apart from a list of arguments.
func (f *Function) Inputs() (all []Position) {
	if r := f.Returns; r != nil {
		all = append(all, r.Name, r.File, r.Options)
	}
	if s := f.Sets; s != nil {
		all = append(all, s.Index, s.Size, s.Value)
	}
	if l := f.Launch; l != nil {
		all = slices.Concat(all, []Position{l.Dimensions}, l.Global, l.Local)
	}
	return all
}

// Kernels returns the positions through which the function takes or gives a kernel.
func (f *Function) Kernels() (all []Position) {
	if f.Returns != nil {
		all = append(all, f.Returns.Out)
	}
	if f.Sets != nil {
		all = append(all, f.Sets.Kernel)
	}
	if f.SetsAll != nil {
		all = append(all, f.SetsAll.Kernel)
	}
	if f.Launch != nil {
		all = append(all, f.Launch.Kernel)
	}
	return all
}

// IsInput reports whether the function only reads an argument.
func (f *Function) IsInput(p Position) bool {
	return slices.Contains(f.Inputs(), p) || f.SetsAll != nil && p >= f.SetsAll.From
}

// Explains reports whether the description says what the function does with an argument.
func (f *Function) Explains(p Position) bool { return f.IsInput(p) || slices.Contains(f.Kernels(), p) }

// Functions are those of a project.
type Functions []*Function

// Find returns the description of a function as a front end names it, or nil. A description may
// leave out the outer namespaces and packages; the one that leaves out least counts.
func (all Functions) Find(name string) (found *Function) {
	if len(all) == 0 {
		return nil
	}
	parts, longest := Parts(name), 0
	for _, f := range all {
		if len(parts) == 0 || !strings.Contains(f.Name, parts[len(parts)-1]) {
			continue
		}
		if own := Parts(f.Name); longest < len(own) && len(own) <= len(parts) && slices.Equal(own, parts[len(parts)-len(own):]) {
			found, longest = f, len(own)
		}
	}
	return found
}

// Parts returns the words of a qualified name, without its parameters and template arguments.
func Parts(name string) []string {
	if strings.HasPrefix(name, "(") { // the receiver of a Go method
		name = strings.Replace(name[1:], ")", "", 1)
	}
	depth := 0
	plain := strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("(<[", r):
			depth++
		case strings.ContainsRune(")>]", r):
			depth--
		case depth == 0 && (unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_~$", r)):
			return r
		}
		return ' '
	}, name)
	return slices.DeleteFunc(strings.Fields(plain), func(word string) bool { return word == "const" })
}

// Package libc models the functions of the C library. To add one, give its name and
// what it does in the switch of the file for its kind.
package libc

import (
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// A Library is the C library as one entry point uses it.
type Library struct {
	engine  Engine
	mem     *memory.Memory
	symbols *value.Symbols
	reals   *arith.Reals
	files   source.Reader
	folders []string // in which the user has said that files lie
	// opened holds the content of each file that was opened, which is taken to succeed.
	// The position is a scalar in the file's block, so that each path has its own.
	opened      map[*sym.Symbol]*memory.Text
	environment value.Memo
	parsed      value.Memo // numbers that were read from unknown text
	locales     locales
}

// Engine is what a model needs beyond memory.
type Engine interface {
	// Reads and Writes tell of an access by the program.
	Reads(address, size sym.Expr, element *ir.Type)
	Writes(address, size sym.Expr, element *ir.Type)
	Copy(to, from, size sym.Expr)
	Free(address sym.Expr)
	// Share tells that the program has shown a value, so that a status in it is not ignored.
	Share(e sym.Expr)
	// Lend lets code that is not seen read all that an address leads to.
	Lend(address sym.Expr)
	Multiply(a, b value.Value) value.Value
	// Function returns the address of a function.
	Function(name string) value.Value
	// Here returns the place in the user's code.
	Here() source.Span
	// Caller returns the user's function that is being run, and its call if it has one.
	Caller() (function string, call source.Span)
	// Unit returns the unit of the user's code that is being run.
	Unit() *ir.Unit
	// LoadsBinaries reports whether the program can build from a compiled binary.
	LoadsBinaries() bool
}

// New returns a library that has opened no file. Files may be nil.
func New(engine Engine, mem *memory.Memory, symbols *value.Symbols, files source.Reader, folders []string) *Library {
	return &Library{engine: engine, mem: mem, symbols: symbols, reals: arith.NewReals(symbols), files: files, folders: folders, opened: map[*sym.Symbol]*memory.Text{}}
}

// A Model does what a function does, and returns its result.
type Model func(*Library, Args) value.Value

// Lookup returns the model of a C function, or nil. If needsText, the model must know which of several strings or blocks it is given.
func Lookup(name string) (model Model, needsText bool) {
	for _, family := range [...]func(string) Model{memoryFunction, stringFunction, fileFunction} {
		if model = family(name); model != nil {
			return model, true
		}
	}
	if model = numberFunction(name); model != nil {
		return model, false
	}
	return harmlessFunction(name), false
}

// Intrinsic is Lookup for those of the functions of package ir that are the C library's work.
func Intrinsic(name string) (model Model, needsText bool) {
	switch name {
	case ir.Format:
		return func(lib *Library, args Args) value.Value {
			return lib.mem.NewString(lib.format(0, args.Expr(0), args.From(1)))
		}, true
	case ir.FormatIn:
		return func(lib *Library, args Args) value.Value {
			return lib.mem.NewString(lib.format(lib.localeOf(args.Expr(0)), args.Expr(1), args.From(2)))
		}, true
	case ir.Locale:
		return makeLocale, true
	case ir.CurrentLocale:
		return currentLocale, false
	case ir.GlobalLocale:
		return setGlobalLocale, false
	case ir.ReadFile:
		return func(lib *Library, args Args) value.Value { return lib.mem.NewString(lib.fileText(args.Expr(0))) }, true
	case ir.Input:
		return func(lib *Library, args Args) value.Value { return lib.input(nil, args.Expr(0).Is(1)) }, false
	case ir.Resize:
		return resize, false
	case ir.Writes:
		return func(lib *Library, args Args) value.Value { return lib.setBytes(args.Value(0), args.Expr(1), false) }, false
	}
	return nil, false
}

// IsNumeric reports whether a function only computes a number.
func IsNumeric(name string) bool { return numberFunction(name) != nil }

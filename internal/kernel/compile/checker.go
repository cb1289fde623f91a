package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/cllint/cllint/internal/cfront/ast"
	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/finding"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/launch"
	"github.com/cllint/cllint/internal/source"
)

// maxFindings bounds the findings of one program: past it they are likely to be one another's consequences.
const maxFindings = 20

// A checker types one separately compiled program.
type checker struct {
	*linker
	home    source.Span // where the text starts
	options options
	doubts  doubts
	// open is true if text or options that are not seen may declare names.
	open bool
	// muted is true if the text is not known to be OpenCL C as the compiler gets it.
	muted   bool
	garbled bool
	// unread counts the parts of the text that were not understood.
	unread   int
	findings []finding.Finding
	unknown  []*ast.Name // the first use of each name that is not declared
	untyped  source.Span // the first code that could not be typed
	partial  source.Span // the first function that is not fully understood
	missing  map[string]bool

	symbols  map[string]*symbol // a tag is kept under "struct NAME" and the like
	shadowed []string           // the names declared in the open scopes, in order
	depth    int                // 0 at program scope, 1 in a function's outermost block
	tags     map[ast.Type]*tree.Type

	fn       *tree.Func // nil at program scope
	loops    int
	switches []*tree.Switch
}

// A symbol is what a name stands for: a variable, a type, functions or an enumerator.
type symbol struct {
	variable *tree.Var
	typ      qualified
	funcs    []*tree.Func
	value    tree.Expr
	depth    int
	outer    *symbol
	doubted  bool // it put its name in doubt
}

func newChecker(l *linker, program launch.Program, alone bool) *checker {
	c := &checker{
		linker:  l,
		home:    program.Source.Span(0, 1),
		options: parseOptions(program.Options),
		garbled: garbled(program.Source),
		missing: map[string]bool{},
		symbols: map[string]*symbol{},
		tags:    map[ast.Type]*tree.Type{},
	}
	if !c.home.IsValid() {
		c.home = source.Span{File: program.From, Line: 1, Col: 1, EndLine: 1, EndCol: 1}
	}
	c.options.open = c.options.open || alone
	c.open = c.options.open || !program.Source.Known()
	c.muted = c.garbled || c.options.cpp
	l.Unit.Version = max(l.Unit.Version, c.options.version)
	return c
}

// before20 reports whether the language is certainly OpenCL C 1.x, as it is without -cl-std.
func (c *checker) before20() bool {
	return c.options.version < 200 && (c.options.version != 0 || !c.options.open)
}

func (c *checker) enter() (mark int) {
	c.depth++
	return len(c.shadowed)
}

func (c *checker) leave(mark int) {
	for _, name := range slices.Backward(c.shadowed[mark:]) {
		s := c.symbols[name]
		if s.doubted {
			delete(c.doubts.names, name)
		}
		c.symbols[name] = s.outer
	}
	c.shadowed = c.shadowed[:mark]
	c.depth--
}

// declare brings a name into scope. If its declaration is in doubt, so are its uses.
func (c *checker) declare(name string, s *symbol, doubted bool) {
	s.depth, s.outer = c.depth, c.symbols[name]
	if doubted && !c.doubts.names[name] {
		s.doubted, c.doubts.names[name] = true, true
	}
	c.symbols[name] = s
	c.shadowed = append(c.shadowed, name)
}

// reject reports what every compiler rejects, unless the real build may see other code there.
func (c *checker) reject(at ast.Node, help, format string, args ...any) {
	c.report(at.Tokens(), finding.Finding{Message: fmt.Sprintf(format, args...), Help: help})
}

func (c *checker) report(at token.Range, f finding.Finding) {
	f.Rule, f.Severity = cmp.Or(f.Rule, CompileRule), cmp.Or(f.Severity, finding.Error)
	f.Span = cmp.Or(f.Span, at.Span(), c.home)
	repeats := func(other finding.Finding) bool {
		return other.Span.File == f.Span.File && other.Span.Line == f.Span.Line && other.Rule == f.Rule
	}
	if len(c.findings) == maxFindings || slices.ContainsFunc(c.findings, repeats) || c.doubts.hold(at) {
		return
	}
	if c.fn != nil {
		f.Function = c.fn.Name
	}
	if first := at.First(); first.InMacroBody() && first.Spelling().IsValid() {
		f.Notes = append(f.Notes, finding.Step{Span: first.Spelling(), Message: "expanded from '" + first.Macro() + "'"})
	}
	c.findings = append(c.findings, f)
}

func (c *checker) gap(at source.Span, format string, args ...any) {
	c.Gaps = append(c.Gaps, finding.Gap{Span: cmp.Or(at, c.home), Reason: fmt.Sprintf(format, args...)})
}

// broken marks the current function as not fully understood.
func (c *checker) broken() {
	if c.fn != nil {
		c.fn.Broken = true
		c.partial = cmp.Or(c.partial, c.fn.At)
	}
}

// undeclared deals with a name that nothing declares: a fault if all is known, and otherwise a gap.
func (c *checker) undeclared(name *ast.Name, what string) {
	c.broken()
	if c.missing[name.Ident] {
		return
	}
	c.missing[name.Ident] = true
	if c.open || c.muted || c.unread > 0 || isVendorName(name.Ident) || c.doubts.skipped[name.Ident] || c.doubts.hold(name.Range) {
		c.unknown = append(c.unknown, name)
		if name.Ident != unknownValue {
			c.Unknown = append(c.Unknown, name.Ident)
		}
	} else if len(c.missing) <= maxFindings {
		c.reject(name, c.adviceFor(name.Ident), "the %s '%s' is not declared in the program or its build options", what, name.Ident)
	}
}

func (c *checker) adviceFor(name string) string {
	if bare := strings.TrimSuffix(name, "f"); isBuiltin(bare) {
		return "OpenCL C overloads '" + bare + "' for every floating-point type"
	}
	if bare := strings.TrimPrefix(name, "cl_"); builtinType(bare) != nil {
		return "'" + name + "' is the host's name; kernels say '" + bare + "'"
	}
	nearest, distance := "", min(len(name)/3, 2)+1
	for _, candidate := range slices.Concat(c.shadowed, commonBuiltins[:]) {
		if d := levenshtein.ComputeDistance(name, candidate); d < distance {
			nearest, distance = candidate, d
		}
	}
	if nearest == "" {
		return ""
	}
	return "did you mean '" + nearest + "'?"
}

// conclude hands over the findings and gaps.
func (c *checker) conclude(file *ast.File) {
	if !c.muted && (!c.open || len(c.Kernels) > 0 || c.unread == 0) {
		c.Findings = append(c.Findings, c.findings...)
	}
	switch {
	case c.garbled || len(c.Findings) > 0 && !c.open && c.unread > 0:
		// What is missing follows from the fault that is reported.
	case len(c.unknown) > 0:
		c.gap(c.unknown[0].Span(), "kernel code is analysed in part: it uses %s, which the known text and build options do not define", c.listUnknown())
	case cmp.Or(c.untyped, c.partial).IsValid() && len(c.Gaps) == 0 && !slices.ContainsFunc(c.Findings, isError):
		c.gap(cmp.Or(c.untyped, c.partial), "kernel code is analysed in part: this could not be typed")
	}
	if c.open || c.unread > 0 || c.garbled || len(file.Bad) > 0 || len(c.doubts.skipped) > 0 && c.mayHideKernels() {
		c.Unit.Complete = false
	}
	c.whole = c.whole && c.Unit.Complete && len(c.doubts.skipped) == 0
}

func isError(f finding.Finding) bool { return f.Severity == finding.Error }

// mayHideKernels reports whether a branch that the real build may take could define a kernel.
func (c *checker) mayHideKernels() bool {
	for _, word := range [...]string{"kernel", "__kernel", "include", "define", "("} {
		if c.doubts.skipped[word] {
			return true
		}
	}
	return false
}

func (c *checker) listUnknown() string {
	const shown = 3
	var names []string
	for _, name := range c.unknown[:min(shown, len(c.unknown))] {
		if name.Ident == unknownValue {
			names = append(names, "the value of '"+name.First().Macro()+"'")
		} else {
			names = append(names, "'"+name.Ident+"'")
		}
	}
	list := strings.Join(names, ", ")
	if more := len(c.unknown) - shown; more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	return list
}

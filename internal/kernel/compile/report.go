package compile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// maxFindings bounds the findings of one level in one program: past it they are likely to be one another's consequences.
const maxFindings = 20

// maxNotes bounds the other places that one finding names.
const maxNotes = 5

// reject reports what every compiler rejects, unless the real build may see other code there.
func (c *checker) reject(at ast.Node, help, format string, args ...any) {
	c.report(at.Tokens(), finding.Finding{Message: fmt.Sprintf(format, args...), Help: help})
}

// forbid is reject for code whose tree is right even so.
func (c *checker) forbid(at ast.Node, help, format string, args ...any) {
	c.breach(at.Tokens(), finding.Finding{Message: fmt.Sprintf(format, args...), Help: help})
}

// warn is forbid for what some compilers accept.
func (c *checker) warn(at ast.Node, help, format string, args ...any) {
	c.breach(at.Tokens(), finding.Finding{Severity: finding.Warning, Message: fmt.Sprintf(format, args...), Help: help})
}

// breach reports a broken constraint, unless a driver has accepted the program.
func (c *checker) breach(at token.Range, f finding.Finding) {
	if c.driver == nil {
		c.report(at, f)
	}
}

// tolerate reports what most compilers only warn of.
func (c *checker) tolerate(at token.Range, f finding.Finding) {
	before := len(c.findings)
	f.Severity = finding.Warning
	if c.report(at, f); len(c.findings) > before {
		c.tolerated = append(c.tolerated, c.findings[before].Span)
	}
}

func (l *linker) addTolerated(f finding.Finding) {
	l.Findings, l.tolerated = append(l.Findings, f), append(l.tolerated, f.Span)
}

func (c *checker) report(at token.Range, f finding.Finding) {
	f.Rule, f.Severity = cmp.Or(f.Rule, CompileRule), cmp.Or(f.Severity, finding.Error)
	f.Span, f.Severity = cmp.Or(f.Span, at.Span(), c.home), finding.Judge(f)
	repeats := func(other finding.Finding) bool {
		return other.Span.File == f.Span.File && other.Span.Line == f.Span.Line && other.Rule == f.Rule && other.Severity >= f.Severity
	}
	if c.counts[f.Severity] == maxFindings || slices.ContainsFunc(c.findings, repeats) || c.uncertainty.hold(at) {
		return
	}
	c.counts[f.Severity]++
	if c.fn != nil {
		f.Function = c.fn.Name
	}
	if first := at.First(); first.InMacroBody() && first.Spelling().IsValid() {
		f.Notes = append(f.Notes, finding.Step{Span: first.Spelling(), Message: "expanded from '" + first.Macro() + "'"})
	}
	c.findings = append(c.findings, f)
}

func (c *checker) gap(cause finding.Cause, at source.Span, format string, args ...any) {
	c.Gaps = append(c.Gaps, finding.Gap{Span: cmp.Or(at, c.home), Cause: cause, Reason: fmt.Sprintf(format, args...)})
}

// broken marks the current function as not fully understood.
func (c *checker) broken() {
	if c.fn != nil {
		c.fn.Broken = true
		c.partial = cmp.Or(c.partial, c.fn.At)
	}
}

func (c *checker) cannotType(at source.Span) {
	c.broken()
	c.untyped = cmp.Or(c.untyped, at)
}

// conclude hands over the findings and gaps.
func (c *checker) conclude(file *ast.File) {
	if !c.muted && (!c.open || len(c.Kernels) > 0 || c.unread == 0) {
		c.Findings = append(c.Findings, c.findings...)
	}
	switch {
	case c.garbled || slices.ContainsFunc(c.Findings, isError) && !c.open && c.unread > 0:
		// What is missing follows from the fault that is reported.
	case len(c.unknown) > 0:
		c.gap(finding.KernelOptions, c.unknown[0].Span(), "kernel code is analysed in part: it uses %s, which the known text and build options do not define", c.listUnknown())
	case cmp.Or(c.untyped, c.partial).IsValid() && len(c.Gaps) == 0 && !slices.ContainsFunc(c.Findings, isError):
		c.gap(finding.KernelNotUnderstood, cmp.Or(c.untyped, c.partial), "kernel code is analysed in part: this could not be typed")
	}
	if c.open || c.unread > 0 || c.garbled || len(file.Bad) > 0 || len(c.uncertainty.skipped) > 0 && c.mayHideKernels() {
		c.Unit.Complete = false
	}
	c.whole = c.whole && c.Unit.Complete && len(c.uncertainty.skipped) == 0
}

func isError(f finding.Finding) bool { return f.Severity == finding.Error }

// mayHideKernels reports whether a branch that the real build may take could define a kernel.
func (c *checker) mayHideKernels() bool {
	for _, word := range [...]string{"kernel", "__kernel", "include", "define", "("} {
		if c.uncertainty.skipped[word] {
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

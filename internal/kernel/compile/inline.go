package compile

import (
	"slices"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/kernel/tree"
)

// noteLinkage records whether a declaration leaves its function without an external definition, as all
// must for that to be so. A compiler has to expand the calls of one that is always_inline.
func (c *checker) noteLinkage(d *ast.FuncDecl, f *tree.Func) {
	plain := d.Specs&(ast.Inline|ast.Static|ast.Extern|ast.Kernel) == ast.Inline && !c.muted &&
		d.Attrs.Find("always_inline") == nil && d.Attrs.Find("gnu_inline") == nil && !c.uncertainty.hold(signatureOf(d))
	if before, seen := c.onlyInline[f]; before || !seen {
		c.onlyInline[f] = plain
	}
}

// checkInline reports the plain inline functions that kernels call. It is a habit, so a file gets one finding.
func (l *linker) checkInline() {
	unlinked := func(f *tree.Func) bool {
		return l.onlyInline[f] && f.Body != nil && f.At.IsValid() &&
			!slices.ContainsFunc(l.external[f.Name], func(g *tree.Func) bool { return !l.onlyInline[g] && g.Body != nil && !g.Overloadable })
	}
	if !slices.ContainsFunc(l.Unit.Funcs, unlinked) {
		return
	}
	called := map[*tree.Func]bool{}
	for _, f := range l.Unit.Used() {
		called[f] = true
	}
	reported := map[string]int{} // the index of each file's finding
	for _, f := range l.Unit.Funcs {
		if !called[f] || !unlinked(f) {
			continue
		}
		if i, ok := reported[f.At.File]; !ok {
			reported[f.At.File] = len(l.Findings)
			l.addTolerated(finding.Finding{
				Rule: InlineRule, Severity: finding.Note, Span: f.At, Function: f.Name,
				Message: "'" + f.Name + "' is plain inline, so a call that the compiler does not expand has no definition to link to",
				Help:    "write 'static inline', or drop 'inline'",
			})
		} else if first := &l.Findings[i]; len(first.Notes) < maxNotes {
			first.Notes = append(first.Notes, finding.Step{Span: f.At, Message: "so is '" + f.Name + "'"})
		}
	}
}

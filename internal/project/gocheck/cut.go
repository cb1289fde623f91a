package gocheck

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/front/golang/cgo"
)

var includeLine = regexp.MustCompile(`#[ \t]*(include|import)[ \t]*[<"][^>"]*[>"]`)

// stub is the body that a function gets, so that its callers still build. The lowering never sees it.
const stub = `{panic("cut out")`

// A cut is what has been taken out of one file, in the overlay. What is left keeps its lines and columns.
type cut struct {
	path, cause string
	overlay     map[string][]byte
	text        []byte
	fset        *token.FileSet
	syntax      *ast.File // of the text; nil if that is not Go that parses

	made, whole bool
	dropped     []ast.Node
	stubbed     []*ast.FuncDecl
}

func (l *loader) cutIn(path, cause string) *cut {
	if c := l.cuts[path]; c != nil && c.made {
		return c
	}
	text, _ := l.files.Read(path) // the go command has just read it
	c := &cut{path: path, cause: cause, overlay: l.config.Overlay, text: []byte(text), fset: token.NewFileSet()}
	if syntax, err := parser.ParseFile(c.fset, path, text, parser.SkipObjectResolution); err == nil {
		c.syntax = syntax
	}
	l.cuts[path] = c
	return c
}

func (c *cut) offset(pos token.Pos) int { return c.fset.PositionFor(pos, false).Offset }

// lineAt returns the offsets at which a line starts and ends.
func (c *cut) lineAt(line int) (start, end int) {
	for text := range bytes.Lines(c.text) {
		if start, end, line = end, end+len(text), line-1; line == 0 {
			break
		}
	}
	return start, end
}

// dropInclude drops an #include, which may share its line with the marks of a comment.
func (c *cut) dropInclude(line int) bool {
	start, end := c.lineAt(line)
	at := includeLine.FindIndex(c.text[start:end])
	if at == nil {
		return false
	}
	copy(c.text[start+at[0]:], cgo.Blank(c.text[start+at[0]:start+at[1]]))
	return c.write()
}

func (c *cut) dropImport(path string) bool {
	if c.syntax == nil {
		return false
	}
	i := slices.IndexFunc(c.syntax.Imports, func(spec *ast.ImportSpec) bool { return unquoted(spec.Path) == path })
	return i >= 0 && c.dropOffset(c.offset(c.syntax.Imports[i].Pos()))
}

func (c *cut) dropAt(line, column int) bool {
	start, end := c.lineAt(line)
	// Columns in cgo's output can lie beyond the user's line.
	return c.dropOffset(min(start+max(column, 1)-1, start+len(bytes.TrimRight(c.text[start:end], " \t\r\n"))-1))
}

// dropOffset drops the least that holds a byte: a function's body, one name of a group, a declaration, or the file.
func (c *cut) dropOffset(offset int) bool {
	holds := func(node ast.Node) bool { return c.offset(node.Pos()) <= offset && offset < c.offset(node.End()) }
	i := -1
	if c.syntax != nil {
		i = slices.IndexFunc(c.syntax.Decls, func(decl ast.Decl) bool { return holds(decl) })
	}
	if i < 0 {
		was := c.whole
		c.whole = true
		return !was && c.write()
	}
	node := ast.Node(c.syntax.Decls[i])
	switch decl := node.(type) {
	case *ast.FuncDecl:
		if decl.Body != nil && holds(decl.Body) {
			if slices.Contains(c.stubbed, decl) {
				return false
			}
			c.stubbed = append(c.stubbed, decl)
			return c.write()
		}
	case *ast.GenDecl:
		// The constants of a group count from its start, so they go together.
		if j := slices.IndexFunc(decl.Specs, func(spec ast.Spec) bool { return holds(spec) }); j >= 0 && decl.Lparen.IsValid() && decl.Tok != token.CONST {
			node = decl.Specs[j]
		}
	}
	if slices.Contains(c.dropped, node) {
		return false
	}
	c.dropped = append(c.dropped, node)
	return c.write()
}

// write puts what is left of the file into the overlay, and returns true.
func (c *cut) write() bool {
	c.made = true
	text := bytes.Clone(c.text)
	for _, node := range c.dropped {
		copy(text[c.offset(node.Pos()):], cgo.Blank(text[c.offset(node.Pos()):c.offset(node.End())]))
	}
	// From the end, since a stub may be longer than the first line of the body.
	for _, decl := range slices.Backward(slices.SortedFunc(slices.Values(c.stubbed), func(a, b *ast.FuncDecl) int { return int(a.Pos() - b.Pos()) })) {
		if from, to := c.offset(decl.Body.Lbrace), c.offset(decl.Body.Rbrace); !slices.Contains(c.dropped, ast.Node(decl)) {
			text = slices.Replace(text, from, to, append([]byte(stub), cgo.Blank(text[from:to])...)...)
		}
	}
	switch {
	case c.whole && filepath.Ext(c.path) == ".go":
		text = []byte("//go:build ignore\n\npackage ignored\n")
	case c.whole:
		text = []byte("\n") // only cgo goes without a C file; the C front end reads it as it is
	}
	c.overlay[c.path] = text
	return true
}

// applyCuts makes gaps of what was cut out of a package, and takes the stubs out of its syntax. It reports whether it has lost code.
func (l *loader) applyCuts(p *packages.Package) (partial bool) {
	for _, path := range slices.Concat(p.GoFiles, p.IgnoredFiles) {
		c := l.cuts[path]
		if c == nil || !c.made || filepath.Ext(path) != ".go" || isTest(path) && p.ForTest == "" && !c.whole {
			continue
		}
		lost := c.lost()
		partial = partial || !isTest(path) && (c.whole || len(lost) > 0)
		switch {
		case !l.asked(p):
		case c.whole:
			l.lose(path, c.cause)
		case len(lost) > 0:
			l.Gaps, l.Partial = append(l.Gaps, c.gap(lost)), append(l.Partial, path)
		}
	}
	for _, file := range p.Syntax {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && l.isStubbed(p.Fset.Position(decl.Name.Pos())) {
				decl.Body = nil
			}
		}
	}
	if partial {
		l.Partial = append(l.Partial, p.GoFiles...)
	}
	return partial
}

func (l *loader) isStubbed(name token.Position) bool {
	c := l.cuts[name.Filename]
	return c != nil && slices.ContainsFunc(c.stubbed, func(decl *ast.FuncDecl) bool { return c.fset.Position(decl.Name.Pos()).Line == name.Line })
}

// lost returns the names of the declarations that were cut out, in order.
func (c *cut) lost() []*ast.Ident {
	var names []*ast.Ident
	for _, decl := range c.stubbed {
		names = append(names, decl.Name)
	}
	for _, node := range c.dropped {
		if decl, ok := node.(*ast.GenDecl); ok && len(decl.Specs) > 0 {
			node = decl.Specs[0]
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			names = append(names, node.Name)
		case *ast.TypeSpec:
			names = append(names, node.Name)
		case *ast.ValueSpec:
			names = append(names, node.Names[0])
		}
	}
	slices.SortFunc(names, func(a, b *ast.Ident) int { return int(a.Pos() - b.Pos()) })
	return slices.Compact(names)
}

func (c *cut) gap(lost []*ast.Ident) finding.Gap {
	what := fmt.Sprintf("'%s' was", lost[0].Name)
	if len(lost) > 1 {
		what = fmt.Sprintf("'%s' and %d more in this file were", lost[0].Name, len(lost)-1)
	}
	return finding.Gap{Span: spanAt(c.fset, lost[0].Pos()), Cause: finding.GoBuild, Reason: what + " not analysed: " + c.cause}
}

package lower

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang/cgo"
)

// syntax leads from SSA's positions back to what the user wrote.
type syntax struct {
	fset  *token.FileSet
	files []*ast.File
	info  *types.Info
	own   *types.Package

	exprs map[token.Pos]ast.Expr // by the position that SSA gives their instructions
	calls []*ast.CallExpr
	// values holds the initialisers of constants, of the package's variables and of cgo's temporaries.
	values map[types.Object]ast.Expr
	embeds map[types.Object]string // the patterns of go:embed
	// wrappers holds the closure that cgo has put around a call of C.
	wrappers map[*ast.CallExpr]*ast.FuncLit
	// beforeCgo holds the places of the arguments of each call in a cgo file, by its nameSpan.
	beforeCgo map[source.Span][]source.Span
}

const embedDirective = "//go:embed "

func newSyntax(pass *analysis.Pass, originals []*cgo.File) *syntax {
	s := &syntax{
		fset: pass.Fset, files: pass.Files, info: pass.TypesInfo, own: pass.Pkg,
		exprs: map[token.Pos]ast.Expr{}, values: map[types.Object]ast.Expr{},
		embeds: map[types.Object]string{}, wrappers: map[*ast.CallExpr]*ast.FuncLit{}, beforeCgo: argumentSpans(originals),
	}
	for _, file := range s.files {
		ast.PreorderStack(file, nil, func(node ast.Node, stack []ast.Node) bool {
			s.index(node, stack)
			decl, ok := node.(*ast.FuncDecl)
			return !ok || !isCgoName(decl.Name.Name)
		})
	}
	return s
}

func (s *syntax) index(node ast.Node, stack []ast.Node) {
	switch node := node.(type) {
	case *ast.Ident:
		if s.exprs[node.Pos()] == nil {
			s.exprs[node.Pos()] = node
		}
	case *ast.SelectorExpr:
		s.exprs[node.Sel.Pos()] = node
	case *ast.IndexExpr:
		s.exprs[node.Lbrack] = node
	case *ast.StarExpr:
		s.exprs[node.Star] = node
	case *ast.CompositeLit:
		s.exprs[node.Lbrace] = node
	case *ast.CallExpr:
		s.exprs[node.Lparen], s.calls = node, append(s.calls, node)
		s.indexWrapper(node, stack)
	case *ast.ValueSpec:
		s.indexSpec(node, stack[len(stack)-1].(*ast.GenDecl))
	case *ast.AssignStmt:
		if name, ok := node.Lhs[0].(*ast.Ident); ok && node.Tok == token.DEFINE && isCgoName(name.Name) {
			s.values[s.info.Defs[name]] = node.Rhs[0]
		}
	}
}

func (s *syntax) indexSpec(spec *ast.ValueSpec, decl *ast.GenDecl) {
	if len(spec.Values) == len(spec.Names) {
		for i, name := range spec.Names {
			s.values[s.info.Defs[name]] = spec.Values[i]
		}
	}
	if doc := cmp.Or(spec.Doc, decl.Doc); doc != nil {
		for _, comment := range doc.List {
			if pattern, ok := strings.CutPrefix(comment.Text, embedDirective); ok {
				s.embeds[s.info.Defs[spec.Names[0]]] = strings.Trim(pattern, " \t\r\"`")
			}
		}
	}
}

func (s *syntax) indexWrapper(call *ast.CallExpr, stack []ast.Node) {
	if name, ok := call.Fun.(*ast.Ident); !ok || cFunction(name.Name) == "" || len(call.Args) == 0 || !isCgoName(types.ExprString(call.Args[0])) {
		return
	}
	// A deferred call is two closures deep, and the outer one has the temporaries.
	temporary := s.info.Uses[call.Args[0].(*ast.Ident)]
	for _, node := range slices.Backward(stack) {
		if literal, ok := node.(*ast.FuncLit); ok && literal.Pos() < temporary.Pos() {
			s.wrappers[call] = literal
			return
		}
	}
}

// position follows the line directives of cgo back to the user's file.
func (s *syntax) position(pos token.Pos) token.Position { return s.fset.Position(pos) }

func (s *syntax) span(from, to token.Pos) source.Span {
	start, end := s.position(from), s.position(to)
	if !start.IsValid() {
		return source.Span{}
	}
	start.Column = max(start.Column, 1)
	if end.Filename != start.Filename || end.Line < start.Line || end.Line == start.Line && end.Column <= start.Column {
		end = start
		end.Column++
	}
	return source.Span{File: start.Filename, Line: int32(start.Line), Col: int32(start.Column), EndLine: int32(end.Line), EndCol: int32(end.Column)}
}

// rewritten reports whether a position is in cgo's output, where lengths are not the user's.
func (s *syntax) rewritten(pos token.Pos) bool {
	return s.fset.PositionFor(pos, false).Filename != s.position(pos).Filename
}

func (s *syntax) spanOf(e ast.Expr) source.Span {
	if call, ok := e.(*ast.CallExpr); ok && cFunction(calleeName(call).Name) != "" {
		return s.nameSpan(call)
	}
	span := s.span(e.Pos(), e.End())
	if s.rewritten(e.Pos()) {
		span.EndLine, span.EndCol = span.Line, span.Col+int32(len(s.spelling(e)))
	}
	return span
}

// nameSpan returns where a call spells its callee.
func (s *syntax) nameSpan(call *ast.CallExpr) source.Span {
	name := calleeName(call)
	start := name.Pos()
	if wrapper := s.wrappers[call]; wrapper != nil {
		start = wrapper.Pos()
	}
	span := s.span(start, start)
	span.EndCol = span.Col + int32(len(demangle(name.Name)))
	return span
}

func calleeName(call *ast.CallExpr) *ast.Ident {
	switch fun := ast.Unparen(call.Fun).(type) {
	case *ast.Ident:
		return fun
	case *ast.SelectorExpr:
		return fun.Sel
	}
	return &ast.Ident{NamePos: call.Lparen, Name: "("}
}

// original sees through parentheses and the temporaries of cgo.
func (s *syntax) original(e ast.Expr) ast.Expr {
	switch inner := ast.Unparen(e).(type) {
	case *ast.Ident:
		if value := s.values[s.info.Uses[inner]]; value != nil && strings.HasPrefix(inner.Name, "_cgo") {
			return s.original(value)
		}
	case *ast.StarExpr:
		if address, ok := s.original(inner.X).(*ast.UnaryExpr); ok && address.Op == token.AND {
			return s.original(address.X)
		}
	}
	return ast.Unparen(e)
}

// uncast returns an expression without the conversions around it that keep its value.
func (s *syntax) uncast(e ast.Expr) ast.Expr {
	e = s.original(e)
	call, ok := e.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || !s.info.Types[call.Fun].IsType() {
		return e
	}
	to, from := s.info.TypeOf(call), s.info.TypeOf(call.Args[0])
	if is(to, types.IsString|types.IsFloat) || isSlice(to) || is(from, types.IsFloat) || isSlice(from) {
		return e
	}
	return s.uncast(call.Args[0])
}

// spelling returns an expression as the user wrote it.
func (s *syntax) spelling(e ast.Expr) string {
	switch e := s.original(e).(type) {
	case *ast.UnaryExpr:
		if _, plain := ast.Unparen(e.X).(*ast.IndexExpr); plain {
			return e.Op.String() + s.spelling(e.X)
		}
	case *ast.IndexExpr:
		return s.spelling(e.X) + "[" + demangle(types.ExprString(e.Index)) + "]"
	case *ast.CallExpr:
		if len(e.Args) == 1 {
			return demangle(types.ExprString(e.Fun)) + "(" + s.spelling(e.Args[0]) + ")"
		}
	}
	return demangle(types.ExprString(s.original(e)))
}

// accessName returns what a load or store at a position goes through: "s.queue", or "data" for data[i].
func (s *syntax) accessName(pos token.Pos) string {
	switch e := s.exprs[pos].(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return s.spelling(e)
	case *ast.IndexExpr:
		return s.spelling(e.X)
	case *ast.StarExpr:
		return s.spelling(e.X)
	}
	return ""
}

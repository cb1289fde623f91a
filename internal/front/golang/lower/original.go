package lower

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang/cgo"
)

// cgo's output keeps where a call starts, but not where its arguments end. A fix
// needs both, so they are taken from the file as the user wrote it.

// argumentSpans returns the places of each call's arguments, by the place where it names its callee.
func argumentSpans(files []*cgo.File) map[source.Span][]source.Span {
	spans := map[source.Span][]source.Span{}
	for _, file := range files {
		span := func(from, to token.Pos) source.Span {
			start, end := file.Fset.PositionFor(from, false), file.Fset.PositionFor(to, false)
			return source.Span{File: file.Path, Line: int32(start.Line), Col: int32(start.Column), EndLine: int32(end.Line), EndCol: int32(end.Column)}
		}
		for node := range ast.Preorder(file.Syntax) {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				continue
			}
			name := calleeName(call)
			key := span(name.Pos(), name.End())
			if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
				if x, ok := selector.X.(*ast.Ident); ok && x.Name == "C" {
					key = span(x.Pos(), name.End())
				}
			}
			for _, arg := range call.Args {
				arg = ast.Unparen(arg)
				spans[key] = append(spans[key], span(arg.Pos(), arg.End()))
			}
		}
	}
	return spans
}

// argumentSpan returns the place of an argument of a call, and whether that holds exactly the argument.
func (s *syntax) argumentSpan(call *ast.CallExpr, arg ast.Expr) (source.Span, bool) {
	if !s.rewritten(arg.Pos()) {
		return s.spanOf(s.original(arg)), true
	}
	if spans, i := s.beforeCgo[s.nameSpan(call)], slices.Index(call.Args, arg); i >= 0 && len(spans) == len(call.Args) {
		return spans[i], true
	}
	return s.spanOf(s.original(arg)), false
}

package parse

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
)

// atLaunch reports whether the <<< of CUDA and HIP is at hand.
func (p *parser) atLaunch() bool { return p.cpp && p.kind == token.Shl && p.peek(1) == token.Less }

// launch passes <<<...>>>. The kernel does not run on the host, so it counts as code that is not seen.
func (p *parser) launch(start int) ast.Expr {
	for p.kind != token.Shr || p.peek(1) != token.Greater {
		switch {
		case p.kind == token.EOF || p.kind == token.Semicolon:
			p.fail("'>>>'")
			return &ast.Bad{}
		case p.after(p.pos) > 0:
			p.skipGroup()
		default:
			p.next()
		}
	}
	p.seek(p.pos + 2)
	return &ast.Builtin{Range: p.since(start), Name: "launch"}
}

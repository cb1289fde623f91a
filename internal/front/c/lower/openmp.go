package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/host/ir"
)

// directed lowers a statement under its OpenMP directives. Outside the run that follows threads, it runs once as it is written.
func (b *statementBuilder) directed(s ast.Stmt, directives []directive) {
	if s == b.frame.sharedBody {
		b.frame.sharedBody = nil
		b.share(-1, func() { b.directed(s, directives) })
		return
	}
	if len(directives) == 0 {
		b.plain(s)
		return
	}
	d, inner := directives[0], func() { b.directed(s, directives[1:]) }
	switch {
	case d.waits():
		b.calls.callIntrinsic(ir.Lock, number(0, b.VoidPtr))
		inner()
	case !b.mayLeadToOpenCL(s) || d.is("target"):
		inner()
	case d.is("critical"):
		name := b.mem.globalPlace(&sema.Global{Name: "omp critical " + d.argument("critical"), Type: b.Unknown})
		b.holding(b.conv.addressOf(name), inner)
	case d.is("single") || d.is("master") || d.is("masked") || d[0].Is("ordered"):
		b.holding(number(0, b.VoidPtr), inner)
	case d.is("section"):
		b.frame.sections++
		b.share(b.frame.sections-1, inner)
	case d.is("parallel") && d.argument("num_threads") != "1" && !slices.Contains([]string{"0", "false"}, d.argument("if")):
		b.calls.callIntrinsic(ir.TeamStarts)
		top, done := b.jumps.Here(), b.code.NewBlock()
		b.shareOut(s, d, inner)
		b.code.Branch(b.calls.callIntrinsic(ir.NextMember).op, top.Block, done)
		b.code.Start(done)
	default:
		b.shareOut(s, d, inner)
	}
}

// mayLeadToOpenCL spares the many regions that only compute.
func (b *statementBuilder) mayLeadToOpenCL(s ast.Stmt) (calls bool) {
	ast.Inspect(s, func(n ast.Node) bool {
		if call, ok := n.(*ast.Call); ok {
			known := b.calls.builtins.Builtin(call.Func.Last().Text)
			calls = calls || known == nil || known.Kind == sema.FunctionEntity && known.Funcs[0].API != nil
		}
		return !calls
	})
	return calls
}

// shareOut lowers a statement whose rounds or sections a directive may divide among the team.
func (b *statementBuilder) shareOut(s ast.Stmt, d directive, lower func()) {
	switch s := s.(type) {
	case *ast.For:
		if d.is("for") || d.is("loop") {
			b.frame.sharedBody = s.Body
		}
	case *ast.RangeFor:
		if d.is("for") || d.is("loop") {
			b.frame.sharedBody = s.Body
		}
	case *ast.Block:
		// The first section needs no directive, and then nothing says where it ends.
		if d.is("sections") && len(s.Stmts) > 0 && b.unit.openMP.before(s.Stmts[0].First()) == nil {
			b.holding(number(0, b.VoidPtr), lower)
			return
		}
	}
	lower()
}

func (b *statementBuilder) share(section int64, lower func()) {
	own, done := b.code.NewBlock(), b.code.NewBlock()
	b.code.Branch(b.calls.callIntrinsic(ir.TakesShare, number(section, b.Int)).op, own, done)
	b.code.Start(own)
	lower()
	b.code.Start(done)
}

func (b *statementBuilder) holding(mutex value, lower func()) {
	b.calls.callIntrinsic(ir.Lock, mutex)
	lower()
	b.calls.callIntrinsic(ir.Unlock, mutex)
}

// endBlock lowers a barrier that no statement follows.
func (b *statementBuilder) endBlock(s *ast.Block) {
	if slices.ContainsFunc(b.unit.openMP.before(s.Last()), directive.waits) {
		b.calls.callIntrinsic(ir.Lock, number(0, b.VoidPtr))
	}
}

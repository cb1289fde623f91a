package hazard

import (
	"cmp"
	"math/bits"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

// A pattern is what all lanes of a value are known to look like.
type pattern struct {
	kind patternKind
	bits int // of a small value: how many of the low bits may be set
	// origin is the condition or operation behind it. A mask that is built from constants has none.
	origin tree.Expr
}

type patternKind uint8

const (
	zero  patternKind = iota
	mask              // 0 or -1
	small             // with the top bit clear
	anything
)

var unknown = pattern{kind: anything}

func join(a, b pattern) pattern {
	switch {
	case a.kind == zero:
		return b
	case b.kind == zero:
		return a
	case a.kind != b.kind:
		return unknown
	}
	return pattern{a.kind, max(a.bits, b.bits), cmp.Or(a.origin, b.origin)}
}

// lanes holds the patterns of variables and of functions' results, over all the values that they are given.
type lanes struct {
	sources  map[any][]tree.Expr // by *tree.Var or *tree.Func; nil stands for any value
	patterns map[any]pattern
}

func findLanes(funcs []*tree.Func) *lanes {
	l := &lanes{sources: map[any][]tree.Expr{}, patterns: map[any]pattern{}}
	var holders []any // in order, so that origins do not vary
	give := func(holder any, value tree.Expr) {
		if l.sources[holder] == nil {
			holders = append(holders, holder)
		}
		l.sources[holder] = append(l.sources[holder], value)
	}
	for _, f := range funcs {
		listSources(f, give)
	}
	for changed := true; changed; {
		changed = false
		for _, holder := range holders {
			before := l.patterns[holder]
			now := before
			for i := 0; i < len(l.sources[holder]) && now.kind != anything; i++ {
				now = join(now, l.of(l.sources[holder][i]))
			}
			l.patterns[holder], changed = now, changed || now != before
		}
	}
	return l
}

func listSources(f *tree.Func, give func(holder any, value tree.Expr)) {
	for _, v := range f.Vars {
		if v.Init != nil {
			give(v, v.Init)
		}
		if v.Addressed || v.Param && f.Kernel || f.Broken {
			give(v, nil)
		}
	}
	tree.Inspect(f.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Assign:
			give(tree.Root(n.Target), n)
		case *tree.IncDec:
			give(tree.Root(n.Target), nil)
		case *tree.Return:
			give(f, n.Value)
		case *tree.Call:
			for i, arg := range n.Args {
				give(n.Func.Params[i], arg)
			}
		}
		return true
	})
}

func (l *lanes) held(holder any) pattern {
	if l.sources[holder] == nil {
		return unknown
	}
	return l.patterns[holder]
}

func (l *lanes) of(e tree.Expr) pattern {
	if e == nil || !e.Type().Scalar().IsArithmetic() {
		return unknown
	}
	if n, ok := tree.IntValue(e); ok {
		return constant(n, e)
	}
	if e.Type().Kind == tree.Bool {
		return pattern{small, 1, e}
	}
	switch e := e.(type) {
	case *tree.Ref:
		if !e.Var.Static {
			return l.held(e.Var)
		}
	case *tree.Call:
		return l.held(e.Func)
	case *tree.Swizzle:
		return l.of(e.X)
	case *tree.VectorLit:
		var all pattern
		for _, part := range e.Parts {
			all = join(all, l.of(part))
		}
		return all
	case *tree.Cond:
		return join(l.of(e.Then), l.of(e.Else))
	case *tree.Convert:
		if e.T.Kind == tree.Vector && e.X.Type().Kind == tree.Bool {
			return pattern{kind: mask, origin: e}
		}
		return l.converted(e.X, e.T)
	case *tree.Unary:
		return l.unary(e)
	case *tree.Binary:
		return l.binary(e, e.Op, e.X, e.Y)
	case *tree.Assign:
		if e.Op == tree.NoOp {
			return l.of(e.Value)
		}
		return fitted(l.binary(e, e.Op, e.Target, e.Value), e.T)
	case *tree.BuiltinCall:
		return l.builtin(e)
	}
	return unknown
}

func constant(n int64, e tree.Expr) pattern {
	switch n {
	case 0:
		return pattern{}
	case -1:
		return pattern{kind: mask}
	}
	return fitted(pattern{small, bits.Len64(uint64(n)), e}, e.Type())
}

// fitted gives up a small value that may reach the top bit of a type.
func fitted(p pattern, t *tree.Type) pattern {
	if p.kind == small && (!t.Scalar().IsInteger() || int64(p.bits) >= 8*t.Scalar().Size) {
		return unknown
	}
	return p
}

func (l *lanes) converted(x tree.Expr, to *tree.Type) pattern {
	p, from := l.of(x), x.Type().Scalar()
	if p.kind == mask && from.Unsigned && (to.Scalar().Size > from.Size || !to.Scalar().IsInteger()) {
		return unknown
	}
	return fitted(p, to)
}

// truth returns the pattern of a comparison.
func truth(e tree.Expr) pattern {
	if e.Type().Kind == tree.Vector {
		return pattern{kind: mask, origin: e}
	}
	return pattern{small, 1, e}
}

func (l *lanes) unary(e *tree.Unary) pattern {
	switch p := l.of(e.X); {
	case e.Op == tree.Not:
		return truth(e)
	case p.kind == zero || p.kind == mask && e.Op == tree.Complement:
		return p
	case p.kind == mask:
		return fitted(pattern{small, 1, e}, e.T)
	}
	return unknown
}

func (l *lanes) binary(e tree.Expr, op tree.Op, left, right tree.Expr) pattern {
	switch op {
	case tree.Comma:
		return l.of(right)
	case tree.Or, tree.Xor:
		return join(l.of(left), l.of(right))
	case tree.And:
		switch x, y := l.of(left), l.of(right); {
		case y.kind == small:
			return pattern{small, y.bits, e}
		case x.kind == small:
			return pattern{small, x.bits, e}
		case x.kind == zero || y.kind == zero:
			return pattern{}
		default:
			return join(x, y)
		}
	case tree.Rem:
		if y := l.of(right); y.kind == small && left.Type().Scalar().Unsigned {
			return pattern{small, y.bits, e}
		}
	case tree.Shr:
		lane := left.Type().Scalar()
		if n, ok := tree.IntValue(bare(right)); ok && lane.Unsigned && 0 < n && n < 8*lane.Size {
			return pattern{small, int(8*lane.Size - n), e}
		}
	}
	if op.IsComparison() || op == tree.LogAnd || op == tree.LogOr {
		return truth(e)
	}
	return unknown
}

func (l *lanes) builtin(e *tree.BuiltinCall) pattern {
	switch {
	case e.Family == tree.Conversion && !saturatesToUnsigned(e),
		e.Family == tree.Reinterpret && e.T.Lanes() == e.Args[0].Type().Lanes() && e.T.Scalar().IsInteger() && e.Args[0].Type().Scalar().IsInteger():
		return l.converted(e.Args[0], e.T)
	case e.Family != tree.Pure:
	case strings.HasPrefix(e.Name, "is"), e.Name == "signbit", e.Name == "any", e.Name == "all":
		return truth(e)
	case e.Name == "select":
		return join(l.of(e.Args[0]), l.of(e.Args[1]))
	case e.Name == "abs":
		if p := l.of(e.Args[0]); p.kind != mask {
			return p
		}
		return pattern{small, 1, e}
	}
	return unknown
}

func saturatesToUnsigned(e *tree.BuiltinCall) bool {
	return e.Family == tree.Conversion && e.T.Scalar().Unsigned && strings.Contains(e.Name, "_sat")
}

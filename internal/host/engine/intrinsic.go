package engine

import (
	"github.com/cllint/cllint/internal/host/arith"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/libc"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// intrinsic returns the functions that package ir promises to library models.
func intrinsic(name string) nativeFunc {
	switch name {
	case ir.AnyValue:
		return func(m *machine, _ libc.Args) value.Value { return m.symbols.Unknown() }
	case ir.Spawn, ir.Join, ir.Lock, ir.LockShared, ir.Unlock, ir.TeamStarts, ir.NextMember, ir.TakesShare:
		return func(*machine, libc.Args) value.Value { return value.Of(sym.Bool(name == ir.TakesShare)) }
	case ir.IsConstant:
		return func(m *machine, args libc.Args) value.Value {
			_, ok := args.Expr(0).Const()
			return value.Of(sym.Bool(ok))
		}
	case ir.Holds:
		return func(m *machine, args libc.Args) value.Value {
			return value.Of(sym.Bool(m.Facts.Holds(arith.IsNotZero(args.Expr(0)))))
		}
	case ir.Elements:
		return func(m *machine, args libc.Args) value.Value {
			origin := &value.Origin{Count: args.TypeOf(1).Elem, Elements: args.Expr(1), Span: m.frame.user().instr.Span}
			return value.Value{Expr: args.Expr(0), Origin: origin}
		}
	case ir.BlockSize:
		return func(m *machine, args libc.Args) value.Value {
			if b, _ := m.mem.Locate(args.Expr(0)); b != nil {
				return m.mem.ContentsOf(b).Size
			}
			return m.symbols.Unknown()
		}
	}
	if effect := intrinsicEffect(name); effect != nil {
		return func(m *machine, args libc.Args) value.Value {
			effect(m, args)
			return args.Value(0)
		}
	}
	return nil
}

func intrinsicEffect(name string) func(*machine, libc.Args) {
	switch name {
	case ir.Reads:
		return func(m *machine, args libc.Args) {
			m.handles.touch(args.Expr(0), args.Expr(1), read, "", args.TypeOf(0).Elem)
		}
	case ir.Escape:
		return func(m *machine, args libc.Args) {
			for _, v := range args.Values {
				m.unseen.escape(v.Expr)
			}
		}
	case ir.Assume:
		return func(m *machine, args libc.Args) { m.Assume(args.Expr(0)) }
	case ir.Handled:
		return func(m *machine, args libc.Args) { m.outcomes.assumeSuccess(m.outcomes.test(args.Expr(0))) }
	case ir.Collected:
		return func(m *machine, args libc.Args) {
			if s := args.Expr(0).Symbol(); s != nil {
				m.opencl.Collected(m.host, s)
			}
		}
	case ir.Event:
		return func(m *machine, args libc.Args) {
			m.opencl.Event(m.host, m.mem.TextAt(args.Expr(0)).Bytes, m.describeArgs(args.Values)[1:])
		}
	}
	return nil
}

package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// intrinsic returns the functions that package ir promises to library models.
func intrinsic(name string) nativeFunc {
	switch name {
	case ir.Format:
		return func(m *machine, args arguments) value.Value { return m.newString(m.format(args.expr(0), args.from(1))) }
	case ir.ReadFile:
		return func(m *machine, args arguments) value.Value { return m.newString(m.fileText(args.expr(0))) }
	case ir.Resize:
		return resize
	case ir.AnyValue:
		return func(m *machine, _ arguments) value.Value { return m.unknown() }
	case ir.Input:
		return func(m *machine, _ arguments) value.Value { return m.fresh(sym.Input, nil) }
	case ir.IsConstant:
		return func(m *machine, args arguments) value.Value {
			_, ok := args.expr(0).Const()
			return value.Of(sym.Bool(ok))
		}
	case ir.Holds:
		return func(m *machine, args arguments) value.Value {
			return value.Of(sym.Bool(m.facts.Holds(m.isNotZero(args.expr(0)))))
		}
	case ir.Elements:
		return func(m *machine, args arguments) value.Value {
			return value.Value{Expr: args.expr(0), Origin: &value.Origin{Count: args.typeOf(1).Elem, Span: m.frame.user().instr.Span}}
		}
	case ir.BlockSize:
		return func(m *machine, args arguments) value.Value {
			if b, _ := m.locate(args.expr(0)); b != nil {
				return m.contentsOf(b).size
			}
			return m.unknown()
		}
	}
	if effect := intrinsicEffect(name); effect != nil {
		return func(m *machine, args arguments) value.Value {
			effect(m, args)
			return args.value(0)
		}
	}
	return nil
}

func intrinsicEffect(name string) func(*machine, arguments) {
	switch name {
	case ir.Reads:
		return func(m *machine, args arguments) { m.touch(args.expr(0), args.expr(1), read, "", args.typeOf(0).Elem) }
	case ir.Writes:
		return func(m *machine, args arguments) { m.setBytes(args.value(0), args.expr(1), false) }
	case ir.Escape:
		return func(m *machine, args arguments) {
			for _, v := range args.values {
				m.Escape(v.Expr)
			}
		}
	case ir.Assume:
		return func(m *machine, args arguments) { m.Assume(args.expr(0)) }
	case ir.Handled:
		return func(m *machine, args arguments) { m.assumeSuccess(m.test(args.expr(0))) }
	case ir.Collected:
		return func(m *machine, args arguments) {
			if s := args.expr(0).Symbol(); s != nil {
				m.opencl.Collected(m, s)
			}
		}
	case ir.Event:
		return func(m *machine, args arguments) {
			m.opencl.Event(m, m.textAt(args.expr(0)).Bytes, m.describeArgs(args.values)[1:])
		}
	}
	return nil
}

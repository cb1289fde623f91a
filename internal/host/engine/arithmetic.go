package engine

import (
	"cmp"
	"slices"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// Larger expressions are given up, so that no operation on them is slow.
const (
	maxExprSize       = 48
	maxMergedStatuses = 32
)

func (m *machine) arithmetic(instr *ir.Instr, a, b value.Value) value.Value {
	t := instr.Type
	if t != nil && t.Kind == ir.Float {
		return m.realArithmetic(instr.Op, a, b)
	}
	if instr.Op >= ir.Eq {
		return value.Of(m.compare(instr, a.Expr, b.Expr))
	}
	if a.Size()*b.Size() > maxExprSize && instr.Op == ir.Mul || a.Size()+b.Size() > maxExprSize {
		return m.giveUp(a.Expr, b.Expr)
	}
	m.frame.notePeriod(instr.Op, a.Expr, b.Expr)
	unsigned := t != nil && t.Unsigned
	result, ok := m.lowBitsOfNegative(instr.Op, a.Expr, b.Expr, unsigned)
	if !ok {
		result = operate(instr.Op, a.Expr, b.Expr, unsigned)
	}
	if n, ok := result.Const(); ok {
		result = sym.Const(wrap(n, t))
	}
	return value.Value{Expr: result, Origin: combineOrigins(instr.Op, a, b)}
}

// lowBitsOfNegative reads "-n % 64u" and "-n & 63" as the distance from n to the next multiple.
func (m *machine) lowBitsOfNegative(op ir.Op, a, b sym.Expr, unsigned bool) (sym.Expr, bool) {
	modulus, known := b.Const()
	if op == ir.And {
		modulus++
	}
	takesLowBits := (op == ir.And || op == ir.Rem && unsigned) && known && modulus > 1 && modulus&(modulus-1) == 0
	if !takesLowBits || a.Size() == 0 || !m.facts.PositiveInputs().Holds(sym.Less(a, sym.Const(0))) {
		return sym.Expr{}, false
	}
	return distanceToMultiple(sym.Scale(a, -1), sym.Const(modulus)), true
}

// distanceToMultiple is written so that n plus it is seen to be a multiple.
func distanceToMultiple(n, divisor sym.Expr) sym.Expr {
	largest := sym.Sub(divisor, sym.Const(1))
	return sym.Sub(largest, sym.Rem(sym.Add(n, largest), divisor))
}

func operate(op ir.Op, a, b sym.Expr, unsigned bool) sym.Expr {
	x, xKnown := a.Const()
	y, yKnown := b.Const()
	if unsigned && xKnown && yKnown && (x < 0 || y < 0) && y != 0 {
		switch op {
		case ir.Div:
			return sym.Const(int64(uint64(x) / uint64(y)))
		case ir.Rem:
			return sym.Const(int64(uint64(x) % uint64(y)))
		case ir.Shr:
			return sym.Const(int64(uint64(x) >> uint64(y)))
		}
	}
	return operators[op-ir.Add](a, b)
}

// operators are those from ir.Add to ir.Shr.
var operators = [...]func(a, b sym.Expr) sym.Expr{
	sym.Add, sym.Sub, sym.Mul, sym.Div, sym.Rem, sym.And, sym.Or, sym.Xor, sym.Shl, sym.Shr,
}

// wrap brings a number into the range of a type.
func wrap(n int64, t *ir.Type) int64 {
	if t == nil || t.Kind != ir.Int || t.Size <= 0 || t.Size >= 8 {
		return n
	}
	unused := 64 - 8*t.Size
	if t.Unsigned {
		return int64(uint64(n) << unused >> unused)
	}
	return n << unused >> unused
}

// giveUp returns a value that stands for something made of the parts, and remembers their statuses.
func (m *machine) giveUp(parts ...sym.Expr) value.Value {
	var statuses []*sym.Symbol
	kind := sym.Status
	for _, part := range parts {
		m.eachTracked(part, func(origin *sym.Symbol) {
			if origin.Kind == sym.Status && len(origin.From) == 0 && !slices.Contains(statuses, origin) {
				statuses = append(statuses, origin)
			}
		})
		if !part.Is(0) && (part.Size() == 0 || !part.Only(sym.Status)) {
			kind = sym.Widened
		}
	}
	if len(statuses) == 0 {
		kind = sym.Widened
	}
	for ; len(statuses) > maxMergedStatuses; statuses = statuses[1:] {
		m.opencl.Escaped(m, statuses[0])
	}
	s := m.pool.New(kind, "")
	s.From = statuses
	return value.Of(s.Expr())
}

// combineOrigins says what is still known of the spelling of a result.
func combineOrigins(op ir.Op, a, b value.Value) *value.Origin {
	if a.Origin == nil && b.Origin == nil {
		return nil
	}
	var x, y value.Origin
	if a.Origin != nil {
		x = *a.Origin
	}
	if b.Origin != nil {
		y = *b.Origin
	}
	switch {
	case op == ir.Or && len(x.Constants)+len(y.Constants) > 0 && len(x.Constants) < 16:
		return &value.Origin{Constants: slices.Concat(x.Constants, y.Constants), Span: cmp.Or(x.Span, y.Span)}
	case op == ir.Div && y.Sizeof != nil:
		return &value.Origin{Count: y.Sizeof, Span: cmp.Or(x.Span, y.Span)}
	case a.Has(sym.Address) || b.Has(sym.Address):
		return nil
	case x.Sizeof != nil:
		return &value.Origin{Sizeof: x.Sizeof, Operand: x.Operand, Span: x.Span, Scaled: true}
	case y.Sizeof != nil:
		return &value.Origin{Sizeof: y.Sizeof, Operand: y.Operand, Span: y.Span, Scaled: true}
	case x.Count != nil || y.Count != nil:
		return &value.Origin{Count: cmp.Or(x.Count, y.Count), Span: cmp.Or(x.Span, y.Span), Scaled: true}
	}
	return nil
}

func (m *machine) convert(v value.Value, to *ir.Type) value.Value {
	switch {
	case to == nil:
		return v
	case to.Kind == ir.Float:
		return m.toReal(v)
	case to.Kind == ir.Pointer:
		m.noteElement(v.Expr, to.Elem)
		return v
	case realOf(v) != nil:
		v = m.toInteger(realOf(v))
	}
	if to.Kind == ir.Bool {
		return value.Of(m.isNotZero(v.Expr))
	}
	if n, ok := v.Const(); ok {
		v.Expr = sym.Const(wrap(n, to))
	}
	return v
}

package lower

import (
	"math"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

func (b *memoryBuilder) text(text *source.Text) value {
	t := types.ArrayOf(b.Char.WithConst(b.CPP), int64(len(text.Bytes))+1)
	return value{typ: t, op: b.code.Compute(ir.Instr{Op: ir.String, Text: text}), place: true}
}

// A value is a lowered expression.
type value struct {
	typ *types.Type
	op  ir.Operand // the value itself, or its address if it is a place
	// place is true for an lvalue, and for any aggregate.
	place    bool
	expiring bool // a place that may be moved from
	known    bool // its value is the constant k
	list     bool // the initialisers elems, in braces or in parens
	parens   bool
	partial  bool // a list that may have more elements
	k        int64

	name    string      // what messages call it
	node    ast.Node    // where it was written
	written *types.Type // before casts
	size    ir.Operand  // of an array whose length is not constant

	temp   *emit.Cleanup // the temporary that it is the whole of
	root   *sema.Global  // the variable that it lies in, or that its address was taken from
	bits   *types.Field  // the bit-field that it is
	field  *types.Field  // the member that it is, if memberValues follows that
	call   *ir.Call      // the call that it is the result of
	callee *callee       // the functions that it names
	elems  []value

	// unsettled is set for a constant of the real build whose value is not known. A branch on it assumes this.
	unsettled *evidence.Assumption
}

func (v value) isLValue() bool { return v.place && !v.expiring }

// single returns the only element of a list, or v itself.
func (v value) single() value {
	if v.list && len(v.elems) == 1 {
		return v.elems[0]
	}
	return v
}

// describe returns what overload resolution sees of v.
func (v value) describe() sema.Operand {
	_, named := v.node.(*ast.Name)
	return sema.Operand{
		Type: v.typ, Place: v.place, Expiring: v.expiring, Temporary: v.temp != nil, Named: named, Function: v.callee != nil,
		Known: v.known, Value: v.k, List: v.list, Elems: describe(v.elems...),
	}
}

func describe(values ...value) []sema.Operand {
	if len(values) == 0 {
		return nil
	}
	operands := make([]sema.Operand, len(values))
	for i := range values {
		operands[i] = values[i].describe()
	}
	return operands
}

func number(n int64, t *types.Type) value { return value{typ: t, op: ir.K(n), known: true, k: n} }

func (b *memoryBuilder) void() value { return value{typ: b.Void} }

// inParens returns the list (a, b).
func (b *memoryBuilder) inParens(elems ...value) value {
	return value{typ: b.Unknown, list: true, parens: true, elems: elems}
}

// unknownPlace returns some object of a type.
func (b *memoryBuilder) unknownPlace(t *types.Type) value { return b.unknown(b.RefTo(t, false)) }

// unknown returns some value of a type.
func (b *memoryBuilder) unknown(t *types.Type) value {
	v := value{typ: t.NonRef(), op: b.code.Compute(ir.Instr{Op: ir.Unknown})}
	v.place = t.IsRef() || t.IsAggregate()
	return v
}

func (b *memoryBuilder) real(x float64, t *types.Type) value {
	return value{typ: t, op: b.code.Compute(ir.Instr{Op: ir.Real, A: ir.K(int64(math.Float64bits(x))), Type: b.code.Type(t)})}
}

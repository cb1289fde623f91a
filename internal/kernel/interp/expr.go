package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// eval returns the value of an expression in the active lanes. It has at least one column.
func (m *machine) eval(e tree.Expr) value {
	m.steps += nodeCost
	switch e := e.(type) {
	case *tree.IntLit:
		return m.scalar(m.constant(e.Value, 0))
	case *tree.FloatLit:
		return m.scalar(m.constant(fromFloat(e.T, e.Value), 0))
	case *tree.Ref:
		if !inMemory(e.Var) {
			return m.defined(m.register(e.Var).value, e, e.Var)
		}
		return m.load(m.place(e))
	case *tree.Deref, *tree.Index, *tree.Member, *tree.Swizzle, *tree.StringLit, *tree.Literal:
		return m.load(m.place(e))
	case *tree.Address:
		return m.scalar(m.place(e.X).address)
	case *tree.Decay:
		return m.scalar(m.place(e.X).address)
	case *tree.Convert:
		v := m.eval(e.X)
		m.noticeNarrowing(e, v[0])
		return m.convert(v, e.X.Type(), e.T)
	case *tree.Unary:
		return m.unary(e)
	case *tree.Binary:
		return m.binary(e)
	case *tree.Assign:
		return m.assignment(e)
	case *tree.IncDec:
		return m.increment(e)
	case *tree.Cond:
		return m.conditional(e)
	case *tree.VectorLit:
		return m.vector(e)
	case *tree.Call:
		return m.call(e)
	case *tree.BuiltinCall:
		return m.builtin(e)
	case *tree.StmtExpr:
		return m.statements(e)
	case *tree.Bad:
		return m.unseen(e, e.Parts, e.Inert)
	}
	return m.unknown(e.Type(), 0)
}

func (m *machine) unknown(t *tree.Type, taint Taint) value {
	return m.filled(t, m.constant(0, taint|unknown))
}

func (m *machine) evalAll(list []tree.Expr) []value {
	values := make([]value, len(list))
	for i, e := range list {
		values[i] = m.eval(e)
	}
	return values
}

func (m *machine) call(e *tree.Call) value {
	if e.Func.Body == nil {
		return m.unseen(e, e.Args, false)
	}
	args := m.evalAll(e.Args)
	m.caller = &Caller{Call: e, Next: m.caller}
	result := m.invoke(e.Func, args)
	m.caller = m.caller.Next
	return result
}

func (m *machine) statements(e *tree.StmtExpr) value {
	if jumps := m.kernel.effects(e.Body); jumps.breaks || jumps.continues || jumps.returns {
		panic(halt("it jumps out of an expression"))
	}
	for i, s := range e.Body.List {
		if last, ok := s.(*tree.ExprStmt); ok && i == len(e.Body.List)-1 {
			return m.eval(last.X)
		}
		m.exec(s)
	}
	return m.unknown(e.T, 0)
}

func (m *machine) vector(e *tree.VectorLit) value {
	v := m.columns.take(int(e.T.Lanes()))[:0]
	for _, part := range e.Parts {
		v = append(v, m.eval(part)...)
	}
	for len(v) < cap(v) {
		v = append(v, v[0])
	}
	return v
}

func (m *machine) convert(v value, from, to *tree.Type) value {
	if from == to || isAggregate(to) {
		return v
	}
	out := m.columns.take(int(to.Lanes()))
	for i := range out {
		if i < len(v) {
			out[i] = m.convertScalar(v[i], from.Scalar(), to.Scalar())
		} else {
			out[i] = out[0]
		}
	}
	return out
}

func (m *machine) convertScalar(c column, from, to *tree.Type) column {
	switch {
	case from.Kind == tree.Float && to.Kind == tree.Float:
		return m.map1(c, func(x int64) int64 { return fromFloat(to, toFloat(x)) })
	case from.Kind == tree.Float && to.Kind == tree.Bool:
		return m.map1(c, func(x int64) int64 { return truth(toFloat(x) != 0) })
	case from.Kind == tree.Float:
		return m.map1(c, func(x int64) int64 { return to.Wrap(truncate(toFloat(x))) })
	case to.Kind == tree.Float:
		return m.map1(c, func(x int64) int64 { return fromFloat(to, float64(x)) })
	case from.Kind == tree.Pointer && to.Kind == tree.Bool:
		c = m.nullable(c)
	case from.Kind == tree.Pointer && to.Kind != tree.Pointer:
		c.taint |= unknown // real addresses are not ours
	case to.Size == 8 || from.Kind == tree.Int && to.Kind == tree.Int && to.Size > from.Size && from.Unsigned:
		return c
	}
	return m.map1(c, to.Wrap)
}

func (m *machine) unary(e *tree.Unary) value {
	if e.Op == tree.Not && e.T.Kind != tree.Vector {
		return m.scalar(m.map1(m.test(e.X), func(x int64) int64 { return truth(x == 0) }))
	}
	v, t := m.eval(e.X), e.X.Type().Scalar()
	out := m.columns.take(len(v))
	for i := range v {
		out[i] = m.map1(v[i], func(x int64) int64 {
			switch {
			case e.Op == tree.Not:
				return -truth(x == 0)
			case t.Kind == tree.Float:
				return fromFloat(t, -toFloat(x))
			}
			return tree.ApplyUnary(e.Op, t, x)
		})
	}
	return out
}

func (m *machine) binary(e *tree.Binary) value {
	switch {
	case e.Op == tree.Comma:
		m.eval(e.X)
		return m.eval(e.Y)
	case (e.Op == tree.LogAnd || e.Op == tree.LogOr) && e.T.Kind != tree.Vector:
		return m.scalar(m.shortCircuit(e))
	}
	x, y := m.eval(e.X), m.eval(e.Y)
	m.notice(e, x[0], y[0])
	v := m.operate(e.Op, x, y, e.X.Type(), e.Y.Type())
	if len(v) == 1 && x[0].taint.Has(Data|byteRange) {
		v[0] = m.reduce(e, v[0], x[0], y[0])
	}
	comparesData := e.Op.IsComparison() && v[0].taint.Has(Data) && e.X.Type().Kind != tree.Float
	if comparesData && !isThreshold(e.X, x[0]) && !isThreshold(e.Y, y[0]) {
		for i := range v {
			v[i].taint |= limit
		}
	}
	return v
}

// isThreshold reports whether an operand is a constant or an argument, and so no position in the data.
func isThreshold(e tree.Expr, c column) bool {
	_, constant := tree.IntValue(e)
	ref, isRef := unconverted(e).(*tree.Ref)
	return constant || isRef && ref.Var.Param && !c.taint.Has(Data|anyID)
}

func (m *machine) shortCircuit(e *tree.Binary) column {
	entered, left := m.active, m.test(e.X)
	yes, no, why := m.split(left, e.X)
	settled := m.constant(truth(e.Op == tree.LogOr), left.taint)
	settled.undef = left.undef
	if e.Op == tree.LogOr {
		yes = no
	}
	right := settled
	m.under(yes, why, e.Y, func() { right = m.map1(m.test(e.Y), func(x int64) int64 { return truth(x != 0) }) })
	m.rejoin(entered, e.Y, why)
	if e.Op == tree.LogOr {
		return m.choose(left, settled, right)
	}
	return m.choose(left, right, settled)
}

func (m *machine) conditional(e *tree.Cond) value {
	if e.Test.Type().Kind == tree.Vector {
		test := m.eval(e.Test)
		yes := m.eval(e.Then)
		return m.pick(test, yes, m.eval(e.Else), true)
	}
	entered, test := m.active, m.test(e.Test)
	lanesYes, lanesNo, why := m.split(test, e.Test)
	why = selecting(why)
	var yes, no value
	m.under(lanesYes, why, e.Then, func() { yes = m.eval(e.Then) })
	m.under(lanesNo, why, e.Else, func() { no = m.eval(e.Else) })
	m.rejoin(entered, e, why)
	if yes == nil {
		yes = no
	} else if no == nil {
		no = yes
	}
	return m.pick(m.scalar(test), yes, no, false)
}

// pick chooses component by component, on whether the test is negative or else on whether it is not zero.
func (m *machine) pick(test, yes, no value, bySign bool) value {
	out := m.columns.take(max(len(yes), len(no), len(test)))
	for i := range out {
		c := test.part(i)
		if bySign {
			c = m.map1(c, func(x int64) int64 { return truth(x < 0) })
		}
		out[i] = m.choose(c, yes.part(i), no.part(i))
	}
	return out
}

func (m *machine) assignment(e *tree.Assign) value {
	v := m.eval(e.Value)
	if len(v) > 1 {
		v = m.detach(v)
	}
	if v[0].undef != nil && insertsBits(e) {
		v = m.detach(v)
		v[0].undef = nil // which bits are still unwritten is not followed
	}
	p := m.place(e.Target)
	if e.Op != tree.NoOp {
		p.updates, p.counts = true, e.Op == tree.Add && !v.taint().Has(doubts|anyID)
		old := m.convert(m.load(p), p.t, e.Via)
		v = m.convert(m.operate(e.Op, old, v, e.Via, e.Value.Type()), e.Via, p.t)
	}
	p.from = e.Value
	m.store(p, v)
	return v
}

func (m *machine) increment(e *tree.IncDec) value {
	p := m.place(e.Target)
	p.updates, p.counts = true, true
	old, delta, deltaType := m.detach(m.load(p)), e.Delta, p.t
	if t := p.t.Scalar(); t.Kind == tree.Float {
		delta = fromFloat(t, float64(delta))
	} else if t.Kind == tree.Pointer {
		deltaType = tree.IntType
	}
	v := m.operate(tree.Add, old, m.scalar(m.constant(delta, 0)), p.t, deltaType)
	m.store(p, v)
	if e.Post {
		return old
	}
	return v
}

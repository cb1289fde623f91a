package sym

// Linear writes e as slope*s + rest, where neither depends on s.
func (e Expr) Linear(s *Symbol) (slope, rest Expr, ok bool) {
	slope, rest = divide(e, s.Expr())
	return slope, rest, !slope.Mentions(s) && !rest.Mentions(s)
}

// Substitute returns e with another expression in the place of s.
func (e Expr) Substitute(s *Symbol, with Expr) Expr {
	return e.replace(&s.atom, with)
}

func (e Expr) replace(old *atom, with Expr) Expr {
	if e.p == nil || e.p.newest < old.newest {
		return e
	}
	result := Const(e.k)
	for _, t := range e.p.terms {
		value := Const(t.coefficient)
		for _, a := range t.atoms {
			value = Mul(value, a.replace(old, with))
		}
		result = Add(result, value)
	}
	return result
}

func (a *atom) replace(old *atom, with Expr) Expr {
	if a.hash == old.hash {
		return with
	}
	if a.op == opSymbol || a.newest < old.newest {
		return a.expr()
	}
	args := make([]Expr, len(a.args))
	for i, arg := range a.args {
		args[i] = arg.replace(old, with)
	}
	return a.redo(args)
}

// redo applies the atom's operation to other arguments.
func (a *atom) redo(args []Expr) Expr {
	switch a.op {
	case opDiv:
		return Div(args[0], args[1])
	case opRem:
		return Rem(args[0], args[1])
	case opAnd:
		return And(args[0], args[1])
	case opOr:
		return Or(args[0], args[1])
	case opXor:
		return Xor(args[0], args[1])
	case opShl:
		return Shl(args[0], args[1])
	case opShr:
		return Shr(args[0], args[1])
	case opZero:
		return Not(args[0])
	case opNegative:
		return Less(args[0], Const(0))
	case opSelect:
		return Select(args[0], args[1], args[2])
	}
	return Apply(a.function, args...)
}

package sym

import "slices"

// atom returns the one atom that e is, or nil.
func (e Expr) atom() *atom {
	if e.k != 0 || e.p == nil || len(e.p.terms) != 1 {
		return nil
	}
	if t := e.p.terms[0]; t.coefficient == 1 && len(t.atoms) == 1 {
		return t.atoms[0]
	}
	return nil
}

// Symbol returns the symbol that e is, or nil.
func (e Expr) Symbol() *Symbol {
	if a := e.atom(); a != nil {
		return a.symbol
	}
	return nil
}

// Choice returns the parts of an expression made by Select, with any constant added to both sides.
func (e Expr) Choice() (condition, yes, no Expr, ok bool) {
	if a := (Expr{p: e.p}).atom(); a != nil && a.op == opSelect {
		return a.args[0], Add(a.args[1], Const(e.k)), Add(a.args[2], Const(e.k)), true
	}
	return condition, yes, no, false
}

// Base reads e as an address: a symbol plus an offset. The symbol is of kind
// Address if there is one, else the oldest opaque one that is added unscaled.
func (e Expr) Base() (base *Symbol, offset Expr) {
	if s := (Expr{p: e.p}).Symbol(); s != nil && s.Kind == Address {
		return s, Const(e.k)
	}
	for _, t := range e.terms() {
		s := t.atoms[0].symbol
		if t.coefficient != 1 || len(t.atoms) != 1 || s == nil {
			continue
		}
		if s.Kind == Address {
			base = s
			break
		}
		if (s.Kind == Opaque || s.Kind == Widened) && (base == nil || s.ID < base.ID) {
			base = s
		}
	}
	if base == nil {
		return nil, e
	}
	return base, Sub(e, base.Expr())
}

// Any reports whether a symbol of e satisfies the test.
func (e Expr) Any(test func(*Symbol) bool) bool {
	return e.anyAtom(func(a *atom) bool { return a.symbol != nil && test(a.symbol) })
}

func (e Expr) anyAtom(test func(*atom) bool) bool {
	for _, t := range e.terms() {
		for _, a := range t.atoms {
			if test(a) {
				return true
			}
			for _, arg := range a.args {
				if arg.anyAtom(test) {
					return true
				}
			}
		}
	}
	return false
}

// Has reports whether e depends on a symbol of one of the kinds.
func (e Expr) Has(kinds ...Kind) bool {
	return e.p != nil && slices.ContainsFunc(kinds, func(kind Kind) bool { return e.p.kinds&(1<<kind) != 0 })
}

// Mentions reports whether e depends on s.
func (e Expr) Mentions(s *Symbol) bool {
	return e.p != nil && e.p.newest >= s.ID && e.Any(func(other *Symbol) bool { return other == s })
}

// Known reports whether e depends on nothing but inputs and loop rounds, so that examples of it mean something.
func (e Expr) Known() bool {
	return e.Only(Input, Round)
}

// Only reports whether every symbol of e is of one of the kinds.
func (e Expr) Only(kinds ...Kind) bool {
	var allowed uint16 = nested
	for _, kind := range kinds {
		allowed |= 1 << kind
	}
	return e.p == nil || e.p.kinds&^allowed == 0
}

// Symbols returns the symbols of e, oldest first.
func (e Expr) Symbols() []*Symbol {
	var symbols []*Symbol
	e.Any(func(s *Symbol) bool {
		symbols = append(symbols, s)
		return false
	})
	return distinct(symbols)
}

func distinct(symbols []*Symbol) []*Symbol {
	slices.SortFunc(symbols, func(a, b *Symbol) int { return a.ID - b.ID })
	return slices.Compact(symbols)
}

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

// Factor returns the largest number that divides every coefficient of e's symbols, or 0 if it has none.
func (e Expr) Factor() int64 {
	if e.p == nil {
		return 0
	}
	_, scale := e.p.normal()
	return max(scale, -scale)
}

package sema

// ChooseOperator returns the function of an operator, and whether it is a member of the first operand.
func (ov *Overloads) ChooseOperator(name string, operands []Operand, s *Scope) (choice Choice, member bool) {
	var best match
	var viable []match
	consider := func(m match) {
		if viable = append(viable, m); ov.better(m, best) {
			best = m
		}
	}
	object := &operands[0]
	if c := ov.classes.ClassOf(object.Type); c != nil {
		if e := ov.names.Find(name, c.Scope); e != nil {
			for _, fn := range e.Funcs {
				if m := ov.viable(fn, &OverloadSet{This: object}, operands[1:], true); m.fn != nil {
					consider(m)
				}
			}
		}
	}
	method := best.fn
	for _, fn := range ov.freeOperators(name, operands, s) {
		if m := ov.viable(fn, &OverloadSet{}, operands, true); m.fn != nil && !ov.takesNoClassOperand(m, operands) {
			m.fit = m.fit[1:]
			consider(m)
		}
	}
	return ov.choiceOf(best, viable), best.fn == method
}

// takesNoClassOperand reports whether an operator takes none of its class operands as they are.
func (ov *Overloads) takesNoClassOperand(m match, operands []Operand) bool {
	params := ov.signatures.SignatureOf(m.fn).Type.Params
	for i, v := range operands[:min(len(operands), len(params))] {
		if (v.Type.IsAggregate() || v.Type.Enum) && Related(v.Type, params[i].NonRef()) {
			return false
		}
	}
	return true
}

func (ov *Overloads) freeOperators(name string, operands []Operand, s *Scope) []*Function {
	if name == "operator()" || name == "operator[]" || name == "operator->" {
		return nil
	}
	var funcs []*Function
	for ; s != nil; s = s.parent {
		if e := s.Own(name); e != nil && s.Class == nil {
			funcs = append(funcs, e.Funcs...)
		}
	}
	return ov.names.WithAssociated(funcs, name, operands)
}

package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// A match is how well one overload suits the arguments.
type match struct {
	fn      *function
	pattern *function // the template that fn was made from, or nil
	cost    cost
	// fit holds, for the object and then each argument, how well a reference suits it. 0 is best.
	fit []int8
}

const (
	noReference    = -1
	wrongConstness = 1
	wrongCategory  = 2 // an lvalue for an rvalue, or the reverse
)

// choose returns the overload that suits the arguments best, or nil.
// If user is false, arguments are not converted by constructors or conversion functions.
func (b *builder) choose(c *callee, args []value, user bool) *function {
	var best match
	tied := false
	for _, fn := range c.funcs {
		switch m := b.try(fn, c, args, user); {
		case m.fn == nil:
		case b.better(m, best):
			best, tied = m, false
		case differInConstraints(m, best) && !b.better(best, m):
			tied = true
		}
	}
	if tied && !slices.ContainsFunc(args, func(v value) bool { return isOpaque(v.typ) }) {
		return nil
	}
	return best.fn
}

// differInConstraints reports whether two matches that rank alike are templates of the
// user's. A program that compiles tells those apart by constraints, which are not known.
func differInConstraints(m, other match) bool {
	return m.pattern != nil && other.pattern != nil && m.pattern != other.pattern && !m.pattern.scope.library &&
		m.pattern.decl.Body != nil && other.pattern.decl.Body != nil
}

// takes reports whether a function can be called with a number of arguments.
func (u *unit) takes(fn *function, count int) bool {
	t := u.signatureOf(fn).typ
	if count < len(t.Params) {
		return u.defaultArgument(fn, count) != nil
	}
	return count == len(t.Params) || t.Variadic
}

// mayTake is a test of the number of arguments that resolves no types.
func mayTake(fn *function, count int) bool {
	if fn.decl == nil {
		return true
	}
	params := fn.first.Type.Params
	if hasPack(params) {
		return true
	}
	if count < len(params) {
		return params[count].Init != nil || count < len(fn.decl.Type.Params) && fn.decl.Type.Params[count].Init != nil
	}
	return count == len(params) || fn.first.Type.Variadic
}

func (b *builder) try(fn *function, c *callee, args []value, user bool) match {
	b.enter()
	defer b.leave()
	m := match{fn: fn}
	needsTemplate := c.name != nil && c.name.Args != nil && c.name.Ident != ast.Conversion
	if !mayTake(fn, len(args)) || needsTemplate && fn.template == nil {
		return match{}
	}
	if fn.template != nil {
		if m.fn, m.pattern = b.instanceFor(fn, c, args), fn; m.fn == nil {
			return match{}
		}
	}
	if !b.takes(m.fn, len(args)) {
		return match{}
	}
	params := b.signatureOf(m.fn).typ.Params
	m.fit = make([]int8, len(args)+1)
	for i, arg := range args {
		price := ellipsis
		if i < len(params) {
			price, m.fit[i+1] = b.rank(arg, params[i], user), referenceFit(arg, params[i])
		}
		if price == impossible {
			return match{}
		}
		// In the models, a template is the fallback for what no plain overload takes.
		if price != addsConst || fn.template != nil || !fn.scope.library {
			m.cost += price
		}
	}
	m.fit[0] = noReference
	if m.fn.owner != nil && c.this != nil {
		m.fit[0] = objectFit(*c.this, m.fn.decl.Type)
		if c.this.typ.Const && !m.fn.decl.Type.Const {
			m.cost += guessed
		}
	}
	return m
}

func referenceFit(arg value, param *types.Type) int8 {
	if !param.IsRef() {
		return noReference
	}
	var fit int8
	if param.Kind == types.Ref && (!arg.isLValue() || !related(arg.typ, param.Elem)) {
		fit += wrongCategory
	}
	if param.Elem.Const && !arg.typ.Const {
		fit += wrongConstness
	}
	return fit
}

func objectFit(this value, method *ast.FuncType) int8 {
	var fit int8
	if method.RefQual == token.AndAnd && !this.expiring || method.RefQual == token.Amp && this.expiring {
		fit += wrongCategory
	}
	if method.Const != this.typ.Const {
		fit += wrongConstness
	}
	return fit
}

// better reports whether m beats other. Either may be no match.
func (b *builder) better(m, other match) bool {
	if m.fn == nil || other.fn == nil {
		return m.fn != nil
	}
	if m.cost != other.cost {
		return m.cost < other.cost
	}
	var lead int8
	for i := range min(len(m.fit), len(other.fit)) {
		if m.fit[i] != noReference && other.fit[i] != noReference {
			lead += other.fit[i] - m.fit[i]
		}
	}
	switch {
	case lead != 0:
		return lead > 0
	case m.pattern == nil || other.pattern == nil:
		return m.pattern == nil && other.pattern != nil
	}
	return b.specificity(b.patternOf(m.pattern).typ) > b.specificity(b.patternOf(other.pattern).typ)
}

// hasListConstructor reports whether c can be made from a list as one initializer_list.
func (b *builder) hasListConstructor(c *class, list value) bool {
	return slices.ContainsFunc(c.constructors, func(fn *function) bool {
		return b.takesList(fn) && b.try(fn, &callee{}, []value{list}, true).fn != nil
	})
}

func (u *unit) takesList(fn *function) bool {
	if !mayTake(fn, 1) {
		return false
	}
	params := u.signatureOf(fn).typ.Params
	return len(params) > 0 && u.listElement(params[0].NonRef()) != nil
}

func (b *builder) chooseConstructor(c *class, args []value, direct, user bool) *function {
	usable := make([]*function, 0, len(c.constructors))
	for _, fn := range c.constructors {
		// Copies are made elsewhere, and would otherwise take whatever the class can be made from.
		if mayTake(fn, len(args)) && (direct || fn.specs&ast.Explicit == 0) && !b.isCopier(fn, fn.owner) {
			usable = append(usable, fn)
		}
	}
	// An initializer_list wins over any other reading of a list: vector<size_t>{1} holds a 1.
	if len(args) == 1 && args[0].list && len(args[0].elems) > 0 && b.hasListConstructor(c, args[0]) {
		usable = slices.DeleteFunc(usable, func(fn *function) bool { return !b.takesList(fn) })
	}
	return b.choose(&callee{funcs: usable}, args, user)
}

// conversionTo returns the conversion function of an object that best gives a type, or nil.
func (b *builder) conversionTo(v value, to *types.Type, explicit bool) *function {
	c := b.classOf(v.typ)
	if c == nil {
		return nil
	}
	var best *function
	var lowest cost
	for _, fn := range c.conversions {
		if fn.template != nil || fn.specs&ast.Explicit != 0 && !explicit {
			continue
		}
		price := b.rank(resultOf(b.typeOfFunction(fn).Elem), to, false)
		if price == impossible {
			continue
		}
		if price += cost(objectFit(v, fn.decl.Type)); best == nil || price < lowest {
			best, lowest = fn, price
		}
	}
	for _, field := range c.typ.Record.Fields {
		if best == nil && field.Base {
			best = b.conversionTo(value{typ: field.Type.WithConst(v.typ.Const), place: true}, to, explicit)
		}
	}
	return best
}

// withAssociated adds the functions of a name in the namespaces of the arguments' types.
func (b *builder) withAssociated(funcs []*function, name string, args []value) []*function {
	for _, arg := range args {
		in := b.members(typeArg(arg.typ))
		if in == nil {
			continue
		}
		if e := b.find(name, in.enclosingNamespace()); e != nil {
			for _, fn := range e.funcs {
				if !slices.Contains(funcs, fn) {
					funcs = append(slices.Clip(funcs), fn)
				}
			}
		}
	}
	return funcs
}

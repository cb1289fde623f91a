package sema

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
)

// Overloads chooses among the functions of one name.
type Overloads struct {
	*types.Universe
	budget     *budget.Budget
	builtins   *Builtins
	classes    *Classes
	names      *Names
	signatures *Signatures
	templates  *Templates
}

// An OverloadSet is the functions that a name stands for in a call.
type OverloadSet struct {
	Funcs []*Function
	Name  *ast.Name // has any template arguments
	Scope *Scope    // of Name
	This  *Operand  // the object, if there is one
}

// A match is how well one overload suits the arguments.
type match struct {
	fn      *Function
	pattern *Function // the template that fn was made from, or nil
	args    []Operand
	cost    cost
	// fit holds, for the object and then each argument, how well a reference suits it. 0 is best.
	fit []int8
}

const (
	noReference    = -1
	wrongConstness = 1
	wrongCategory  = 2 // an lvalue for an rvalue, or the reverse
)

// Choose returns the overload that suits the arguments best, or nil.
// If user is false, arguments are not converted by constructors or conversion functions.
func (ov *Overloads) Choose(c *OverloadSet, args []Operand, user bool) *Function {
	return ov.choose(c, args, user).Func
}

func (ov *Overloads) choose(c *OverloadSet, args []Operand, user bool) Choice {
	var best match
	viable := make([]match, 0, 4)
	tied := false
	for _, fn := range c.Funcs {
		m := ov.viable(fn, c, args, user)
		if m.fn == nil {
			continue
		}
		switch viable = append(viable, m); {
		case ov.better(m, best):
			best, tied = m, false
		case differInConstraints(m, best) && !ov.better(best, m):
			tied = true
		}
	}
	if tied && !slices.ContainsFunc(args, func(v Operand) bool { return IsOpaque(v.Type) }) {
		return Choice{}
	}
	return ov.choiceOf(best, viable)
}

// differInConstraints reports whether two matches that rank alike are templates of the
// user's. A program that compiles tells those apart by constraints, which are not known.
func differInConstraints(m, other match) bool {
	return m.pattern != nil && other.pattern != nil && m.pattern != other.pattern && !m.pattern.Scope.Library &&
		m.pattern.Decl.Body != nil && other.pattern.Decl.Body != nil
}

// Takes reports whether a function can be called with a number of arguments.
func (ov *Overloads) Takes(fn *Function, count int) bool {
	t := ov.signatures.SignatureOf(fn).Type
	if count < len(t.Params) {
		return ov.signatures.DefaultArgument(fn, count) != nil
	}
	return count == len(t.Params) || t.Variadic
}

// mayTake is a test of the number of arguments that resolves no types.
func mayTake(fn *Function, count int) bool {
	if fn.Decl == nil {
		return true
	}
	params := fn.First.Type.Params
	if hasPack(params) {
		return true
	}
	if count < len(params) {
		return params[count].Init != nil || count < len(fn.Decl.Type.Params) && fn.Decl.Type.Params[count].Init != nil
	}
	return count == len(params) || fn.First.Type.Variadic
}

func (ov *Overloads) viable(fn *Function, c *OverloadSet, args []Operand, user bool) match {
	ov.budget.Enter()
	defer ov.budget.Leave()
	m := match{fn: fn, args: args}
	needsTemplate := c.Name != nil && c.Name.Args != nil && c.Name.Ident != ast.Conversion
	if !mayTake(fn, len(args)) || needsTemplate && fn.Template == nil {
		return match{}
	}
	if fn.Template != nil {
		if m.fn, m.pattern = ov.templates.InstanceFor(fn, c, args), fn; m.fn == nil {
			return match{}
		}
	}
	if !ov.Takes(m.fn, len(args)) {
		return match{}
	}
	params := ov.signatures.SignatureOf(m.fn).Type.Params
	m.fit = make([]int8, len(args)+1)
	for i, arg := range args {
		price := ellipsis
		if i < len(params) {
			price, m.fit[i+1] = ov.rank(arg, params[i], user), referenceFit(arg, params[i])
		}
		if price == impossible {
			return match{}
		}
		// In the models, a template is the fallback for what no plain overload takes.
		if price != addsConst || fn.Template != nil || !fn.Scope.Library {
			m.cost += price
		}
	}
	m.fit[0] = noReference
	if m.fn.Owner != nil && c.This != nil {
		m.fit[0] = objectFit(*c.This, m.fn.Decl.Type)
		if c.This.Type.Const && !m.fn.Decl.Type.Const {
			m.cost += unknownType
		}
	}
	return m
}

func referenceFit(arg Operand, param *types.Type) int8 {
	if !param.IsRef() {
		return noReference
	}
	var fit int8
	if param.Kind == types.Ref && (!arg.isLValue() || !Related(arg.Type, param.Elem)) {
		fit += wrongCategory
	}
	if param.Elem.Const && !arg.Type.Const {
		fit += wrongConstness
	}
	return fit
}

func objectFit(this Operand, method *ast.FuncType) int8 {
	var fit int8
	if method.RefQual == token.AndAnd && !this.Expiring || method.RefQual == token.Amp && this.Expiring {
		fit += wrongCategory
	}
	if method.Const != this.Type.Const {
		fit += wrongConstness
	}
	return fit
}

// better reports whether m beats other. Either may be no match.
func (ov *Overloads) better(m, other match) bool {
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
	return ov.classes.specificity(ov.signatures.patternOf(m.pattern).Type) > ov.classes.specificity(ov.signatures.patternOf(other.pattern).Type)
}

// HasListConstructor reports whether c can be made from a list as one initializer_list.
func (ov *Overloads) HasListConstructor(c *Class, list Operand) bool {
	return slices.ContainsFunc(c.Constructors, func(fn *Function) bool {
		return ov.takesList(fn) && ov.viable(fn, &OverloadSet{}, []Operand{list}, true).fn != nil
	})
}

func (ov *Overloads) takesList(fn *Function) bool {
	if !mayTake(fn, 1) {
		return false
	}
	params := ov.signatures.SignatureOf(fn).Type.Params
	return len(params) > 0 && ov.classes.ListElement(params[0].NonRef()) != nil
}

// ChooseConstructor is Choose among the constructors that do not copy. If direct is false, explicit ones are out.
func (ov *Overloads) ChooseConstructor(c *Class, args []Operand, direct, user bool) Choice {
	usable := make([]*Function, 0, len(c.Constructors))
	for _, fn := range c.Constructors {
		// Copies are made elsewhere, and would otherwise take whatever the class can be made from.
		if mayTake(fn, len(args)) && (direct || fn.Specs&ast.Explicit == 0) && !ov.signatures.isCopier(fn, fn.Owner) {
			usable = append(usable, fn)
		}
	}
	// An initializer_list wins over any other reading of a list: vector<size_t>{1} holds a 1.
	if len(args) == 1 && args[0].List && len(args[0].Elems) > 0 && ov.HasListConstructor(c, args[0]) {
		usable = slices.DeleteFunc(usable, func(fn *Function) bool { return !ov.takesList(fn) })
	}
	return ov.choose(&OverloadSet{Funcs: usable}, args, user)
}

// ConversionTo returns the conversion function of an object that best gives a type, or nil.
func (ov *Overloads) ConversionTo(v Operand, to *types.Type, explicit bool) *Function {
	c := ov.classes.ClassOf(v.Type)
	if c == nil {
		return nil
	}
	var best *Function
	var lowest cost
	for _, fn := range c.conversions {
		if fn.Template != nil || fn.Specs&ast.Explicit != 0 && !explicit {
			continue
		}
		price := ov.rank(returned(ov.signatures.TypeOfFunction(fn).Elem), to, false)
		if price == impossible {
			continue
		}
		if price += cost(objectFit(v, fn.Decl.Type)); best == nil || price < lowest {
			best, lowest = fn, price
		}
	}
	for _, field := range c.Type.Record.Fields {
		if best == nil && field.Base {
			best = ov.ConversionTo(Operand{Type: field.Type.WithConst(v.Type.Const), Place: true}, to, explicit)
		}
	}
	return best
}

// ChooseCopier returns the copy or move operation that the user wrote for src, or nil if members are copied one by one.
func (ov *Overloads) ChooseCopier(funcs []*Function, c *Class, this *Operand, src Operand) *Function {
	var copiers []*Function
	for _, fn := range funcs {
		if fn.Owner == c && ov.signatures.isCopier(fn, c) {
			copiers = append(copiers, fn)
		}
	}
	if fn := ov.Choose(&OverloadSet{Funcs: copiers, This: this}, []Operand{src}, false); fn != nil && fn.Provided() {
		return fn
	}
	return nil
}

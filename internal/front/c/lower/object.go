package lower

import (
	"slices"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/budget"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// An objectBuilder allocates, constructs, copies and destroys objects.
type objectBuilder struct {
	*types.Universe
	budget    *budget.Budget
	code      *emit.Code
	lifetimes *emit.Lifetimes
	classes   *sema.Classes
	resolver  *sema.Resolver
	overloads *sema.Overloads

	unit    *unitBuilder
	frame   *frame
	mem     *memoryBuilder
	scalars *scalarBuilder
	conv    *conversionBuilder
	calls   *callBuilder
	inits   *initBuilder
	ops     *operatorBuilder
	exprs   *exprBuilder
}

// repeat emits a loop that runs body for each index below count.
func (b *objectBuilder) repeat(count ir.Operand, body func(index ir.Operand)) {
	index, test, round, done := b.code.NewReg(), b.code.NewBlock(), b.code.NewBlock(), b.code.NewBlock()
	b.code.Move(index, ir.K(0))
	b.code.Start(test)
	b.code.Branch(b.code.Operate(ir.Less, index, count, b.SizeT), round, done)
	b.code.Start(round)
	mark := b.lifetimes.MarkTemps()
	body(index)
	b.lifetimes.EndTemps(mark)
	b.code.Move(index, b.code.Operate(ir.Add, index, ir.K(1), b.SizeT))
	b.code.Jump(test)
	b.code.Start(done)
}

// defaultInit initialises an object that has no initialiser.
func (b *objectBuilder) defaultInit(dst value) {
	switch t := dst.typ; {
	case b.frame.static && b.CPP && sema.IsOpaque(t):
		b.mem.invalidate(dst)
	case !b.classes.TraitsOf(t).Constructed:
	case t.Kind == types.Array && t.Len >= 0:
		b.repeat(ir.K(t.Len), func(i ir.Operand) { b.defaultInit(b.mem.element(dst, i)) })
	case t.Kind == types.Array:
		b.mem.invalidate(dst)
	default:
		b.construct(dst, nil, true)
	}
}

// construct builds an object of a class. If direct is false, explicit constructors are out.
func (b *objectBuilder) construct(dst value, args []value, direct bool) {
	b.budget.Enter()
	defer b.budget.Leave()
	c := b.classes.ClassOf(dst.typ)
	dst.typ = dst.typ.WithConst(false)
	if len(args) == 1 && !args[0].list && sema.Related(args[0].typ, dst.typ) {
		b.copyConstruct(dst, args[0], c)
		return
	}
	choice := b.overloads.ChooseConstructor(c, describe(args...), direct, true)
	fn, site := choice.Func, b.calls.doubt(choice, b.calls.constructorSite())
	switch {
	case choice.Doubt == sema.Undecided:
		b.calls.unresolvedCall(&dst, args, callSite{})
	case fn != nil && fn.Owner != c:
		b.initMembers(dst, nil, func(base value) bool {
			declares := sema.Related(base.typ, fn.Owner.Type)
			if declares {
				b.calls.callFunction(fn, &base, args, site)
			}
			return declares
		})
	case fn != nil && (!fn.First.Defaulted || len(args) > 0):
		b.calls.callFunction(fn, &dst, args, site)
	case len(args) == 0 && (fn != nil || !slices.ContainsFunc(c.Constructors, func(fn *sema.Function) bool { return fn.Owner == c })):
		b.initMembers(dst, nil, nil)
	default:
		b.constructOtherwise(dst, args)
	}
}

// constructOtherwise builds an object that none of its constructors can.
func (b *objectBuilder) constructOtherwise(dst value, args []value) {
	if len(args) == 1 {
		if fn := b.overloads.ConversionTo(args[0].describe(), dst.typ, false); fn != nil {
			b.inits.initialise(dst, b.calls.callFunction(fn, &args[0], nil, callSite{}))
			return
		}
	}
	b.calls.unknownCall(dst.typ.String(), &dst, args, callSite{})
}

func (b *objectBuilder) copyConstruct(dst, src value, c *sema.Class) {
	switch {
	case src.temp != nil && types.Same(src.typ, dst.typ):
		b.mem.copyBytes(dst, src)
		src.temp.Destroy = nil
		return
	case !c.Copied:
		b.mem.copyBytes(dst, b.mem.asBase(src, dst.typ))
		return
	}
	if fn := b.overloads.ChooseCopier(c.Constructors, c, nil, src.describe()); fn != nil {
		b.calls.callFunction(fn, &dst, []value{src}, callSite{})
		return
	}
	src = b.mem.asBase(src, dst.typ)
	for _, field := range c.Type.Record.Fields {
		if to, from := b.mem.part(dst, 0, field), b.mem.part(src, 0, field); field.Type.IsRef() {
			b.mem.store(to, b.mem.load(from).op)
		} else {
			b.inits.initialise(to, from)
		}
	}
	b.setVTable(dst, c)
}

// initMembers runs what precedes the body of a constructor. If inherited is not nil, it may construct a base.
func (b *objectBuilder) initMembers(object value, inits []*ast.MemberInit, inherited func(base value) bool) {
	c := b.classes.ClassOf(object.typ)
	given := map[*types.Field]*ast.MemberInit{}
	for _, init := range inits {
		field, delegates := b.initialisedBy(init, c)
		if field != nil {
			given[field] = init
			continue
		}
		dst := object
		if !delegates {
			dst = b.mem.unknownMember(object, init.Name.Ident)
		}
		b.runMemberInit(dst, init)
		if delegates {
			return
		}
	}
	for _, field := range c.Type.Record.Fields {
		switch init := given[field]; {
		case init != nil && field.Name == "" && !field.Base:
			b.runMemberInit(b.mem.field(object, c.Scope.Own(init.Name.Ident)), init)
		case init != nil:
			b.runMemberInit(b.mem.part(object, 0, field), init)
		case !field.Base || inherited == nil || !inherited(b.mem.part(object, 0, field)):
			b.defaultMember(object, field)
		}
	}
	b.setVTable(object, c)
}

// initialisedBy returns the member or base that an initialiser names, or whether it names the class itself.
func (b *objectBuilder) initialisedBy(init *ast.MemberInit, c *sema.Class) (field *types.Field, delegates bool) {
	if e := c.Scope.Own(init.Name.Ident); e != nil && e.Kind == sema.FieldEntity {
		return e.Path[0], false
	}
	t := b.resolver.NamedType(init.Name, c.Scope)
	for _, field := range c.Type.Record.Fields {
		if field.Base && types.Same(field.Type, t) {
			return field, false
		}
	}
	return nil, types.Same(t, c.Type)
}

func (b *objectBuilder) runMemberInit(dst value, init *ast.MemberInit) {
	mark := b.lifetimes.MarkTemps()
	b.code.At = init.Range
	b.inits.initVariable(dst, init.Init)
	b.lifetimes.EndTemps(mark)
}

// defaultMember initialises a member that a constructor or a list does not mention.
func (b *objectBuilder) defaultMember(object value, field *types.Field) {
	c := b.classes.ClassOf(object.typ)
	init := c.Defaults[field]
	if init == nil {
		if b.classes.TraitsOf(field.Type).Constructed && !c.Type.Record.Union {
			b.defaultInit(b.mem.part(object, 0, field))
		}
		return
	}
	b.budget.Enter()
	self, scope, mark := b.frame.self, b.frame.scope, b.lifetimes.MarkTemps()
	b.frame.self, b.frame.scope = object, c.Scope
	b.frame.self.temp, b.frame.self.expiring = nil, false
	b.inits.initVariable(b.mem.part(object, 0, field), init)
	b.lifetimes.EndTemps(mark)
	b.frame.self, b.frame.scope = self, scope
	b.budget.Leave()
}

func (b *objectBuilder) assignAggregate(dst, src value) value {
	c := b.classes.ClassOf(dst.typ)
	var operators []*sema.Function
	if c != nil && c.Scope.Own("operator=") != nil {
		operators = c.Scope.Own("operator=").Funcs
	}
	if src.list || !sema.Related(src.typ, dst.typ) {
		if fn := b.overloads.Choose(&sema.OverloadSet{Funcs: operators, This: new(dst.describe())}, describe(src), true); fn != nil && fn.Provided() {
			return b.calls.callFunction(fn, &dst, []value{src}, callSite{})
		}
		if !src.list && sema.IsOpaque(src.typ) {
			b.mem.invalidate(dst)
			b.inits.unknownObject(dst, src)
			return dst
		}
		src = b.conv.materialise(src, dst.typ.WithConst(false))
	}
	if fn := b.overloads.ChooseCopier(operators, c, new(dst.describe()), src.describe()); fn != nil {
		return b.calls.callFunction(fn, &dst, []value{src}, callSite{})
	}
	b.assignMembers(dst, src)
	return dst
}

func (b *objectBuilder) assignMembers(dst, src value) {
	b.budget.Enter()
	defer b.budget.Leave()
	switch t := dst.typ; {
	case !b.classes.TraitsOf(t).Copied:
		b.mem.copyBytes(dst, b.mem.asBase(src, t))
	case t.Kind == types.Array:
		b.repeat(ir.K(t.Len), func(i ir.Operand) { b.ops.assign(token.Assign, b.mem.element(dst, i), b.mem.element(src, i)) })
	default:
		src = b.mem.asBase(src, t)
		for _, field := range t.Record.Fields {
			if field.Name != sema.VTableField && !field.Type.IsRef() {
				b.ops.assign(token.Assign, b.mem.part(dst, 0, field), b.mem.part(src, 0, field))
			}
		}
	}
}

func (b *objectBuilder) destroy(object value) {
	switch t, c := object.typ, b.classes.ClassOf(object.typ); {
	case !b.classes.TraitsOf(t).Destroyed:
	case t.Kind == types.Array && t.Len >= 0:
		b.repeat(ir.K(t.Len), func(i ir.Operand) { b.destroy(b.mem.element(object, i)) })
	case t.Kind == types.Array:
		b.mem.invalidate(object)
	case len(c.Destructors) > 0 && c.Destructors[0].Provided():
		b.calls.callFunction(c.Destructors[0], &object, nil, callSite{})
	default:
		b.destroyMembers(object)
	}
}

func (b *objectBuilder) destroyMembers(object value) {
	b.budget.Enter()
	defer b.budget.Leave()
	if r := object.typ.Record; !r.Union {
		for _, field := range slices.Backward(r.Fields) {
			if b.classes.TraitsOf(field.Type).Destroyed {
				b.destroy(b.mem.part(object, 0, field))
			}
		}
	}
}

func (b *objectBuilder) destroyLocal(index int32, t *types.Type) {
	if b.classes.TraitsOf(t).Destroyed {
		b.destroy(b.mem.localPlace(index, t))
	}
}

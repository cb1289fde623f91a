package lower

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A callee is the overloads that a name stands for.
type callee struct {
	funcs []*function
	name  *ast.Name // has any template arguments
	scope *scope    // of name
	this  *value    // the object, if one was written
}

func (b *builder) functionValue(c *callee) value {
	v := value{typ: b.Unknown, callee: c, name: c.name.Ident}
	if len(c.funcs) == 1 && c.funcs[0].template == nil {
		v.typ = b.signatureOf(c.funcs[0]).typ
	}
	return v
}

// functionAddress returns the address of the overload that suits a pointer type, which may be nil.
func (b *builder) functionAddress(v value, to *types.Type) value {
	c := v.callee
	fn := c.funcs[0]
	if to != nil && to.Kind == types.Pointer && to.Elem.Kind == types.Func && (len(c.funcs) > 1 || fn.template != nil) {
		args := make([]value, len(to.Elem.Params))
		for i, param := range to.Elem.Params {
			args[i] = value{typ: param.NonRef(), place: true, expiring: param.Kind != types.Ref}
		}
		fn = b.choose(c, args, true)
	} else if fn.template != nil {
		fn = b.instanceFor(fn, c, nil)
	}
	if fn == nil || fn.virtual {
		return b.unknown(b.Unknown)
	}
	return value{typ: b.PointerTo(b.typeOfFunction(fn)), op: b.addressOfFunction(fn), name: v.name, node: v.node}
}

func (b *builder) addressOfFunction(fn *function) ir.Operand {
	if b.dry {
		return b.newReg()
	}
	return b.compute(ir.Instr{Op: ir.FuncAddr, Name: b.use(fn)})
}

func (b *builder) callExpr(e *ast.Call) value {
	where := b.siteOf(e)
	switch f := ast.Unparen(e.Func).(type) {
	case *ast.Name:
		if v, ok := b.specialCall(f, e.Args); ok {
			return v
		}
		found := b.lookupName(f, b.scope)
		if found == nil || found.kind == functionEntity {
			return b.callByName(found, f, b.exprs(e.Args), where)
		}
		switch found = b.applyArgs(found, f.Args, b.scope); found.kind {
		case typeEntity:
			return b.functionalCast(found.typ, b.inParens(b.exprs(e.Args)...))
		case templateEntity:
			list := b.inParens(b.exprs(e.Args)...)
			return b.functionalCast(b.deduceClass(found.template, list), list)
		}
	case *ast.Member:
		return b.callMember(f, e.Args, where)
	case *ast.Binary:
		if f.Op == token.DotStar || f.Op == token.ArrowStar {
			object, method := b.memberPointer(f)
			return b.callPointer(method, &object, b.exprs(e.Args), where)
		}
	}
	f := b.expr(e.Func)
	return b.callValue(f, b.exprs(e.Args), where)
}

// callByName calls the functions that were found for a name, if any, or those that the arguments lead to.
func (b *builder) callByName(found *entity, name *ast.Name, args []value, where site) value {
	c := &callee{name: name, scope: b.scope}
	if found != nil {
		c.funcs = found.funcs
	}
	unqualified := !name.Global && name.Scope == nil
	if b.cpp && unqualified && (found == nil || found.funcs[0].owner == nil && found.funcs[0].api == nil) {
		c.funcs = b.withAssociated(c.funcs, name.Ident, args)
	}
	if len(c.funcs) > 0 {
		return b.callOverloads(c, args, where)
	}
	if where.api == nil {
		where.api = b.heldBy(b.Unknown, where.name, len(args))
	}
	// It may be a method of a base class that was not seen.
	if b.self.typ != nil && name.IsSimple() && where.api == nil && !b.self.typ.HasSize() {
		return b.unknownCall(name.Ident, &b.self, args, where)
	}
	return b.unknownCall(name.String(), nil, args, where)
}

func (b *builder) callMember(f *ast.Member, argExprs []ast.Expr, where site) value {
	object := b.object(f)
	if object.node == nil {
		object.node = f.X
	}
	if strings.HasPrefix(f.Name.Ident, "~") {
		b.destroyDynamic(object)
		return b.void()
	}
	if b.cpp && where.api == nil && b.findMember(object.typ, f.Name) == nil {
		if f.Name.Ident == "operator=" && len(argExprs) == 1 {
			return b.assign(token.Assign, b.baseNamed(object, f.Name), b.expr(argExprs[0]))
		}
		b.noteMissingMember(object.typ)
		return b.unknownCall(object.typ.String()+"::"+f.Name.Ident, &object, b.exprs(argExprs), where)
	}
	member := b.member(object, f)
	member.node = f
	return b.callValue(member, b.exprs(argExprs), where)
}

// baseNamed returns the part of an object that the qualifier of a member's name selects.
func (b *builder) baseNamed(object value, name *ast.Name) value {
	if in := b.qualifier(name, b.scope); in != nil && in.class != nil {
		object.op, object.typ = b.adjustToClass(object.op, object.typ, in.class.typ), in.class.typ
	}
	return object
}

// callValue calls a function, a function object or a pointer.
func (b *builder) callValue(f value, args []value, where site) value {
	if f.callee != nil {
		return b.callOverloads(f.callee, args, where)
	}
	if f.typ.Kind == types.Class {
		// A std::function may hold what was looked up, too.
		if api := b.heldBy(f.typ, where.name, len(args)); api != nil {
			return b.callPointer(b.unknown(b.Unknown), nil, args, site{name: where.name, api: api})
		}
		if v, ok := b.callOperator("operator()", append([]value{f}, args...), where); ok {
			return v
		}
		return b.unknownCall("operator()", &f, args, where)
	}
	return b.callPointer(b.rvalue(f), nil, args, where)
}

func (b *builder) callPointer(f value, this *value, args []value, where site) value {
	call := &ir.Call{Callee: f.op}
	if where.api == nil && this == nil {
		where.api = b.heldBy(f.typ, where.name, len(args))
	}
	switch {
	case where.api != nil:
		return b.invoke(call, b.apiType(where.api), nil, args, where)
	case f.typ.Kind == types.Pointer && f.typ.Elem.Kind == types.Func:
		return b.invoke(call, f.typ.Elem, this, args, where)
	}
	return b.invokeUnknown(call, this, args, where)
}

func (b *builder) callOverloads(c *callee, args []value, where site) value {
	if c.this == nil && b.self.typ != nil {
		if i := slices.IndexFunc(c.funcs, func(fn *function) bool { return fn.owner != nil }); i >= 0 {
			this := b.implicitObject(c.funcs[i].owner)
			c = &callee{funcs: c.funcs, name: c.name, scope: c.scope, this: &this}
		}
	}
	fn := c.funcs[0]
	if b.cpp && (len(c.funcs) > 1 || fn.decl != nil) {
		fn = cmp.Or(b.choose(c, args, true), b.lastResort(c, args))
	}
	if fn == nil {
		return b.unknownCall(c.funcs[0].scope.prefix+c.name.Ident, c.this, args, where)
	}
	if fn.virtual && c.name.Scope == nil && c.this != nil {
		return b.callVirtual(fn, *c.this, args, where)
	}
	return b.mathResult(fn, args, b.callFunction(fn, c.this, args, where))
}

// lastResort picks a function when none suits, which may be for want of a type that was not seen.
func (b *builder) lastResort(c *callee, args []value) *function {
	if e := b.builtin(c.name.Ident); e != nil && e.kind == functionEntity && c.this == nil {
		return e.funcs[0]
	}
	if fn := c.funcs[0]; len(c.funcs) == 1 && fn.template == nil && !fn.scope.library && b.takes(fn, len(args)) && !b.bindsNumberToObject(fn, args) {
		return fn
	}
	return nil
}

// bindsNumberToObject reports whether a call is one that no compiler takes, and that would make an object of a number's bytes.
func (b *builder) bindsNumberToObject(fn *function, args []value) bool {
	params := b.signatureOf(fn).typ.Params
	for i, param := range params[:min(len(params), len(args))] {
		if param.Kind == types.Ref && param.Elem.Kind == types.Class && !param.Elem.Const && !args[i].list && args[i].typ.IsNumber() {
			return true
		}
	}
	return false
}

// callFunction calls fn directly. this is ignored unless fn is a method.
func (b *builder) callFunction(fn *function, this *value, args []value, where site) value {
	if fn.decl != nil && fn.decl.Defaulted && fn.name == "operator=" && this != nil && len(args) == 1 {
		b.assignMembers(*this, args[0])
		return *this
	}
	call := &ir.Call{}
	if !b.dry {
		call.Func = b.use(fn)
	}
	if fn.api != nil {
		where.api = nil
	}
	v := b.invoke(call, b.typeOfFunction(fn), b.receiver(fn, this), b.withDefaults(fn, args), where)
	if fn.aborts() {
		b.emit(ir.Instr{Op: ir.Abort})
	}
	if fn.specs&ast.Constexpr != 0 && !v.place {
		v.k, v.known = b.evaluateCall(fn, args)
	}
	if this != nil && v.place && v.temp == nil {
		v.name = this.name
	}
	// The models hand out writable references from const methods, to save overloads.
	writable := v.isLValue() && !v.typ.Const || v.typ.Kind == types.Pointer && !v.typ.Elem.Const
	if this != nil && fn.scope.library && writable {
		b.changed(*this)
	}
	return v
}

// receiver returns the object of a call as the class that declares the method, or nil.
func (b *builder) receiver(fn *function, this *value) *value {
	if fn.owner == nil {
		return nil
	}
	t := fn.owner.typ.WithConst(fn.decl.Type.Const)
	if this == nil {
		return b.keep(b.unknownPlace(t))
	}
	object := b.keep(*this)
	object.op, object.typ = b.adjustToClass(this.op, this.typ, t), t
	return object
}

func (b *builder) withDefaults(fn *function, args []value) []value {
	for i := len(args); i < len(b.signatureOf(fn).typ.Params); i++ {
		init := b.defaultArgument(fn, i)
		if init == nil {
			break
		}
		v := b.exprIn(init, fn.scope)
		v.node = nil
		args = append(append(b.newValues(len(args)+1), args...), v)
	}
	return args
}

// callIntrinsic calls a function of the engine or the C library.
func (b *builder) callIntrinsic(name string, args ...value) value {
	return b.callFunction(b.builtin(name).funcs[0], nil, args, site{})
}

// callMethod calls a method without arguments, and reports whether the object has one.
func (b *builder) callMethod(object value, method string) (value, bool) {
	name := &ast.Name{NamePart: ast.NamePart{Ident: method}}
	found := b.findMember(object.typ, name)
	if found == nil || found.kind != functionEntity {
		return value{}, false
	}
	return b.callOverloads(&callee{funcs: found.funcs, name: name, this: &object}, nil, site{}), true
}

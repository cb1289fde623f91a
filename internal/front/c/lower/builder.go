package lower

import (
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/host/ir"
)

// A frame says where in the program the code is that is being lowered.
type frame struct {
	fn           *sema.Function // nil in a global's initialiser
	scope        *sema.Scope
	self, result value // the objects behind this and the hidden result parameter
	// static is true if temporaries that a variable keeps must outlive the function.
	static bool
	// sharedBody is that of a loop whose rounds OpenMP shares out, and sections counts those of the current construct.
	sharedBody ast.Stmt
	sections   int64
}

// A builder is the parts that lower one function. It only connects them: each has just the others that it needs.
type builder struct {
	code      *emit.Code
	lifetimes *emit.Lifetimes
	jumps     *emit.Jumps
	frame     *frame
	arena     *valueArena

	mem     *memoryBuilder
	scalars *scalarBuilder
	conv    *conversionBuilder
	calls   *callBuilder
	objects *objectBuilder
	inits   *initBuilder
	ops     *operatorBuilder
	idents  *nameBuilder
	conds   *conditionBuilder
	exprs   *exprBuilder
	vars    *variableBuilder
	stmts   *statementBuilder
	body    *bodyBuilder
}

func newBuilder(u *unitBuilder) *builder {
	s := u.sema
	b := &builder{
		code: emit.NewCode(u.Universe, u.budget), frame: new(frame), arena: new(valueArena), mem: new(memoryBuilder),
		scalars: new(scalarBuilder), conv: new(conversionBuilder), calls: new(callBuilder), objects: new(objectBuilder),
		inits: new(initBuilder), ops: new(operatorBuilder), idents: new(nameBuilder), conds: new(conditionBuilder),
		exprs: new(exprBuilder), vars: new(variableBuilder), stmts: new(statementBuilder), body: new(bodyBuilder),
	}
	b.lifetimes = emit.NewLifetimes(b.code, b.objects.destroyLocal)
	b.jumps = emit.NewJumps(b.code, b.lifetimes)

	*b.mem = memoryBuilder{Universe: u.Universe, code: b.code, classes: s.Classes, names: s.Names, unit: u}
	*b.scalars = scalarBuilder{Universe: u.Universe, code: b.code, mem: b.mem}
	*b.conv = conversionBuilder{
		Universe: u.Universe, budget: u.budget, classes: s.Classes, overloads: s.Overloads, mem: b.mem, scalars: b.scalars,
		calls: b.calls, objects: b.objects, inits: b.inits,
	}
	*b.calls = callBuilder{
		Universe: u.Universe, code: b.code, builtins: s.Builtins, classes: s.Classes, names: s.Names, resolver: s.Resolver,
		signatures: s.Signatures, templates: s.Templates, overloads: s.Overloads, unit: u, api: u.api, frame: b.frame,
		arena: b.arena, mem: b.mem, conv: b.conv, objects: b.objects, inits: b.inits, ops: b.ops, idents: b.idents,
		exprs: b.exprs,
	}
	*b.objects = objectBuilder{
		Universe: u.Universe, budget: u.budget, code: b.code, lifetimes: b.lifetimes, classes: s.Classes,
		resolver: s.Resolver, overloads: s.Overloads, unit: u, frame: b.frame, mem: b.mem, scalars: b.scalars, conv: b.conv,
		calls: b.calls, inits: b.inits, ops: b.ops, exprs: b.exprs,
	}
	*b.inits = initBuilder{
		budget: u.budget, classes: s.Classes, resolver: s.Resolver, templates: s.Templates, overloads: s.Overloads,
		frame: b.frame, mem: b.mem, conv: b.conv, calls: b.calls, objects: b.objects, exprs: b.exprs,
	}
	*b.ops = operatorBuilder{
		Universe: u.Universe, code: b.code, classes: s.Classes, names: s.Names, resolver: s.Resolver,
		overloads: s.Overloads, frame: b.frame, arena: b.arena, mem: b.mem, scalars: b.scalars, conv: b.conv,
		calls: b.calls, objects: b.objects, conds: b.conds, exprs: b.exprs,
	}
	*b.idents = nameBuilder{
		Universe: u.Universe, code: b.code, classes: s.Classes, names: s.Names, resolver: s.Resolver, unit: u, api: u.api,
		frame: b.frame, mem: b.mem, scalars: b.scalars, conv: b.conv, calls: b.calls,
	}
	*b.conds = conditionBuilder{
		Universe: u.Universe, budget: u.budget, code: b.code, lifetimes: b.lifetimes, mem: b.mem, scalars: b.scalars,
		conv: b.conv, objects: b.objects, inits: b.inits, exprs: b.exprs,
	}
	*b.exprs = exprBuilder{
		Universe: u.Universe, budget: u.budget, code: b.code, lifetimes: b.lifetimes, classes: s.Classes, names: s.Names,
		resolver: s.Resolver, signatures: s.Signatures, decls: s.Declarations, overloads: s.Overloads, unit: u,
		frame: b.frame, arena: b.arena, mem: b.mem, scalars: b.scalars, conv: b.conv, calls: b.calls, objects: b.objects,
		inits: b.inits, ops: b.ops, idents: b.idents, conds: b.conds, vars: b.vars, stmts: b.stmts,
	}
	*b.vars = variableBuilder{
		Universe: u.Universe, code: b.code, lifetimes: b.lifetimes, classes: s.Classes, names: s.Names,
		resolver: s.Resolver, signatures: s.Signatures, templates: s.Templates, decls: s.Declarations, frame: b.frame,
		mem: b.mem, scalars: b.scalars,
		conv: b.conv, calls: b.calls, objects: b.objects, inits: b.inits, idents: b.idents, exprs: b.exprs,
	}
	*b.stmts = statementBuilder{
		Universe: u.Universe, budget: u.budget, code: b.code, lifetimes: b.lifetimes, jumps: b.jumps, classes: s.Classes,
		names:    s.Names,
		resolver: s.Resolver, templates: s.Templates, unit: u, frame: b.frame, arena: b.arena, mem: b.mem, scalars: b.scalars,
		conv: b.conv, calls: b.calls, objects: b.objects, inits: b.inits, ops: b.ops, idents: b.idents, conds: b.conds,
		exprs: b.exprs, vars: b.vars,
	}
	*b.body = bodyBuilder{
		Universe: u.Universe, code: b.code, lifetimes: b.lifetimes, frame: b.frame, mem: b.mem, objects: b.objects,
		stmts: b.stmts,
	}
	return b
}

// begin makes b ready for another function.
func (b *builder) begin(out *ir.Func, at frame, dry bool) {
	b.code.Begin(out, dry)
	b.lifetimes.Reset()
	b.jumps.Reset()
	b.arena.dropValues(0)
	*b.frame = at
}

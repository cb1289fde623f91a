package lower

import (
	"cmp"
	"iter"
	"slices"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// A nameBuilder gives the values of names.
type nameBuilder struct {
	*types.Universe
	code     *emit.Code
	classes  *sema.Classes
	names    *sema.Names
	resolver *sema.Resolver

	unit    *unitBuilder
	api     *apiMatcher
	frame   *frame
	mem     *memoryBuilder
	scalars *scalarBuilder
	conv    *conversionBuilder
	calls   *callBuilder
}

func (b *nameBuilder) name(n *ast.Name) value {
	e := b.resolver.LookupName(n, b.frame.scope)
	if e == nil {
		return b.predefined(n)
	}
	if e.Kind == sema.FunctionEntity {
		return b.calls.functionValue(&callee{funcs: e.Funcs, name: n, scope: b.frame.scope})
	}
	if e = b.resolver.ApplyArgs(e, n.Args, b.frame.scope); e == nil {
		return b.mem.unknown(b.Unknown)
	}
	return b.entityValue(e, n.Ident)
}

func (b *nameBuilder) entityValue(e *sema.Entity, name string) value {
	var v value
	switch {
	case e.Kind == sema.ConstantEntity && e.Known:
		return number(e.Value, e.Type)
	case e.Kind == sema.ConstantEntity:
		v = b.mem.unknown(e.Type)
		v.unsettled = b.code.Assume(doubtAbout(b.frame.scope.Generic), "'%s' can have any value", name)
		return v
	case e.Kind == sema.LocalEntity && b.code.Dry:
		v = value{typ: e.Type, place: true, size: e.Local.Size}
	case e.Kind == sema.LocalEntity && e.Local.Owner == b.code.Func:
		v = b.mem.localPlace(e.Local.Index, e.Type)
		v.size = e.Local.Size
	case e.Kind == sema.LocalEntity && e.Known:
		return number(e.Value, e.Type)
	case e.Kind == sema.GlobalEntity:
		b.unit.defineExtern(e.Global, b.code.SpanOf(b.code.At))
		v = b.mem.globalPlace(e.Global)
		v.name = name
		v = b.mem.referent(v)
		v.k, v.known = b.resolver.ConstantOf(e.Global)
		return v
	case e.Kind == sema.FieldEntity:
		v = b.mem.field(b.implicitObject(e.Class), e)
	default:
		return b.mem.unknown(cmp.Or(e.Type, b.Unknown))
	}
	v.name = name
	v = b.mem.referent(v)
	v.known, v.k = e.Known, e.Value
	return v
}

// undeclared returns a variable for a name without a declaration, so that it keeps its value between uses.
func (b *nameBuilder) undeclared(name string) value {
	v := b.mem.globalPlace(&sema.Global{Name: name, Type: b.Unknown})
	v.name = name
	if sema.IsMacroName(name) {
		v.unsettled = b.code.Assume(evidence.Undeclared, "'%s' can have any value", name)
	}
	return v
}

// implicitObject returns the object whose member of class c is named without one.
// In a lambda that is the closure or, for any other class, the object it captured.
func (b *nameBuilder) implicitObject(c *sema.Class) value {
	object := b.frame.self
	if object.typ != nil {
		if own := b.classes.ClassOf(object.typ); own != nil && own.Closure && own != c {
			object = value{}
			if captured := own.Scope.Own(capturedThis); captured != nil {
				object = b.mem.referent(b.mem.field(b.frame.self, captured))
			}
		}
	}
	if c != nil && (object.typ == nil || !sema.Related(object.typ, c.Type)) {
		return b.mem.unknownPlace(c.Type)
	}
	if object.typ == nil {
		return b.mem.unknownPlace(b.Unknown)
	}
	object.name = ""
	return object
}

// notUnderstood stands for code that may do anything to the variables it names.
func (b *nameBuilder) notUnderstood(n ast.Node) {
	gap := ""
	if b.api.holdsOpenCL(n.Tokens()) {
		gap = "this code was not understood"
		if bad, ok := n.(*ast.Bad); ok && bad.Reason != "" {
			gap += ": " + bad.Reason
		}
	}
	b.unit.members.mayChange(n.Tokens())
	b.code.Emit(ir.Instr{Op: ir.Havoc, Name: gap, Args: b.mem.exposed(b.variablesNamed(n.Tokens().Idents()))})
}

// missingStatements stands for an included file that was not found. It may do anything to the variables in scope.
func (b *nameBuilder) missingStatements() {
	b.havoc(slices.Values(b.frame.scope.LocalNames()))
}

// havoc stands for code that may change the variables of some names, and the members of this.
func (b *nameBuilder) havoc(names iter.Seq[string]) {
	touched := b.variablesNamed(names)
	if b.frame.self.typ != nil {
		touched = append(touched, b.frame.self)
	}
	b.code.Emit(ir.Instr{Op: ir.Havoc, Args: b.mem.exposed(touched)})
}

// variablesNamed returns the variables of some names, but for constant numbers.
func (b *nameBuilder) variablesNamed(names iter.Seq[string]) []value {
	var named []value
	seen := map[*sema.Entity]bool{}
	for name := range names {
		found := b.names.Lookup(name, b.frame.scope)
		if found == nil {
			continue
		}
		for _, e := range append([]*sema.Entity{found}, found.Pack...) {
			if !seen[e] && e.IsVariable() && (!e.Type.Const || !e.Type.IsNumber()) {
				seen[e] = true
				named = append(named, b.entityValue(e, name))
			}
		}
	}
	return named
}

// isHole reports whether e stands for text that is not known.
func isHole(e ast.Expr) bool {
	_, bad := e.(*ast.Bad)
	return bad && e.First().Kind == token.Hole
}

// doubtAbout returns the kind of a guess about a constant or a type, which may depend on a template's argument.
func doubtAbout(dependent bool) evidence.Kind {
	if dependent {
		return evidence.TemplateArgument
	}
	return evidence.Undeclared
}

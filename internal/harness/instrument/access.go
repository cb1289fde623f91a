package instrument

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

func isData(t *tree.Type) bool { return t.Kind >= tree.Bool && t.Kind <= tree.Union }

func (r *rewriter) expr(e tree.Expr) (string, bool) {
	if r.tests[e] != nil && r.function != nil {
		return r.tested(e), true
	}
	if text, ok := r.written[e]; ok || r.function == nil {
		return text, text != ""
	}
	if r.options.Variant == Dry {
		if text, ok := r.dryExpr(e); ok {
			return text, true
		}
	}
	switch e := e.(type) {
	case *tree.Address:
		r.leave(e.X)
	case *tree.Decay:
		r.leave(e.X)
	case *tree.Assign:
		return r.assign(e), true
	case *tree.IncDec:
		r.guard(e.Target, reads|writes, "0")
	case *tree.Cond:
		if isPointer(e) {
			return r.choice(e), true
		}
	case *tree.Call:
		return r.call(e), true
	case *tree.BuiltinCall:
		return r.builtin(e), true
	case *tree.Ref, *tree.Deref, *tree.Index, *tree.Member, *tree.Swizzle:
		r.guard(e, reads, "0")
		return r.written[e], r.written[e] != ""
	}
	return "", false
}

// leave keeps a designator from being taken for a read. Its indices and pointers still are.
func (r *rewriter) leave(e tree.Expr) {
	for ; e != nil; e = partOf(e) {
		switch e.(type) {
		case *tree.Ref, *tree.Deref, *tree.Index, *tree.Member, *tree.Swizzle:
			r.written[e] = ""
		}
	}
}

// needsCheck reports whether an access can go wrong, or matters to other work-items.
func (r *rewriter) needsCheck(e tree.Expr) bool {
	if _, isObject := tree.Object(e); !isObject || !isData(e.Type()) || e.Type().Kind == tree.Array {
		return false
	}
	for part := e; ; part = partOf(part) {
		switch part := part.(type) {
		case *tree.Ref:
			return part.Var.Space == tree.Local || part.Var.Space == tree.Global || r.watched(part.Var)
		case *tree.Index:
			if part.X.Type().Kind != tree.Vector {
				return true
			}
		case *tree.Deref:
			return true
		case nil:
			return false
		}
	}
}

// guard arranges for a designator to be printed so that it is checked, and leads to spare memory if it fails.
func (r *rewriter) guard(e tree.Expr, mode int, hash string) {
	r.leave(e)
	if !r.needsCheck(e) {
		return
	}
	whole := addressable(e)
	t := whole.Type()
	offset, size, exact := placeIn(whole, e)
	if !exact {
		mode |= partly
	}
	if r.options.Rows {
		r.guardRows(whole, mode)
	}
	qualifiers, _ := tree.Object(whole)
	checked := r.checked(access{
		site: e, pointer: "&" + r.printer.PlainExpr(whole), typ: tree.PointerTo(t, qualifiers),
		basis: r.facts.owner(whole), offset: offset, size: size, mode: mode, hash: hash,
	})
	r.written[whole] = "*" + checked
}

// addressable returns the smallest object around a designator that a plain pointer can lead to.
// The lanes of a vector have no address, and the members of a packed record need not be aligned.
func addressable(e tree.Expr) tree.Expr {
	whole := e
	for part := partOf(e); part != nil; part = partOf(part) {
		if t := part.Type(); t.Kind == tree.Vector || t.Packed {
			whole = part
		}
	}
	return whole
}

// placeIn returns the bytes of whole that e designates. Unless that is exact, it is some more.
func placeIn(whole, e tree.Expr) (offset, size int64, exact bool) {
	if e == whole {
		return 0, e.Type().Size, true
	}
	offset, size, exact = placeIn(whole, partOf(e))
	switch e := e.(type) {
	case *tree.Member:
		if exact {
			return offset + e.Field.Offset, e.T.Size, true
		}
	case *tree.Swizzle:
		if exact && len(e.Lanes) == 1 && e.X.Type().Kind == tree.Vector && !is[*tree.Swizzle](e.X) {
			return offset + int64(e.Lanes[0])*e.T.Size, e.T.Size, true
		}
	}
	return offset, size, false
}

// guardRows arranges for the indices of the arrays within an object to be checked.
func (r *rewriter) guardRows(e tree.Expr, mode int) {
	for ; e != nil; e = partOf(e) {
		index, ok := e.(*tree.Index)
		if !ok || index.X.Type().Kind != tree.Array || index.X.Type().Len < 1 {
			continue
		}
		if _, outermost := index.X.(*tree.Ref); outermost {
			continue
		}
		at, length, computed := r.temporary(tree.LongType), index.X.Type().Len, r.printer.Expr(index.I)
		outside := report(r.addSite(AccessPoint{Expr: index, Writes: mode&writes != 0, Row: length}), Outside, noObject, at)
		r.written[index.I] = fmt.Sprintf("%[1]s = %[2]s, (ulong)%[1]s < %[3]d ? (void)0 : %[4]s, %[1]s", at, computed, length, outside)
	}
}

// addSite returns the number of a new site in the current function.
func (r *rewriter) addSite(site AccessPoint) int {
	site.Function = r.function.Name
	r.sites = append(r.sites, site)
	return len(r.sites) - 1
}

// report returns the call that records a fault.
func report(site int, kind Kind, object int, offset string) string {
	return fmt.Sprintf("cllint_report(&cllint->to, %d, %d, %d, %s, 0, 0)", site, kind, object, offset)
}

// An access is a use of the size bytes that lie offset bytes behind a pointer.
type access struct {
	site         tree.Expr
	pointer      string
	basis        basis
	typ          *tree.Type // of the pointer
	offset, size int64
	extent       string // takes the place of size, if it is only known at run time
	mode         int
	hash         string
}

// checked returns a pointer that is the access's own if that is safe, and else one to spare memory.
func (r *rewriter) checked(a access) string {
	name, elem := r.temporary(a.typ), a.typ.Elem
	elsewhere := r.spareMemory(a.typ.Target.Space, max(a.offset+a.size, elem.Size), elem.Align)
	return fmt.Sprintf("(%[1]s = %[2]s, %[3]s ? %[1]s : (%[4]s)%[5]s)", name, a.pointer, r.check(a, name), r.printer.Declare(a.typ, ""), elsewhere)
}

// A spare is the memory in one address space that takes the accesses which are skipped.
type spare struct{ size, align int64 }

func (s spare) declare(name string) string {
	return fmt.Sprintf("uchar %s[%d] __attribute__((aligned(%d)))", name, max(s.size, 1), max(s.align, 1))
}

// spareMemory returns the address of a space's spare, which it makes fit for an access.
func (r *rewriter) spareMemory(space tree.Space, size, align int64) string {
	if space == tree.Generic {
		space = tree.Private
	}
	r.spare[space] = spare{size: max(r.spare[space].size, size), align: max(r.spare[space].align, align)}
	return [...]string{
		tree.Private: "cllint_private_spare", tree.Constant: "cllint_constant_spare",
		tree.Global: "(cllint->to.log + CLLINT_SPARE_AT)", tree.Local: "cllint->spare",
	}[space]
}

// check returns the call that tests an access, whose pointer is in a variable.
func (r *rewriter) check(a access, variable string) string {
	space, extent := a.typ.Target.Space, a.extent
	if extent == "" {
		extent = strconv.FormatInt(a.size, 10)
	}
	if grain := max(1, min(a.size&-a.size, a.typ.Elem.Align, largestGrain)); r.grain[space] == 0 || grain < r.grain[space] {
		r.grain[space] = grain
	}
	// A lane or member is as aligned as its offset lets it be.
	align := max(1, a.typ.Elem.Align)
	if a.offset != 0 {
		align = min(align, a.offset&-a.offset)
	}
	site := r.addSite(AccessPoint{Expr: a.site, Size: a.size, Align: align, Writes: a.mode&writes != 0})
	object, address := r.object(a.basis), fmt.Sprintf("%s + %d", r.address(variable, space), a.offset)
	if r.facts.mayBeLost(a.basis) {
		object = fmt.Sprintf("cllint_find(cllint, %s, %d, %s, %s, %d)", object, spacesOf(space), address, extent, a.mode)
	}
	if r.options.Variant == Light && a.extent == "" {
		return fmt.Sprintf("cllint_defer(&cllint->memos[%d], %s, %s, %s, %d, %d, %d)", r.memo(a.basis.v), object, address, extent, align, site, a.mode)
	}
	return fmt.Sprintf("cllint_check(cllint, %s, %s, %s, %d, %d, %d, %s)", object, address, extent, align, site, a.mode, a.hash)
}

// memo spreads the variables over the memos, so that a fault seldom hides one in another object.
func (r *rewriter) memo(v *tree.Var) int {
	if _, ok := r.memos[v]; !ok {
		r.memos[v] = len(r.memos) % mostMemos
	}
	return r.memos[v]
}

func (r *rewriter) assign(e *tree.Assign) string {
	t := e.Target.Type()
	if ref, ok := e.Target.(*tree.Ref); ok && e.Op == tree.NoOp && hasOrigin(ref.Var) {
		return fmt.Sprintf("%[1]s = %[2]s, %[3]s = %[4]s, %[1]s", r.printer.VarName(ref.Var), r.printer.Expr(e.Value), originName(ref.Var), r.origin(e.Value))
	}
	if e.Op != tree.NoOp || !r.needsCheck(e.Target) {
		r.guard(e.Target, reads|writes, "0")
		return r.printer.PlainExpr(e)
	}
	value, computed := r.temporary(t), r.printer.Expr(e.Value)
	r.guard(e.Target, writes, r.hash(value, t))
	return fmt.Sprintf("%[1]s = %[2]s, %[3]s = %[1]s", value, computed, r.printer.Expr(e.Target))
}

// hash returns the text by which a deep twin tells stores of the same value, which do not race.
func (r *rewriter) hash(variable string, t *tree.Type) string {
	if r.options.Variant != Deep {
		return "0"
	}
	return fmt.Sprintf("cllint_hash(&%s, %d)", variable, t.Lanes()*t.Scalar().Size) // without the padding of three lanes
}

func (r *rewriter) call(e *tree.Call) string {
	args := r.arguments(e.Args)
	for i, param := range e.Func.Params {
		if param.Type.Kind == tree.Pointer {
			args = append(args, r.origin(e.Args[i]))
		}
	}
	return invocation(e.Func.Name, append(args, "cllint"))
}

func (r *rewriter) arguments(args []tree.Expr) []string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = r.printer.Expr(arg)
	}
	return texts
}

func invocation(name string, args []string) string {
	return name + "(" + strings.Join(args, ", ") + ")"
}

package instrument

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/kernel/tree"
)

func isData(t *tree.Type) bool { return t.Kind >= tree.Bool && t.Kind <= tree.Union }

func (r *rewriter) expr(e tree.Expr) (string, bool) {
	if text, ok := r.written[e]; ok || r.function == nil {
		return text, text != ""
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
	// The lanes of a vector have no address.
	whole := e
	for part := partOf(whole); part != nil && part.Type().Kind == tree.Vector; part = partOf(whole) {
		whole = part
	}
	t := whole.Type()
	offset, size := int64(0), t.Size
	if lane, ok := e.(*tree.Swizzle); ok && lane.X == whole && len(lane.Lanes) == 1 {
		offset, size = int64(lane.Lanes[0])*t.Elem.Size, t.Elem.Size
	} else if whole != e {
		mode |= partly
	}
	if r.options.Rows {
		r.guardRows(whole, mode)
	}
	qualifiers, _ := tree.Object(whole)
	r.spare = max(r.spare, t.Size)
	checked := r.checked(access{
		site: e, pointer: "&" + r.printer.PlainExpr(whole), typ: tree.PointerTo(t, qualifiers),
		origin: r.object(owner(whole)), offset: offset, size: size, mode: mode, hash: hash,
	})
	r.written[whole] = "*" + checked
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
		report := reportOutside(r.addSite(AccessPoint{Expr: index, Writes: mode&writes != 0, Row: length}), noObject, at)
		r.written[index.I] = fmt.Sprintf("%[1]s = %[2]s, (ulong)%[1]s < %[3]d ? (void)0 : %[4]s, %[1]s", at, computed, length, report)
	}
}

// addSite returns the number of a new site in the current function.
func (r *rewriter) addSite(site AccessPoint) int {
	site.Function = r.function.Name
	r.sites = append(r.sites, site)
	return len(r.sites) - 1
}

// reportOutside returns the call that records an access outside an object.
func reportOutside(site, object int, offset string) string {
	return fmt.Sprintf("cllint_report(cllint->state, cllint->item, %d, CLLINT_OUTSIDE, %d, %s, 0)", site, object, offset)
}

// An access is a use of the size bytes that lie offset bytes behind a pointer.
type access struct {
	site            tree.Expr
	pointer, origin string
	typ             *tree.Type // of the pointer
	offset, size    int64
	extent          string // takes the place of size, if it is only known at run time
	mode            int
	hash            string
}

// checked returns a pointer that is the access's own if that is safe, and else one to spare memory.
func (r *rewriter) checked(a access) string {
	name, space := r.temporary(a.typ), a.typ.Target.Space
	r.spare = max(r.spare, a.size)
	spare := [...]string{
		tree.Private: "cllint_private_spare", tree.Generic: "cllint_private_spare", tree.Constant: "cllint_constant_spare",
		tree.Global: "(cllint->state + CLLINT_GLOBAL_SPARE)", tree.Local: "cllint->spare",
	}[space]
	return fmt.Sprintf("(%[1]s = %[2]s, %[3]s ? %[1]s : (%[4]s)%[5]s)", name, a.pointer, r.check(a, name), r.printer.Declare(a.typ, ""), spare)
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
	site := r.addSite(AccessPoint{Expr: a.site, Size: a.size, Writes: a.mode&writes != 0})
	return fmt.Sprintf("cllint_check(cllint, %s, %d, %s + %d, %s, %d, %d, %s)",
		a.origin, spacesOf(space), r.address(variable, space), a.offset, extent, site, a.mode, a.hash)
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
	value, size := r.temporary(t), t.Size
	if t.Kind == tree.Vector {
		size = t.Len * t.Elem.Size // without the padding of three lanes
	}
	computed := r.printer.Expr(e.Value)
	r.guard(e.Target, writes, fmt.Sprintf("cllint_hash(&%s, %d)", value, size))
	return fmt.Sprintf("%[1]s = %[2]s, %[3]s = %[1]s", value, computed, r.printer.Expr(e.Target))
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

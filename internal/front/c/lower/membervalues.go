package lower

import (
	"maps"
	"slices"

	"github.com/cllint/cllint/internal/front/c/emit"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// memberValues finds the members that only ever hold one of some constants, so that a function which is
// analysed without its callers does not take them for any number. Only a class that a source file
// defines can be followed, since no other unit can assign its members. One that is a plain
// aggregate cannot: it is cleared and read as bytes.
type memberValues struct {
	accesses []memberAccess
	changed  map[*types.Field]bool // other than by a store
	named    map[string]bool       // by code that is not lowered
}

// A memberAccess is a load from an integer member, or a store to one.
type memberAccess struct {
	in    *ir.Func
	field *types.Field
	op    ir.Operand // what was loaded or stored
	load  bool
}

// maxMemberValues is the most constants that are worth a test at each load.
const maxMemberValues = 8

// note records a load or a store, if v is such a member.
func (m *memberValues) note(code *emit.Code, v value, op ir.Operand, load bool) {
	if v.field == nil || code.Dry {
		return
	}
	access, copied := memberAccess{in: code.Func, field: v.field, op: op, load: load}, memberAccess{code.Func, v.field, op, true}
	switch n := len(m.accesses); {
	case !load && n > 0 && m.accesses[n-1] == copied: // from one object to another
	case !load && op.Reg != 0 && code.Func.Library: // a model's registers are renumbered, and cannot be looked up later
		m.expose(v.field)
	default:
		m.accesses = append(m.accesses, access)
	}
}

// drop takes back the accesses of a function that is lowered again.
func (m *memberValues) drop(f *ir.Func) {
	m.accesses = slices.DeleteFunc(m.accesses, func(a memberAccess) bool { return a.in == f })
}

func (m *memberValues) expose(field *types.Field) {
	if m.changed == nil {
		m.changed = map[*types.Field]bool{}
	}
	m.changed[field] = true
}

// mayChange notes that code which is not lowered may assign the members that it names.
func (m *memberValues) mayChange(tokens token.Range) {
	if m.named == nil {
		m.named = map[string]bool{}
	}
	for name := range tokens.Idents() {
		m.named[name] = true
	}
}

// boundLoads follows each load of such a member with what is known of its value.
func (m *memberValues) boundLoads(u *unitBuilder, roots *rootFinder) {
	values := m.storedConstants()
	maps.DeleteFunc(values, func(_ *types.Field, set []int64) bool { return len(set) < 2 || len(set) > maxMemberValues })
	if len(values) == 0 {
		return
	}
	m.scanUnlowered(u, roots)
	for _, a := range m.accesses {
		if set := values[a.field]; a.load && !a.in.Library && set != nil && !m.changed[a.field] && !m.named[a.field.Name] {
			assumeOneOf(a.in, a.op, set, a.field.Type.IR(), u.Int.IR())
		}
	}
}

func (m *memberValues) scanUnlowered(u *unitBuilder, roots *rootFinder) {
	decls := u.sema.Declarations
	for _, fn := range decls.Functions {
		if !roots.isLowered(fn) && fn.Decl.Body != nil {
			m.mayChange(fn.Decl.Range)
		}
	}
	for _, t := range decls.Templates {
		m.mayChange(t.Decl.Tokens())
	}
	for _, bad := range decls.Unparsed {
		m.mayChange(bad.Tokens)
	}
}

// storedConstants returns the constants that each member is given. One that is given anything else counts as changed.
func (m *memberValues) storedConstants() map[*types.Field][]int64 {
	values := map[*types.Field][]int64{}
	for _, a := range m.accesses {
		if a.load || m.changed[a.field] {
			continue
		}
		set, ok := constantsIn(a.in, a.op)
		if !ok {
			m.expose(a.field)
		}
		set = append(set, values[a.field]...)
		slices.Sort(set)
		values[a.field] = slices.Compact(set)
	}
	return values
}

// constantsIn returns the values of an operand, if it is a constant or a choice among constants.
func constantsIn(f *ir.Func, op ir.Operand) (values []int64, ok bool) {
	if op.Reg == 0 {
		return []int64{op.Int}, true
	}
	for in := range f.Instrs() {
		if in.Dst != op.Reg {
			continue
		}
		if in.Op != ir.Move || in.A.Reg == op.Reg {
			return nil, false
		}
		more, ok := constantsIn(f, in.A)
		if !ok {
			return nil, false
		}
		values = append(values, more...)
	}
	return values, values != nil
}

// assumeOneOf inserts, behind the load that sets a register, that it holds one of some sorted values.
// A value that the engine knows stands, as the 0 of an object that is not constructed yet.
func assumeOneOf(f *ir.Func, loaded ir.Operand, values []int64, t, truth *ir.Type) {
	var added []ir.Instr
	compute := func(op ir.Op, x, y ir.Operand, t *ir.Type) ir.Operand {
		f.Regs++
		added = append(added, ir.Instr{Op: op, Dst: ir.Reg(f.Regs), A: x, B: y, Type: t})
		return ir.R(ir.Reg(f.Regs))
	}
	f.Regs++
	known := ir.R(ir.Reg(f.Regs))
	added = append(added, ir.Instr{Op: ir.Invoke, Call: &ir.Call{
		Func: ir.IsConstant, Args: []ir.Arg{{Value: loaded, Type: t}}, Results: []ir.Result{{Reg: known.Reg, Type: truth}},
	}})
	assume := func(condition ir.Operand) {
		either := compute(ir.Or, known, condition, truth)
		added = append(added, ir.Instr{Op: ir.Invoke, Call: &ir.Call{Func: ir.Assume, Args: []ir.Arg{{Value: either, Type: truth}}}})
	}
	assume(compute(ir.LessEq, ir.K(values[0]), loaded, t))
	assume(compute(ir.LessEq, loaded, ir.K(values[len(values)-1]), t))
	member := ir.K(0)
	for _, k := range values {
		member = compute(ir.Or, member, compute(ir.Eq, loaded, ir.K(k), t), truth)
	}
	assume(member)
	for i := range f.Blocks {
		instrs := f.Blocks[i].Instrs
		if at := slices.IndexFunc(instrs, func(in ir.Instr) bool { return in.Op == ir.Load && in.Dst == loaded.Reg }); at >= 0 {
			f.Blocks[i].Instrs = slices.Concat(instrs[:at+1], added, instrs[at+1:])
		}
	}
}

// isPrivateState reports whether a field is an integer whose stores are all seen in the unit.
func (u *unitBuilder) isPrivateState(c *sema.Class, field *types.Field) bool {
	if field.Type.Kind != types.Int || field.BitField || c == nil || c.Definition == nil || c.Aggregate() || c.Type.Record.Union {
		return false
	}
	file, _, _ := c.Definition.First().Place()
	return file == u.pre.Files[0] && !isHeader(file.Path)
}

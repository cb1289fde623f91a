package api

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

var infoSize = &model.Rule{
	Doc: rule.Doc{
		ID:      "info-size",
		Level:   finding.Error,
		Summary: "the size or destination of a clGet*Info call does not fit the answer",
		What: "The size or the variable is smaller than the type that the query returns. It is a warning if the variable is wider " +
			"and its other bytes were not zeroed, if text gets the size of another answer, or if there is room for one device of a context that may have several. " +
			"A larger size is legal, and so is any size with a NULL destination.",
		Why:      "With too small a size the call fails and the variable keeps its old value. With too small a variable its neighbour is overwritten.",
		Spec:     "API 4.1, 4.2, 5.8.9, 5.11.1",
		Language: rule.C,
		Bad: `int group_limit(cl_device_id device) {
    cl_uint limit;
    if (clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof limit, &limit, NULL) != CL_SUCCESS) return -1;
    return limit;
}`,
		Good: `int group_limit(cl_device_id device) {
    size_t limit;
    if (clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof limit, &limit, NULL) != CL_SUCCESS) return -1;
    return limit;
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	Call: checkQuery,
}

func checkQuery(c *model.Context, op *model.Op) {
	for total := range operands(op, clapi.CountOut) {
		if t := pointee(c, total); t != nil && t.Kind == ir.Int && t.Size > 4 && notNull(c, total.Expr) && leftOver(c.Load(total.Expr, t.Size)) {
			warn(c, op, "declare it as a cl_uint", "%s points to %s of %d bytes, of which the count fills only 4", spelled(total), wording.Article(t.Name), t.Size)
		}
	}
	name, out := op.Role(clapi.InfoName), op.Role(clapi.InfoValue)
	if name == nil || out == nil || op.Faulty {
		return
	}
	sizeOut := op.Role(clapi.InfoSizeOut)
	if t := pointee(c, sizeOut); t != nil && t.Kind == ir.Int && t.Size > 0 && t.Size < c.PointerSize() {
		reject(c, op, "declare it as a size_t", "%s points to %s of %d bytes, but receives a size_t of %d", spelled(sizeOut), wording.Article(t.Name), t.Size, c.PointerSize())
	}
	number, ok := c.Number(name.Expr)
	query := clapi.LookupQuery(name.Spec.Type.Name, number)
	switch {
	case !ok || query == nil || out.Is(0):
	case query.Len > 0:
		checkFixedAnswer(c, op, query, int64(query.Len))
	case query.Name == "CL_DEVICE_MAX_WORK_ITEM_SIZES":
		checkFixedAnswer(c, op, query, 3)
	default:
		checkListAnswer(c, op, query)
	}
}

// checkFixedAnswer checks a query that gives at least a number of items.
func checkFixedAnswer(c *model.Context, op *model.Op, query *clapi.Query, items int64) {
	out, size := op.Role(clapi.InfoValue), op.Role(clapi.InfoSize)
	needed := sym.Const(items * sizeOfType(c, query.Result))
	p, inSight := placeOf(c, out.Expr)
	t := pointee(c, out)
	scalar := t != nil && items == 1 && (t.Kind == ir.Int || t.Kind == ir.Float) && t.Size > 1
	var f finding.Finding
	switch {
	case c.Holds(sym.Less(size.Expr, needed)):
		f.Message = "the size given is " + size.String()
	case inSight && c.Holds(sym.Less(p.room(), needed)):
		f.Message = p.name(out.Text) + " holds " + wording.Bytes(p.room())
	case scalar && c.Holds(sym.Less(sym.Const(t.Size), needed)) && (!inSight || p.Type == nil || p.Type.Kind != ir.Array):
		f.Message = fmt.Sprintf("%s points to %s of %d", spelled(out), wording.Article(t.Name), t.Size)
	case scalar && t.Kind == ir.Float:
		f.Message = fmt.Sprintf("%s points to %s", spelled(out), wording.Article(t.Name))
	case scalar && inSight && c.Holds(sym.Less(needed, sym.Const(t.Size))) && leftOver(c.Load(out.Expr, t.Size)):
		f.Severity = finding.Warning
		f.Message = fmt.Sprintf("%s has %d, so the rest of it is not written", p.name(out.Text), t.Size)
	default:
		return
	}
	typeName := query.Result.String()
	if items > 1 {
		typeName += fmt.Sprintf("[%d]", items)
	}
	f.Message = fmt.Sprintf("%s is a %s of %s, but %s", query.Name, typeName, wording.Bytes(needed), f.Message)
	f.Help = "receive it in a " + typeName + ", and give the size of that"
	c.Reject(op, f)
}

// leftOver reports whether a variable is known to hold something that would spoil a shorter answer.
func leftOver(old value.Value) bool {
	n, known := old.Const()
	return known && n>>32 != 0 || old.Has(sym.Undefined)
}

func checkListAnswer(c *model.Context, op *model.Op, query *clapi.Query) {
	out, size := op.Role(clapi.InfoValue), op.Role(clapi.InfoSize)
	p, inSight := placeOf(c, out.Expr)
	const askFirst = "ask for the size first, with a NULL destination, and allocate that much"
	switch t := pointee(c, out); {
	case t != nil && isHeader(t) && query.Result.Pointers == 0:
		reject(c, op, "pass the address of the first element", "%s is written over the %s itself at %s", query.Name, headerNoun(t), spelled(out))
	case t != nil && t.Kind == ir.Int && t.Size == 1 && query.Result.Pointers > 0:
		reject(c, op, "pass an array that holds, for each device, the address of its buffer", "%s takes an array of pointers, but %s points to bytes", query.Name, spelled(out))
	case inSight && exceeds(c, p.offset, size.Expr, p.Size.Expr):
		reject(c, op, "give the size of the destination", "%s may fill %s, but %s", query.Name, wording.Bytes(size.Expr), holds(excess{facts: c.Facts()}, p, out.Text))
	case query.Name == "CL_CONTEXT_DEVICES":
		checkDeviceRoom(c, op, size)
	case query.Result.Name == "char" && inBytes(size.Value) && isHeader(size.Origin.Sizeof) && !size.Origin.Scaled:
		reject(c, op, askFirst, "%s is text, but the size given is that of the %s, %s", query.Name, headerNoun(size.Origin.Sizeof), wording.Bytes(size.Expr))
	case query.Result.Name == "char" && inSight && p.Storage == value.Stack && p.Type != nil && isNumber(p.Type):
		reject(c, op, askFirst, "%s is text, but %s is %s", query.Name, p.name(out.Text), wording.Article(p.Type.Name))
	case query.Result.Name == "char" && size.Symbol() != nil:
		if other := c.Measured(size.Symbol()); other != "" && other != query.Name {
			warn(c, op, askFirst, "%s is asked for with the size of %s, so the call fails where it is longer", query.Name, other)
		}
	case size.Is(0) && inSight:
		rejectOmission(c, op, askFirst, "%s is asked for with a destination and a size of 0", query.Name)
	}
}

func checkDeviceRoom(c *model.Context, op *model.Op, size *model.Operand) {
	bytes, ok := c.Number(size.Expr)
	owner := op.Operands[0].Object
	if !ok || owner == nil {
		return
	}
	f := finding.Finding{
		Notes: []finding.Step{c.CreatedNote(owner)},
		Help:  "ask for CL_CONTEXT_NUM_DEVICES first, and make room for all of them",
	}
	switch room := bytes / c.PointerSize(); {
	case room < max(1, int64(len(owner.Devices))):
		f.Message = fmt.Sprintf("there is room for %s, but %s has %d", wording.Count(sym.Const(room), "device"), owner.Name(), max(1, len(owner.Devices)))
	case room == 1 && hasAllOfType(owner) && !c.HasOneDevice(owner):
		f.Assumptions = evidence.Assume(evidence.Input, owner.Created(), "the machine has two such devices")
		f.Message = fmt.Sprintf("there is room for 1 device, but %s has all devices of its type, so the call fails where there are two", owner.Name())
	default:
		return
	}
	c.Reject(op, f)
}

func hasAllOfType(context *model.Object) bool {
	made := context.Made
	return made != nil && made.Name == "clCreateContextFromType" && !made.Value("device_type").Is(clapi.CL_DEVICE_TYPE_DEFAULT)
}

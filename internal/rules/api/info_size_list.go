package api

import (
	"fmt"

	"github.com/cllint/cllint/internal/base/evidence"
	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
	"github.com/cllint/cllint/internal/rules/wording"
)

// checkListAnswer checks a query whose answer is a text or a list of any length.
func checkListAnswer(c *model.Context, op *model.Op, query *clapi.Query) {
	out, size := op.Role(clapi.InfoValue), op.Role(clapi.InfoSize)
	p, inSight := placeOf(c, out.Expr)
	const askFirst = "ask for the size first, with a NULL destination, and allocate that much"
	if query.Name == "CL_PROGRAM_BINARIES" {
		checkBinaryPointers(c, op)
	}
	switch t := pointee(c, out); {
	case op.Faulty:
	case t != nil && isHeader(t) && query.Result.Pointers == 0:
		reject(c, op, "pass the address of the first element", "%s is written over the %s itself at %s", query.Name, headerNoun(t), spelled(out))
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

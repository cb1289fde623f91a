package interp

import "github.com/cllint/cllint/internal/kernel/tree"

// operands evaluates the arguments of a call, and accesses what they point to.
type operands interface {
	eval(tree.Expr) value
	evalAll([]tree.Expr) []value
	load(place) value
	store(place, value)
	unseen(call tree.Expr, args []tree.Expr, inert bool) value
}

// builtins carries out calls of built-in functions.
type builtins struct {
	setup    *Setup
	content  *Content
	probe    *probe // may be nil
	batch    *batch
	alu      *alu
	math     *mathLibrary
	objects  *objectTable
	memory   *memoryAccess
	bounds   *boundsChecker
	races    *raceDetector
	barriers *barrierChecker
	copies   *copyTracker
	undef    *undefTracker
	uses     *useRecorder
	numbers  *arithmeticChecker
	waits    *waitChecker
	code     operands
}

func (bi *builtins) call(call *tree.BuiltinCall) value {
	switch call.Family {
	case tree.WorkItem:
		return bi.alu.scalar(bi.workItem(call))
	case tree.Pure:
		args := bi.code.evalAll(call.Args)
		if isMul24(call) {
			bi.numbers.checkMul24(call, args)
		}
		return bi.math.pure(call, args)
	case tree.PureOut:
		return bi.pureOut(call)
	case tree.Conversion:
		return bi.alu.convertAs(conversionOf(call.Name), bi.code.eval(call.Args[0]), call.Args[0].Type(), call.T)
	case tree.Reinterpret:
		return bi.alu.reinterpret(bi.code.eval(call.Args[0]), call.Args[0].Type().Scalar(), call.T)
	case tree.Barrier:
		bi.barrier(call)
	case tree.GroupCall, tree.SubGroupCall:
		return bi.collective(call)
	case tree.Atomic, tree.AtomicLoad, tree.AtomicStore:
		return bi.atomic(call)
	case tree.VectorLoad, tree.VectorStore:
		return bi.vectorAccess(call)
	case tree.AsyncCopy:
		return bi.asyncCopy(call)
	case tree.WaitEvents:
		bi.waitEvents(call)
	case tree.ImageRead, tree.ImageWrite, tree.ImageQuery:
		return bi.image(call)
	case tree.Fence, tree.Harmless:
		bi.code.evalAll(call.Args)
	case tree.AddressCast:
		pointer := bi.code.eval(call.Args[0])[0]
		pointer.taint |= unknown
		return bi.alu.scalar(pointer)
	default:
		return bi.code.unseen(call, call.Args, false)
	}
	return bi.alu.unknown(call.T, 0)
}

func (bi *builtins) pureOut(call *tree.BuiltinCall) value {
	args, last := bi.code.evalAll(call.Args), len(call.Args)-1
	if t := call.Args[last].Type().Elem; t != nil {
		bi.code.store(place{node: call, t: t, address: args[last][0]}, bi.alu.opaque(t, args[:last]))
	}
	return bi.alu.opaque(call.T, args[:last])
}

func (bi *builtins) vectorAccess(call *tree.BuiltinCall) value {
	var stored value
	if call.Family == tree.VectorStore {
		stored = bi.alu.detach(bi.code.eval(call.Args[0]))
	}
	pointer, offset, stride, count := call.Extent()
	elem := pointer.Type().Elem
	if elem == nil || !elem.IsArithmetic() {
		return bi.code.unseen(call, []tree.Expr{offset, pointer}, false)
	}
	index := bi.code.eval(offset)[0]
	p := place{node: call, t: tree.VectorOf(elem, count), align: vectorAlign(call, elem, stride)}
	p.address = bi.alu.map2(bi.code.eval(pointer)[0], index, func(x, y int64) int64 { return displace(x, y*stride*elem.Size) })
	if stored == nil {
		return bi.code.load(p)
	}
	bi.code.store(p, stored)
	return bi.alu.unknown(call.T, 0)
}

func (bi *builtins) barrier(call *tree.BuiltinCall) {
	flags := bi.code.eval(call.Args[0])[0]
	fences := flags.at(bi.batch.active[0])
	if !bi.barriers.converge(call) || flags.taint.Has(uncertain) {
		fences = tree.LocalFence | tree.GlobalFence
	}
	bi.batch.pass(bi.batch.active, fences, call.At)
}

// collective evaluates a work-group or sub-group function, whose result is not followed.
func (bi *builtins) collective(call *tree.BuiltinCall) value {
	if call.Family == tree.GroupCall {
		bi.barriers.converge(call)
	}
	result := bi.code.unseen(call, call.Args, false)
	for i := range result {
		result[i].taint |= perItemData
	}
	return result
}

package api

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/base/finding"
	"github.com/cllint/cllint/internal/base/rule"
	"github.com/cllint/cllint/internal/opencl/clapi"
	"github.com/cllint/cllint/internal/opencl/model"
)

var memFlags = &model.Rule{
	Doc: rule.Doc{
		ID:      "mem-flags",
		Level:   finding.Error,
		Summary: "memory flags contradict each other, the host pointer or a later access",
		What: "Flags that exclude each other are combined, or a buffer gets one that is not for buffers; a host pointer comes without CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR, or the reverse; " +
			"a sub-buffer asks for more than its parent allows; or the host reads, writes or maps against a CL_MEM_HOST_* flag. " +
			"CL_MEM_READ_ONLY and CL_MEM_WRITE_ONLY bind only kernels, and CL_MEM_ALLOC_HOST_PTR goes with CL_MEM_COPY_HOST_PTR.",
		Why:      "The driver refuses the call, and a refused creation leaves a NULL handle that fails everything after it.",
		Spec:     "API 5.2 to 5.2.3",
		Language: rule.C,
		Bad: `cl_mem table(cl_context context, cl_int *err) {
    static float squares[] = {0, 1, 4, 9};
    return clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof squares, squares, err);
}`,
		Good: `cl_mem table(cl_context context, cl_int *err) {
    static float squares[] = {0, 1, 4, 9};
    return clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, sizeof squares, squares, err);
}`,
		Input:       rule.Source | rule.Trace,
		ConfirmedBy: rule.Driver | rule.Watch,
	},
	Call:    checkFlags,
	Command: checkHostAccess,
}

// coreFlagBits is how many of the low bits of cl_mem_flags the core API uses for buffers.
const coreFlagBits = 12

const notForSVM = clapi.HostAccess | clapi.HostData | clapi.CL_MEM_ALLOC_HOST_PTR

// notForBuffers are the flags of SVM and of the query for image formats, and the unused bits below those of vendors.
const notForBuffers = 0xfc00

// flagNames names the bits of a family that are set.
func flagNames(family string, flags int64) string {
	var names []string
	for ; flags != 0; flags &= flags - 1 {
		names = append(names, cmp.Or(clapi.NameOf(family, flags&-flags), fmt.Sprintf("%#x", flags&-flags)))
	}
	return strings.Join(names, " and ")
}

func memNames(flags int64) string { return flagNames("cl_mem_flags", flags) }

func checkFlags(c *model.Context, op *model.Op) {
	arg := op.Role(clapi.Flags)
	if size := op.Role(clapi.Size); arg == nil || misspelled(arg) != nil || size != nil && misspelled(size) != nil {
		return
	}
	flags, ok := c.Number(arg.Expr)
	switch family := arg.Spec.Type.Name; {
	case !ok:
	case family == "cl_map_flags":
		if flags&clapi.CL_MAP_WRITE_INVALIDATE_REGION != 0 && flags&(clapi.CL_MAP_READ|clapi.CL_MAP_WRITE) != 0 {
			reject(c, op, "CL_MAP_WRITE_INVALIDATE_REGION stands alone, and already allows writing", "%s exclude each other", flagNames(family, flags&(clapi.CL_MAP_READ|clapi.MapsToWrite)))
		}
	case family == "cl_mem_flags" || family == "cl_svm_mem_flags":
		checkMemFlags(c, op, flags)
	}
}

func checkMemFlags(c *model.Context, op *model.Op, flags int64) {
	for _, group := range [...]int64{clapi.KernelAccess, clapi.HostAccess, clapi.HostData, clapi.CL_MEM_USE_HOST_PTR | clapi.CL_MEM_ALLOC_HOST_PTR} {
		if set := flags & group; set&(set-1) != 0 {
			reject(c, op, "keep one of them", "%s exclude each other", memNames(set))
			return
		}
	}
	switch data := op.Arg("host_ptr"); {
	case op.Name == "clCreateSubBuffer":
		checkSubBufferFlags(c, op, flags)
	case op.Name == "clSVMAlloc" && flags&notForSVM != 0:
		reject(c, op, "leave it out", "SVM cannot be given %s", memNames(flags&notForSVM))
	case op.Name == "clSVMAlloc" && flags&clapi.CL_MEM_SVM_ATOMICS != 0 && flags&clapi.CL_MEM_SVM_FINE_GRAIN_BUFFER == 0:
		reject(c, op, "add CL_MEM_SVM_FINE_GRAIN_BUFFER", "CL_MEM_SVM_ATOMICS needs a fine-grained buffer")
	case strings.HasPrefix(op.Name, "clCreateBuffer") && flags&notForBuffers != 0:
		reject(c, op, "leave it out", "a buffer cannot be given %s", memNames(flags&notForBuffers))
	case data == nil || flags>>coreFlagBits != 0: // vendors' flags give host_ptr other meanings
	case flags&clapi.HostData != 0 && data.Is(0):
		rejectOmission(c, op, "pass the data, or drop the flag", "%s is given, but the host pointer is NULL", memNames(flags&clapi.HostData))
	case flags&clapi.HostData == 0 && notNull(c, data.Expr):
		reject(c, op, "add CL_MEM_COPY_HOST_PTR to copy the data, or pass NULL",
			"the host pointer %s is given without CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR", spelled(data))
	}
}

func checkSubBufferFlags(c *model.Context, op *model.Op, flags int64) {
	if set := flags & (clapi.HostData | clapi.CL_MEM_ALLOC_HOST_PTR); set != 0 {
		reject(c, op, "leave it out; a sub-buffer inherits it", "a sub-buffer cannot be given %s", memNames(set))
		return
	}
	parent := op.Object("buffer")
	if parent == nil || !parent.FlagsKnown {
		return
	}
	for _, limit := range [...]struct{ flag, forbids int64 }{
		{clapi.CL_MEM_READ_ONLY, clapi.CL_MEM_READ_WRITE | clapi.CL_MEM_WRITE_ONLY},
		{clapi.CL_MEM_WRITE_ONLY, clapi.CL_MEM_READ_WRITE | clapi.CL_MEM_READ_ONLY},
		{clapi.CL_MEM_HOST_READ_ONLY, clapi.CL_MEM_HOST_WRITE_ONLY},
		{clapi.CL_MEM_HOST_WRITE_ONLY, clapi.CL_MEM_HOST_READ_ONLY},
		{clapi.CL_MEM_HOST_NO_ACCESS, clapi.CL_MEM_HOST_READ_ONLY | clapi.CL_MEM_HOST_WRITE_ONLY},
	} {
		if parent.Has(limit.flag) && flags&limit.forbids != 0 {
			c.Reject(op, finding.Finding{
				Message:     fmt.Sprintf("the sub-buffer asks for %s, but %s is %s", memNames(flags&limit.forbids), parent.Name(), memNames(limit.flag)),
				Notes:       []finding.Step{c.CreatedNote(parent)},
				Assumptions: parent.FlagsAssumed,
				Help:        "pass 0 to inherit the parent's flags",
			})
		}
	}
}

func checkHostAccess(c *model.Context, command *model.Command) {
	op := command.Op
	var reads, writes bool
	if len(command.Host) == 1 {
		reads, writes = command.Host[0].Write, !command.Host[0].Write
	} else if flags, ok := c.Number(op.Value("map_flags")); ok {
		reads, writes = flags&clapi.CL_MAP_READ != 0, flags&clapi.MapsToWrite != 0
	}
	for _, use := range command.Memory {
		o, action := use.Object, "reads"
		switch {
		case reads && o.Has(clapi.CL_MEM_HOST_WRITE_ONLY|clapi.CL_MEM_HOST_NO_ACCESS):
		case writes && o.Has(clapi.CL_MEM_HOST_READ_ONLY|clapi.CL_MEM_HOST_NO_ACCESS):
			action = "writes"
		default:
			continue
		}
		c.Reject(op, finding.Finding{
			Message:     fmt.Sprintf("the host %s %s, which was created with %s", action, o.Name(), memNames(o.Flags&clapi.HostAccess)),
			Notes:       []finding.Step{c.CreatedNote(o)},
			Assumptions: o.FlagsAssumed,
			Help:        "CL_MEM_HOST_* flags say what the host may do, not what kernels may; change or drop the flag",
		}, causeOf(o))
	}
}

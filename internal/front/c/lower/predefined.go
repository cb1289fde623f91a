package lower

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/library"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// predefined lowers a name that has no declaration.
func (b *nameBuilder) predefined(n *ast.Name) value {
	switch n.Ident {
	case "true", "false":
		return b.scalars.boolean(n.Ident == "true")
	case "nullptr", "__null", "NULL":
		return number(0, b.Null)
	case "this":
		if b.frame.self.typ != nil {
			return b.conv.addressOf(b.implicitObject(nil))
		}
	case "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__":
		return b.mem.text(&source.Text{Bytes: b.code.Func.Display})
	case library.ThreadsCooperateName:
		return b.scalars.boolean(b.unit.threadsCooperate())
	case "stdin", "stdout", "stderr":
		return b.mem.unknown(b.PointerTo(types.NewOpaque("FILE").WithConst(true)))
	}
	if c := clapi.LookupConstant(n.Ident); c != nil {
		if c.Real != 0 {
			return b.mem.real(c.Real, b.realConstantType(c.Name))
		}
		v := number(c.Value, b.resolver.TypeOfNumber(c.Value))
		if c.Name == "CL_ULONG_MAX" {
			v.typ = b.Lookup("cl_ulong")
		}
		v.op = b.code.Compute(ir.Instr{Op: ir.Move, A: v.op, Name: c.Name})
		return v
	}
	if k, ok := libcConstant(n.Ident); ok {
		return number(k, b.Int)
	}
	if g := b.unit.generatedGlobal(n.Ident); g != nil {
		v := b.mem.globalPlace(g)
		v.name = n.Ident
		return v
	}
	return b.undeclared(n.String())
}

// realConstantType returns the type of one of OpenCL's floating-point constants.
func (b *nameBuilder) realConstantType(name string) *types.Type {
	if strings.HasPrefix(name, "CL_DBL_") || name == "CL_HUGE_VAL" || strings.HasPrefix(name, "CL_M_") && !strings.HasSuffix(name, "_F") {
		return b.Double
	}
	return b.Float
}

// libcConstant returns the value of a constant of the C library.
func libcConstant(name string) (int64, bool) {
	switch name {
	case "SEEK_SET", "FALSE", "EXIT_SUCCESS":
		return 0, true
	case "SEEK_CUR", "TRUE", "EXIT_FAILURE":
		return 1, true
	case "SEEK_END":
		return 2, true
	case "EOF":
		return -1, true
	}
	// Only the sign of an error number matters, as in "return -EINVAL".
	if at := slices.Index(errorNumbers[:], name); at >= 0 {
		return int64(at) + 1, true
	}
	return 0, false
}

// errorNumbers holds the names of errno's values. Up to ERANGE they are in the order of most systems.
var errorNumbers = [...]string{
	"EPERM", "ENOENT", "ESRCH", "EINTR", "EIO", "ENXIO", "E2BIG", "ENOEXEC", "EBADF", "ECHILD", "EAGAIN", "ENOMEM",
	"EACCES", "EFAULT", "ENOTBLK", "EBUSY", "EEXIST", "EXDEV", "ENODEV", "ENOTDIR", "EISDIR", "EINVAL", "ENFILE",
	"EMFILE", "ENOTTY", "ETXTBSY", "EFBIG", "ENOSPC", "ESPIPE", "EROFS", "EMLINK", "EPIPE", "EDOM", "ERANGE",
	"EDEADLK", "ENAMETOOLONG", "ENOSYS", "ENODATA", "EOVERFLOW", "EILSEQ", "ENOTSUP", "EOPNOTSUPP", "ETIMEDOUT", "ECANCELED",
}

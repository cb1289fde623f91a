package engine

import (
	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// Allocation is taken to succeed.

func memoryFunction(name string) nativeFunc {
	switch name {
	case "malloc", "valloc", "alloca", "_alloca", "_aligned_malloc", "_mm_malloc", "xmalloc", "g_malloc":
		return allocating(0)
	case "aligned_alloc", "memalign":
		return allocating(1)
	case "calloc":
		return calloc
	case "posix_memalign":
		return func(m *machine, args arguments) value.Value {
			m.store(args.expr(0), m.PointerSize, allocating(2)(m, args), "")
			return value.Int(0)
		}
	case "realloc":
		return func(m *machine, args arguments) value.Value {
			m.touch(args.expr(0), sym.Const(1), write, "", nil)
			return resize(m, args)
		}
	case "memcmp":
		return func(m *machine, args arguments) value.Value {
			m.touch(args.expr(0), args.expr(2), read, "", nil)
			m.touch(args.expr(1), args.expr(2), read, "", nil)
			return m.unknown()
		}
	case "qsort":
		return func(m *machine, args arguments) value.Value {
			size := sym.Mul(args.expr(1), args.expr(2))
			m.touch(args.expr(0), size, read, "", nil)
			m.expose(args.expr(0), nil, true)
			return m.setBytes(args.value(0), size, false)
		}
	case "free", "_aligned_free", "_mm_free", "g_free", "munmap":
		return func(m *machine, args arguments) value.Value {
			m.free(args.expr(0))
			return value.Value{}
		}
	case "memcpy", "memmove":
		return func(m *machine, args arguments) value.Value {
			m.programCopy(args.expr(0), args.expr(1), args.expr(2))
			return args.value(0)
		}
	case "memcpy_s":
		return func(m *machine, args arguments) value.Value {
			m.programCopy(args.expr(0), args.expr(2), args.expr(3))
			return value.Int(0)
		}
	case "memset":
		return func(m *machine, args arguments) value.Value {
			return m.setBytes(args.value(0), args.expr(2), args.expr(1).Is(0))
		}
	case "bzero":
		return func(m *machine, args arguments) value.Value { return m.setBytes(args.value(0), args.expr(1), true) }
	}
	return nil
}

func allocating(size int) nativeFunc {
	return func(m *machine, args arguments) value.Value {
		return m.allocate(value.Heap, args.value(size), &filler{kind: undefined}).address()
	}
}

func calloc(m *machine, args arguments) value.Value {
	size := m.arithmetic(&ir.Instr{Op: ir.Mul}, args.value(0), args.value(1))
	return m.allocate(value.Heap, size, zeroes).address()
}

// resize changes a block in place: that it might move is no fault of the OpenCL calls.
func resize(m *machine, args arguments) value.Value {
	if args.expr(0).Is(0) {
		return allocating(1)(m, args)
	}
	if b, offset := m.locate(args.expr(0)); b != nil && offset.Is(0) && b.Storage != value.Literal {
		m.edit(b).size = args.value(1)
		return args.value(0)
	}
	return m.allocate(value.Heap, args.value(1), &filler{kind: widened}).address()
}

func (m *machine) setBytes(address value.Value, size sym.Expr, toZero bool) value.Value {
	m.touch(address.Expr, size, write, "", nil)
	if toZero {
		m.fill(address.Expr, size, zeroes)
	} else {
		m.fill(address.Expr, size, &filler{})
	}
	return address
}

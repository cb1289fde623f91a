package libc

import (
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

// Allocation is taken to succeed.

func memoryFunction(name string) Model {
	switch name {
	case "malloc", "valloc", "alloca", "_alloca", "_aligned_malloc", "_mm_malloc", "xmalloc", "g_malloc":
		return allocating(0)
	case "aligned_alloc", "memalign":
		return allocating(1)
	case "calloc":
		return calloc
	case "posix_memalign":
		return func(lib *Library, args Args) value.Value {
			lib.mem.Store(args.Expr(0), lib.mem.PointerSize, allocating(2)(lib, args), "")
			return value.Int(0)
		}
	case "realloc":
		return func(lib *Library, args Args) value.Value {
			lib.engine.Writes(args.Expr(0), sym.Const(1), nil)
			return resize(lib, args)
		}
	case "memcmp":
		return func(lib *Library, args Args) value.Value {
			lib.engine.Reads(args.Expr(0), args.Expr(2), nil)
			lib.engine.Reads(args.Expr(1), args.Expr(2), nil)
			return lib.symbols.Unknown()
		}
	case "qsort":
		return func(lib *Library, args Args) value.Value {
			size := sym.Mul(args.Expr(1), args.Expr(2))
			lib.engine.Reads(args.Expr(0), size, nil)
			lib.engine.Lend(args.Expr(0))
			return lib.setBytes(args.Value(0), size, false)
		}
	case "free", "_aligned_free", "_mm_free", "g_free", "munmap":
		return func(lib *Library, args Args) value.Value {
			lib.engine.Free(args.Expr(0))
			return value.Value{}
		}
	case "memcpy", "memmove":
		return func(lib *Library, args Args) value.Value {
			lib.engine.Copy(args.Expr(0), args.Expr(1), args.Expr(2))
			return args.Value(0)
		}
	case "memcpy_s":
		return func(lib *Library, args Args) value.Value {
			lib.engine.Copy(args.Expr(0), args.Expr(2), args.Expr(3))
			return value.Int(0)
		}
	case "memset":
		return func(lib *Library, args Args) value.Value {
			return lib.setBytes(args.Value(0), args.Expr(2), args.Expr(1).Is(0))
		}
	case "bzero":
		return func(lib *Library, args Args) value.Value { return lib.setBytes(args.Value(0), args.Expr(1), true) }
	}
	return nil
}

func allocating(size int) Model {
	return func(lib *Library, args Args) value.Value {
		return lib.mem.Allocate(value.Heap, args.Value(size), &memory.Filler{Kind: memory.Undefined}).Address()
	}
}

func calloc(lib *Library, args Args) value.Value {
	size := lib.engine.Multiply(args.Value(0), args.Value(1))
	return lib.mem.Allocate(value.Heap, size, memory.Zeroes).Address()
}

// resize changes a block in place: that it might move is no fault of the OpenCL calls.
func resize(lib *Library, args Args) value.Value {
	if args.Expr(0).Is(0) {
		return allocating(1)(lib, args)
	}
	if b, offset := lib.mem.Locate(args.Expr(0)); b != nil && offset.Is(0) && b.Storage != value.Literal {
		lib.mem.Resize(b, args.Value(1))
		return args.Value(0)
	}
	return lib.mem.Allocate(value.Heap, args.Value(1), &memory.Filler{Kind: memory.Widened}).Address()
}

func (lib *Library) setBytes(address value.Value, size sym.Expr, toZero bool) value.Value {
	lib.engine.Writes(address.Expr, size, nil)
	if toZero {
		lib.mem.Fill(address.Expr, size, memory.Zeroes)
	} else {
		lib.mem.Fill(address.Expr, size, &memory.Filler{})
	}
	return address
}

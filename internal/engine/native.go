package engine

import (
	"math"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/ir"
	"github.com/cllint/cllint/internal/sym"
	"github.com/cllint/cllint/internal/value"
)

// A native is a function that the engine models itself.
type native struct {
	run func(*machine, arguments) value.Value // nil for one that ends the program
	// needsText is true if it must know which of several strings or blocks it is given.
	needsText bool
	// yields is true if a definition in the program is preferred.
	yields bool
	// waits is true if it waits for another thread.
	waits bool
}

type arguments struct {
	values []value.Value
	call   *ir.Call
}

func (a arguments) value(i int) value.Value {
	if i < len(a.values) {
		return a.values[i]
	}
	return value.Value{}
}

func (a arguments) expr(i int) sym.Expr { return a.value(i).Expr }

func (a arguments) from(i int) []value.Value { return a.values[min(i, len(a.values)):] }

func (a arguments) typeOf(i int) *ir.Type {
	if i < len(a.values) && a.call.Args[i].Type != nil {
		return a.call.Args[i].Type
	}
	return &ir.Type{}
}

func (m *machine) callNative(n *native, args arguments) (result value.Value, returns bool) {
	if n.run != nil {
		return n.run(m, args), true
	}
	if n.waits {
		return m.waitForOthers(args)
	}
	m.share(args.expr(0))
	if len(args.values) > 0 && args.value(0).Is(0) {
		m.opencl.End(m)
	}
	return value.Value{}, false
}

func endsProgram(name string) bool {
	switch name {
	case "exit", "_exit", "_Exit", "quick_exit", "abort", "terminate", "__assert_fail", "__builtin_trap",
		"__builtin_unreachable", "longjmp", "siglongjmp", "pthread_exit", "ExitProcess":
		return true
	}
	return false
}

type nativeFunc = func(*machine, arguments) value.Value

func nativeNamed(name string) *native {
	if endsProgram(name) {
		return &native{}
	}
	if run := intrinsic(name); run != nil {
		return &native{run: run, needsText: name == ir.Format || name == ir.ReadFile}
	}
	name = strings.TrimPrefix(name, "__builtin_")
	for _, family := range [...]func(string) nativeFunc{memoryFunction, stringFunction, fileFunction} {
		if run := family(name); run != nil {
			return &native{run: run, needsText: true, yields: true}
		}
	}
	if run := threadFunction(name); run != nil {
		return run
	}
	if run := numberFunction(name); run != nil {
		return &native{run: run, yields: true}
	}
	if run := harmlessFunction(name); run != nil {
		return &native{run: run, yields: true}
	}
	return nil
}

func firstArgument(_ *machine, args arguments) value.Value { return args.value(0) }

func numberFunction(name string) nativeFunc {
	switch name {
	case "atoi", "atol", "atoll", "strtol", "strtoul", "strtoll", "strtoull":
		return parseNumber
	case "rand", "random", "lrand48":
		return func(m *machine, _ arguments) value.Value { return value.Of(m.bounded(sym.Opaque, 0, math.MaxInt32)) }
	case "abs", "labs", "llabs":
		return func(m *machine, args arguments) value.Value {
			if args.typeOf(0).Kind != ir.Int {
				return m.unknown()
			}
			return value.Of(sym.Max(args.expr(0), sym.Scale(args.expr(0), -1)))
		}
	case "expect":
		return firstArgument
	case "ceil", "ceilf":
		return rounding(true)
	case "floor", "floorf":
		return rounding(false)
	case "sqrt", "sqrtf":
		return realFunction(func(x, _ float64) float64 { return math.Sqrt(x) })
	case "log2", "log2f":
		return realFunction(func(x, _ float64) float64 { return math.Log2(x) })
	case "pow", "powf":
		return realFunction(math.Pow)
	}
	return nil
}

func parseNumber(m *machine, args arguments) value.Value {
	if end := args.expr(1); !end.Is(0) {
		m.store(end, m.PointerSize, m.unknown(), "")
	}
	n, err := strconv.ParseInt(m.textAt(args.expr(0)).Bytes, 10, 64)
	if radix := args.expr(2); err == nil && (radix.Is(0) || radix.Is(10)) {
		return value.Int(n)
	}
	// One argument may be read twice, but a line buffer has new text each time.
	key := args.expr(0).Hash() ^ m.textAt(args.expr(0)).length.Hash()
	v, _ := m.remembered(&m.parsed, key, 0, &ir.Type{Kind: ir.Int})
	m.options[v.Symbol()] = true
	return v
}

// harmlessFunction knows the functions that neither keep what they are given nor use OpenCL.
func harmlessFunction(name string) nativeFunc {
	switch name {
	case "printf", "fprintf", "vprintf", "vfprintf", "printf_s", "fprintf_s", "puts", "fputs", "putchar", "fputc", "putc", "perror",
		"fflush", "fclose", "close", "getchar", "getenv", "strerror", "clock", "sleep", "usleep", "Sleep", "srand", "srand48", "srandom",
		"drand48", "atof", "toupper", "tolower", "isdigit", "isspace", "isalpha", "isalnum", "isprint", "isnan", "isinf", "isfinite",
		"ferror", "strcasecmp", "strncasecmp", "strspn", "strcspn", "access", "remove", "unlink", "dlclose", "dlerror",
		"va_end", "omp_get_wtime", "getopt", "getopt_long", "system", "setbuf", "setvbuf", "pthread_mutex_lock", "pthread_mutex_unlock":
		return onlyReads
	case "time", "gettimeofday", "clock_gettime", "nanosleep", "QueryPerformanceCounter", "QueryPerformanceFrequency":
		return fillsOutputs
	case "dlopen", "LoadLibrary", "LoadLibraryA", "LoadLibraryW":
		return func(m *machine, _ arguments) value.Value {
			return m.allocate(value.Heap, m.unknown(), &filler{}).address()
		}
	case "dlsym", "GetProcAddress":
		return findSymbol
	}
	switch strings.TrimSuffix(name, "f") {
	case "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "exp2", "log", "log10", "fabs",
		"fmod", "fmin", "fmax", "round", "lround", "rint", "lrint", "trunc", "hypot", "cbrt":
		return onlyReads
	}
	return nil
}

func onlyReads(m *machine, args arguments) value.Value {
	for i, v := range args.values {
		if args.typeOf(i).Kind != ir.Pointer {
			m.share(v.Expr)
		} else if element := args.typeOf(i).Elem; element != nil && element.Size == 1 {
			m.touch(v.Expr, sym.Const(1), read, "", nil)
		}
	}
	return m.unknown()
}

func fillsOutputs(m *machine, args arguments) value.Value {
	for i, v := range args.values {
		if t := args.typeOf(i); t.Kind == ir.Pointer {
			m.fill(v.Expr, m.staticSize(t.Elem).Expr, &filler{})
		}
	}
	return m.unknown()
}

func findSymbol(m *machine, args arguments) value.Value {
	if name := m.textAt(args.expr(1)).Bytes; isOpenCL(name) {
		return m.function(name).address()
	}
	return m.unknown()
}

package engine

import (
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
)

func endsProgram(name string) bool {
	switch name {
	case "exit", "_exit", "_Exit", "quick_exit", "abort", "terminate", "__assert_fail", "__builtin_trap",
		"__builtin_unreachable", "longjmp", "siglongjmp", "pthread_exit", "ExitProcess":
		return true
	}
	return false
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
	case "sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "exp", "log10", "fabs",
		"fmod", "lround", "rint", "lrint", "hypot":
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
	if args.call.Ignored() {
		return value.Value{}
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

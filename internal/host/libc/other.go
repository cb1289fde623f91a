package libc

import (
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/memory"
	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/host/value"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// EndsProgram reports whether a function never returns.
func EndsProgram(name string) bool {
	switch name {
	case "exit", "_exit", "_Exit", "quick_exit", "abort", "terminate", "__assert_fail", "__builtin_trap",
		"__builtin_unreachable", "longjmp", "siglongjmp", "pthread_exit", "ExitProcess":
		return true
	}
	return false
}

// harmlessFunction knows the functions that neither keep what they are given nor use OpenCL.
func harmlessFunction(name string) Model {
	switch name {
	case "printf", "fprintf", "vprintf", "vfprintf", "printf_s", "fprintf_s", "puts", "fputs", "putchar", "fputc", "putc", "perror",
		"fflush", "fclose", "close", "getchar", "strerror", "clock", "sleep", "usleep", "Sleep", "sched_yield", "srand", "srand48", "srandom",
		"drand48", "atof", "toupper", "tolower", "isdigit", "isspace", "isalpha", "isalnum", "isprint", "isnan", "isinf", "isfinite",
		"ferror", "strcasecmp", "strncasecmp", "strspn", "access", "remove", "unlink", "dlclose", "dlerror",
		"va_end", "omp_get_wtime", "getopt", "getopt_long", "system", "setbuf", "setvbuf", "pthread_mutex_lock", "pthread_mutex_unlock":
		return onlyReads
	case "time", "gettimeofday", "clock_gettime", "nanosleep", "QueryPerformanceCounter", "QueryPerformanceFrequency":
		return fillsOutputs
	case "dlopen", "LoadLibrary", "LoadLibraryA", "LoadLibraryW":
		return func(lib *Library, _ Args) value.Value {
			return lib.mem.Allocate(value.Heap, lib.symbols.Unknown(), &memory.Filler{}).Address()
		}
	case "getenv", "secure_getenv":
		return readEnvironment
	case "setenv", "unsetenv", "putenv", "_putenv":
		return changeEnvironment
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

func onlyReads(lib *Library, args Args) value.Value {
	for i, v := range args.Values {
		if args.TypeOf(i).Kind != ir.Pointer {
			lib.engine.Share(v.Expr)
		} else if element := args.TypeOf(i).Elem; element != nil && element.Size == 1 {
			lib.engine.Reads(v.Expr, sym.Const(1), nil)
		}
	}
	if args.Call.Ignored() {
		return value.Value{}
	}
	return lib.symbols.Unknown()
}

func fillsOutputs(lib *Library, args Args) value.Value {
	for i, v := range args.Values {
		if t := args.TypeOf(i); t.Kind == ir.Pointer {
			lib.mem.Fill(v.Expr, lib.symbols.SizeOf(t.Elem).Expr, &memory.Filler{})
		}
	}
	return lib.symbols.Unknown()
}

func findSymbol(lib *Library, args Args) value.Value {
	if name := lib.mem.TextAt(args.Expr(1)).Bytes; clapi.Lookup(name) != nil {
		return lib.engine.Function(name)
	}
	return lib.symbols.Unknown()
}

// readEnvironment gives one answer for one name, until the program changes its environment.
func readEnvironment(lib *Library, args Args) value.Value {
	name := lib.readString(args.Expr(0))
	v, _ := lib.symbols.Recall(&lib.environment, value.Key{Place: HashText(name.Bytes) ^ name.Length.Hash()}, sym.Opaque, nil)
	return v
}

func changeEnvironment(lib *Library, args Args) value.Value {
	lib.environment = nil
	setting := lib.mem.TextAt(args.Expr(0)).Bytes
	if args.Call.Func == "setenv" {
		setting += "=" + lib.mem.TextAt(args.Expr(1)).Bytes
	}
	lib.locales.noteSetting(setting)
	return onlyReads(lib, args)
}

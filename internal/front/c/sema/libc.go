package sema

import (
	"strings"

	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// libcPrototype returns the prototype of a function of the C library or the engine, or "".
// It has a letter for the result, a space, and a letter for each parameter:
//
//	v void   ! does not return   i int   l long   L long long   n size_t   f float   d double
//	p void *   s char *   r const void *   x any type   . further arguments
func libcPrototype(name string) string {
	switch name {
	case "malloc", "alloca", "_alloca", "valloc":
		return "p n"
	case "calloc", "aligned_alloc", "memalign", "_aligned_malloc", "_mm_malloc":
		return "p nn"
	case "realloc", ir.Resize:
		return "p pn"
	case "posix_memalign":
		return "i pnn"
	case "free", "_aligned_free", "_mm_free", "rewind":
		return "v p"
	case "memcpy", "memmove":
		return "p prn"
	case "memset":
		return "p pin"
	case "bzero", ir.Writes:
		return "v pn"
	case ir.Reads:
		return "v rn"
	case "memcmp", "strncmp", "strncasecmp":
		return "i rrn"
	case "strlen":
		return "n r"
	case "strnlen":
		return "n rn"
	case "strcmp", "strcasecmp":
		return "i rr"
	case "strcpy", "strcat", "strtok":
		return "s pr"
	case "strncpy", "strncat":
		return "s prn"
	case "strdup", "_strdup", "getenv", ir.ReadFile:
		return "s r"
	case "strndup":
		return "s rn"
	case "strstr":
		return "s rr"
	case "strchr", "strrchr":
		return "s ri"
	case "strerror":
		return "s i"
	case "printf", "scanf":
		return "i r."
	case "fprintf", "sprintf", "asprintf", "fscanf":
		return "i pr."
	case "sscanf":
		return "i rr."
	case "memcpy_s":
		return "i pnrn"
	case "snprintf", "_snprintf":
		return "i pnr."
	case "vsnprintf":
		return "i pnrx"
	case "vfprintf", "vsprintf":
		return "i prx"
	case "setlocale":
		return "s xr"
	case ir.Locale:
		return "l r"
	case ir.CurrentLocale, ir.Join, ir.TakesShare:
		return "l l"
	case ir.GlobalLocale:
		return "v ll"
	case ir.FormatIn:
		return "s lr."
	case ir.Lock, ir.LockShared, ir.Unlock:
		return "p r"
	case ir.Spawn:
		return "l rr"
	case ir.TeamStarts, ir.NextMember:
		return "i "
	case ir.Format:
		return "s r."
	case "puts", "atoi", "system":
		return "i r"
	case "perror":
		return "v r"
	case "fputs", "stat":
		return "i rp"
	case "putchar", "isdigit", "isalpha", "isspace", "tolower", "toupper", "close", "sleep", "usleep":
		return "i i"
	case "fopen":
		return "p rr"
	case "fclose", "fflush", "feof", "ferror", "fgetc", "getc", "fileno":
		return "i p"
	case "fopen_s":
		return "i prr"
	case "tmpfile":
		return "p "
	case "fputc", "putc":
		return "i ip"
	case "fread":
		return "n pnnp"
	case "fwrite":
		return "n rnnp"
	case "fgets":
		return "s pip"
	case "fseek", "fseeko":
		return "i pli"
	case "ftell", "ftello", "time":
		return "l p"
	case "fstat", "clock_gettime":
		return "i ip"
	case "gettimeofday":
		return "i pp"
	case "clock", "random":
		return "l "
	case "rand", "getchar":
		return "i "
	case "drand48":
		return "d "
	case "srand", "srandom", "srand48":
		return "v i"
	case "atol":
		return "l r"
	case "atoll":
		return "L r"
	case "atof":
		return "d r"
	case "strtol":
		return "l rpi"
	case "strtoll":
		return "L rpi"
	case "strtoul", "strtoull":
		return "n rpi"
	case "strtod":
		return "d rp"
	case "exit", "_exit", "_Exit", "quick_exit":
		return "! i"
	case "abort", "terminate", "unreachable", "trap":
		return "! "
	case "errx", "longjmp", "siglongjmp", "pthread_exit", "__assert_fail":
		return "! ."
	case "dlopen":
		return "p ri"
	case "dlsym", "GetProcAddress":
		return "p pr"
	case "abs", "labs":
		return "x x"
	case "pow", "fmod", "fmin", "fmax", "atan2", "hypot":
		return "d dd"
	case "powf", "fmodf", "fminf", "fmaxf", "atan2f", "hypotf":
		return "f ff"
	case "ceil", "floor", "round", "trunc", "sqrt", "fabs", "exp", "exp2", "log", "log2", "log10", "sin", "cos", "tan", "tanh", "acos", "asin", "atan":
		return "d d"
	case "ceilf", "floorf", "roundf", "truncf", "sqrtf", "fabsf", "expf", "exp2f", "logf", "log2f", "log10f", "sinf", "cosf", "tanf", "tanhf":
		return "f f"
	case "isnan", "isinf", "isfinite":
		return "i d"
	case ir.Input:
		return "l "
	case ir.IsConstant, ir.Holds:
		return "i x"
	case ir.Elements:
		return "n nr"
	}
	return ""
}

func (bs *Builtins) libcType(prototype string) *types.Type {
	t := types.FuncOf(bs.letterType(prototype[0]), nil, false)
	for _, letter := range []byte(prototype[2:]) {
		if t.Variadic = letter == '.'; !t.Variadic {
			t.Params = append(t.Params, bs.letterType(letter))
		}
	}
	return t
}

func (bs *Builtins) letterType(letter byte) *types.Type {
	switch letter {
	case 'v', '!':
		return bs.Void
	case 'i':
		return bs.Int
	case 'l':
		return bs.Lookup("long")
	case 'L':
		return bs.Lookup("long long")
	case 'n':
		return bs.SizeT
	case 'f':
		return bs.Float
	case 'd':
		return bs.Double
	case 'p':
		return bs.VoidPtr
	case 's':
		return bs.PointerTo(bs.Char)
	case 'r':
		return bs.PointerTo(bs.Void.WithConst(true))
	}
	return bs.Unknown
}

// IsDoubleMath reports whether fn is a function of the C library from doubles to a double.
func (fn *Function) IsDoubleMath() bool {
	return fn.Decl == nil && strings.HasPrefix(libcPrototype(fn.link), "d d")
}

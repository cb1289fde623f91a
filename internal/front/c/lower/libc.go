package lower

import (
	"slices"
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

func (u *unit) libcType(prototype string) *types.Type {
	t := types.FuncOf(u.letterType(prototype[0]), nil, false)
	for _, letter := range []byte(prototype[2:]) {
		if t.Variadic = letter == '.'; !t.Variadic {
			t.Params = append(t.Params, u.letterType(letter))
		}
	}
	return t
}

func (u *unit) letterType(letter byte) *types.Type {
	switch letter {
	case 'v', '!':
		return u.Void
	case 'i':
		return u.Int
	case 'l':
		return u.Lookup("long")
	case 'L':
		return u.Lookup("long long")
	case 'n':
		return u.SizeT
	case 'f':
		return u.Float
	case 'd':
		return u.Double
	case 'p':
		return u.VoidPtr
	case 's':
		return u.PointerTo(u.Char)
	case 'r':
		return u.PointerTo(u.Void.WithConst(true))
	}
	return u.Unknown
}

// mathResult gives the result of a function such as sqrt its type. With floats only, C++ picks an
// overload that returns float, and an argument of unknown type leaves that open.
func (b *builder) mathResult(fn *function, args []value, result value) value {
	if !b.cpp || fn.decl != nil || !strings.HasPrefix(libcPrototype(fn.link), "d d") {
		return result
	}
	switch {
	case slices.ContainsFunc(args, func(v value) bool { return !isOpaque(v.typ) && !types.Same(v.typ, b.Float) }):
	case slices.ContainsFunc(args, func(v value) bool { return isOpaque(v.typ) }):
		result.typ = b.Unknown
	default:
		result.typ = b.Float
	}
	return result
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

package pp

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/cfront/token"
	"github.com/cllint/cllint/internal/clapi"
)

// lookup returns the macro of a name: the unit's own, or one that the compiler or
// a header that is not read would define.
func (p *preprocessor) lookup(name string) *Macro {
	if macro, ok := p.result.macros[name]; ok {
		return macro
	}
	if name[0] > '_' && name != "assert" && !strings.HasPrefix(name, "g_") {
		return nil
	}
	macro, ok := p.implied[name]
	if ok {
		return macro
	}
	switch name {
	case "__LINE__", "__FILE__", "__COUNTER__":
		macro = &Macro{Name: name, computed: true}
	default:
		if definition, ok := p.impliedDefinition(name); ok {
			macro = parseMacro(lexLine(name + definition))
		} else if strings.HasPrefix(name, "CL_") {
			return nil // a later #include may yet define it
		}
	}
	p.implied[name] = macro
	return macro
}

// compute returns the body of __LINE__ or its kin.
func (p *preprocessor) compute(name *token.Token) token.Range {
	file, off, _ := name.Place()
	switch name.Text {
	case "__FILE__":
		return lexLine(strconv.Quote(file.Path))
	case "__LINE__":
		line, _ := file.Position(off)
		return lexLine(strconv.Itoa(int(line)))
	}
	p.counter++
	return lexLine(strconv.Itoa(p.counter - 1))
}

// impliedDefinition returns what follows the name in the #define of a macro.
func (p *preprocessor) impliedDefinition(name string) (string, bool) {
	switch {
	case name == "__DATE__":
		return ` "Jan  1 1970"`, true
	case name == "__TIME__" || name == "__TIMESTAMP__":
		return ` "00:00:00"`, true
	case p.Lang == token.OpenCL:
		return "", false
	case strings.HasPrefix(name, "CL_"):
		return p.khronosDefinition(name)
	}
	if p.Target != nil {
		if value, ok := p.Target.Macro(name); ok {
			return " " + value, true
		}
	}
	if definition := languageDefinition(name, p.Lang); definition != "" {
		return definition, true
	}
	value := libraryValue(name)
	return " " + value, value != ""
}

func languageDefinition(name string, lang token.Lang) string {
	switch {
	case name == "__cplusplus" && lang == token.CPP:
		return " 201703L"
	case name == "NULL" && lang == token.CPP:
		return " __null"
	case name == "NULL":
		return " ((void *)0)"
	case name == "__STDC_VERSION__" && lang == token.C:
		return " 201710L"
	case name == "assert":
		return "(...) ((__VA_ARGS__) ? (void)0 : abort())"
	}
	switch name {
	case "INT8_C", "INT16_C", "INT32_C", "UINT8_C", "UINT16_C":
		return "(n) n"
	case "UINT32_C":
		return "(n) n ## U"
	case "INT64_C", "INTMAX_C":
		return "(n) n ## LL"
	case "UINT64_C", "UINTMAX_C":
		return "(n) n ## ULL"
	}
	return cmp.Or(glibDefinition(name), formatDefinition(name))
}

// glibDefinition defines the macros of GLib that decide the size of host memory.
func glibDefinition(name string) string {
	switch name {
	case "g_new", "g_try_new":
		return "(type, n) ((type *)malloc(sizeof(type) * (n)))"
	case "g_new0", "g_try_new0":
		return "(type, n) ((type *)calloc((n), sizeof(type)))"
	case "g_renew", "g_try_renew":
		return "(type, old, n) ((type *)realloc((old), sizeof(type) * (n)))"
	case "g_newa":
		return "(type, n) ((type *)alloca(sizeof(type) * (n)))"
	case "G_N_ELEMENTS":
		return "(array) (sizeof(array) / sizeof((array)[0]))"
	}
	return ""
}

// formatDefinition defines PRIu64 and its kin.
func formatDefinition(name string) string {
	if len(name) < 5 || name[:3] != "PRI" && name[:3] != "SCN" || !strings.Contains("diouxX", name[3:4]) {
		return ""
	}
	switch name[4:] {
	case "8", "16", "32":
		return ` "` + name[3:4] + `"`
	case "64", "MAX", "PTR":
		return ` "ll` + name[3:4] + `"`
	}
	return ""
}

func libraryValue(name string) string {
	switch name {
	case "EXIT_SUCCESS":
		return "0"
	case "EXIT_FAILURE", "__STDC__", "__STDC_HOSTED__":
		return "1"
	case "__GNUC__":
		return "12"
	case "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__":
		return "0"
	case "__ORDER_LITTLE_ENDIAN__", "__LITTLE_ENDIAN", "LITTLE_ENDIAN":
		return "1234"
	case "__ORDER_BIG_ENDIAN__", "__BIG_ENDIAN", "BIG_ENDIAN":
		return "4321"
	case "EOF":
		return "(-1)"
	case "M_PI":
		return "3.141592653589793"
	case "M_E":
		return "2.718281828459045"
	case "FLT_MAX":
		return "3.40282347e+38f"
	case "FLT_EPSILON":
		return "1.19209290e-7f"
	case "DBL_MAX":
		return "1.7976931348623157e+308"
	case "BUFSIZ":
		return "8192"
	case "PATH_MAX", "FILENAME_MAX":
		return "4096"
	case "CHAR_BIT", "__CHAR_BIT__":
		return "8"
	case "SCHAR_MAX", "INT8_MAX":
		return "127"
	case "UCHAR_MAX", "UINT8_MAX":
		return "255"
	case "SHRT_MAX", "INT16_MAX":
		return "32767"
	case "USHRT_MAX", "UINT16_MAX":
		return "65535"
	case "INT_MAX", "INT32_MAX", "RAND_MAX":
		return "2147483647"
	case "UINT_MAX", "UINT32_MAX":
		return "4294967295U"
	case "LLONG_MAX", "INT64_MAX":
		return "9223372036854775807LL"
	case "ULLONG_MAX", "UINT64_MAX":
		return "18446744073709551615ULL"
	case "SCHAR_MIN", "SHRT_MIN", "INT_MIN", "LONG_MIN", "LLONG_MIN", "INT8_MIN", "INT16_MIN", "INT32_MIN", "INT64_MIN":
		return "(-" + strings.TrimSuffix(name, "MIN") + "MAX - 1)"
	}
	return ""
}

func (p *preprocessor) khronosDefinition(name string) (string, bool) {
	if !p.khronos {
		return "", false
	}
	switch name {
	case "CL_API_CALL", "CL_API_ENTRY", "CL_CALLBACK", "CL_EXTENSION_WEAK_LINK":
		return "", true
	case "CL_TARGET_OPENCL_VERSION":
		return " " + strconv.Itoa(p.targetVersion()), true
	}
	if version, ok := strings.CutPrefix(name, "CL_VERSION_"); ok {
		n, err := strconv.Atoi(strings.Replace(version, "_", "", 1))
		return " 1", err == nil && 10*n <= p.targetVersion()
	}
	for _, prefix := range [...]string{"CL_API_SUFFIX_", "CL_API_PREFIX_", "CL_EXT_SUFFIX_", "CL_EXT_PREFIX_"} {
		if strings.HasPrefix(name, prefix) {
			return "", true
		}
	}
	return "", false
}

func (p *preprocessor) targetVersion() int {
	const latest = 300
	if version := p.result.Version(); version != 0 {
		return version
	}
	return latest
}

// Version returns the OpenCL version that the unit's macros target, such as 120, or 0.
func (r *Result) Version() int {
	for _, name := range [...]string{"CL_TARGET_OPENCL_VERSION", "CL_HPP_TARGET_OPENCL_VERSION"} {
		if version := r.Number(name); version != 0 {
			return version
		}
	}
	return 0
}

// Number returns the number that a macro stands for, through other macros, or 0.
func (r *Result) Number(name string) int {
	const longestChain = 8
	for range longestChain {
		macro := r.Macro(name)
		if macro == nil {
			break
		}
		name = strings.Trim(macro.Body.Spell(), "() ")
	}
	n, _ := strconv.Atoi(name)
	return n
}

// constant returns the value of a CL_ constant, which is a macro to conditions only.
func (p *preprocessor) constant(name string) (int64, bool) {
	if !p.khronos || p.Lang == token.OpenCL || !strings.HasPrefix(name, "CL_") {
		return 0, false
	}
	if constant := clapi.LookupConstant(name); constant != nil {
		return constant.Value, true
	}
	return 0, false
}

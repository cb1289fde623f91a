package pp

import "strings"

// standardDefinition defines the macros of C libraries that take arguments.
func standardDefinition(name string) string {
	switch name {
	case "assert":
		return "(...) ((__VA_ARGS__) ? (void)0 : abort())"
	case "_countof", "G_N_ELEMENTS":
		return "(array) (sizeof(array) / sizeof((array)[0]))"
	case "INT8_C", "INT16_C", "INT32_C", "UINT8_C", "UINT16_C":
		return "(n) n"
	case "UINT32_C":
		return "(n) n ## U"
	case "INT64_C", "INTMAX_C":
		return "(n) n ## LL"
	case "UINT64_C", "UINTMAX_C":
		return "(n) n ## ULL"
	}
	return ""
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

package target

import "strconv"

// Macro returns the replacement of a macro that GCC predefines for the system, or
// that its limits.h and stdint.h define differently from other systems'.
func (a *ABI) Macro(name string) (value string, ok bool) {
	switch name {
	case "__SIZEOF_POINTER__", "__SIZEOF_SIZE_T__":
		return strconv.FormatInt(a.Pointer.Size, 10), true
	case "__SIZEOF_LONG__":
		return strconv.FormatInt(a.Long.Size, 10), true
	case "__WORDSIZE":
		return strconv.FormatInt(8*a.Pointer.Size, 10), true
	case "__BYTE_ORDER__", "__BYTE_ORDER", "BYTE_ORDER":
		return pick(a.BigEndian, "4321", "1234"), true
	case "CHAR_MIN":
		return pick(a.SignedChar, "(-128)", "0"), true
	case "CHAR_MAX":
		return pick(a.SignedChar, "127", "255"), true
	case "LONG_MAX":
		return pick(a.Long.Size == 8, "9223372036854775807L", "2147483647L"), true
	case "ULONG_MAX":
		return pick(a.Long.Size == 8, "18446744073709551615UL", "4294967295UL"), true
	case "SIZE_MAX", "UINTPTR_MAX":
		return pick(a.Pointer.Size == 8, "18446744073709551615ULL", "4294967295U"), true
	case "PTRDIFF_MAX", "INTPTR_MAX", "SSIZE_MAX":
		return pick(a.Pointer.Size == 8, "9223372036854775807LL", "2147483647"), true
	}
	return "1", a.hasFlag(name)
}

func (a *ABI) hasFlag(name string) bool {
	switch name {
	case "__linux__", "__linux", "__gnu_linux__":
		return a.OS == "linux"
	case "__unix__", "__unix", "__ELF__":
		return a.OS != "windows" && a.OS != "darwin"
	case "__APPLE__", "__MACH__":
		return a.OS == "darwin"
	case "__FreeBSD__":
		return a.OS == "freebsd"
	case "__NetBSD__":
		return a.OS == "netbsd"
	case "__OpenBSD__":
		return a.OS == "openbsd"
	case "_WIN32", "WIN32", "__MINGW32__":
		return a.OS == "windows"
	case "_WIN64", "__MINGW64__":
		return a.OS == "windows" && a.Pointer.Size == 8
	case "__LP64__", "_LP64":
		return a.Long.Size == 8
	case "__x86_64__", "__x86_64", "__amd64__":
		return a.Arch == "amd64"
	case "__i386__":
		return a.Arch == "386"
	case "__aarch64__":
		return a.Arch == "arm64"
	case "__arm__":
		return a.Arch == "arm"
	case "__powerpc64__":
		return a.Arch == "ppc64le"
	case "__riscv":
		return a.Arch == "riscv64"
	case "__s390x__":
		return a.Arch == "s390x"
	}
	return false
}

func pick(condition bool, then, otherwise string) string {
	if condition {
		return then
	}
	return otherwise
}

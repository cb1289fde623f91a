package target

import "strings"

// ParseTriple returns the system and architecture of a name such as x86_64-pc-linux-gnu, as Go
// names them. Both are empty if the architecture is not known, and os is if the system is not.
func ParseTriple(triple string) (os, arch string) {
	first, rest, _ := strings.Cut(triple, "-")
	if arch = ArchNamed(first); arch == "" {
		return "", ""
	}
	for _, system := range [...][2]string{
		{"linux", "linux"}, {"android", "linux"}, {"apple", "darwin"}, {"darwin", "darwin"}, {"windows", "windows"}, {"mingw", "windows"},
		{"win32", "windows"}, {"freebsd", "freebsd"}, {"netbsd", "netbsd"}, {"openbsd", "openbsd"},
	} {
		if strings.Contains(rest, system[0]) {
			return system[1], arch
		}
	}
	return "", arch
}

// ArchNamed returns Go's name for what compilers call an architecture, or "".
func ArchNamed(name string) string {
	switch name {
	case "x86_64", "x86_64h", "amd64", "x64":
		return "amd64"
	case "i386", "i486", "i586", "i686", "x86":
		return "386"
	case "aarch64", "arm64", "arm64e":
		return "arm64"
	case "powerpc64le", "ppc64le":
		return "ppc64le"
	case "loongarch64":
		return "loong64"
	case "mips64el":
		return "mips64le"
	case "arm", "riscv64", "s390x":
		return name
	}
	if strings.HasPrefix(name, "armv") || strings.HasPrefix(name, "thumbv") {
		return "arm"
	}
	return ""
}

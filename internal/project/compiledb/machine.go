package compiledb

import (
	"cmp"
	"strings"

	"github.com/cllint/cllint/internal/base/target"
)

// A machine is what the options say of the target. Each part may be empty.
type machine struct {
	triple string // as in x86_64-pc-linux-gnu
	arch   string // as Go names it
	bits   string // "32" or "64"
	char   string // "signed" or "unsigned"
}

// target returns nil if the command builds for this machine, or for one that is not known.
func (c *command) target() *target.ABI {
	m, here := c.machine, target.Default()
	// A cross compiler is named after its target.
	os, arch := target.ParseTriple(cmp.Or(m.triple, c.compiler))
	if m.triple != "" && arch == "" {
		c.ignore("the target '%s' is not known, so the sizes of types are those of %s", m.triple, here.Name())
		return nil
	}
	if os == "" && (c.msvc || isWindowsPath(c.Directory)) {
		os, arch = "windows", cmp.Or(arch, c.toolsetArch())
	}
	os, arch = cmp.Or(os, here.OS), cmp.Or(m.arch, arch, here.Arch)
	switch m.bits + " " + arch {
	case "32 amd64", "32 arm64":
		arch = "386"
	case "64 386":
		arch = "amd64"
	}
	abi, err := target.Lookup(os + "/" + arch)
	switch {
	case err != nil:
		c.ignore("the target %s/%s is not known, so the sizes of types are those of %s", os, arch, here.Name())
		return nil
	case m.char != "":
		changed := *abi
		changed.SignedChar = m.char == "signed"
		return &changed
	case abi == here:
		return nil
	}
	return abi
}

// toolsetArch goes by the folder of Visual Studio's compiler, as in Hostx64/x86/cl.exe.
func (c *command) toolsetArch() string {
	if parts := strings.Split(join("/", c.program), "/"); len(parts) > 2 {
		return cmp.Or(target.ArchNamed(strings.ToLower(parts[len(parts)-2])), "amd64")
	}
	return "amd64"
}

// predefined returns the macros that follow from the compiler and the standard.
func (c *command) predefined() []string {
	var defines []string
	if c.msvc {
		defines = []string{"_MSC_VER=1930", "-__MINGW32__", "-__MINGW64__"}
	}
	year := strings.TrimLeft(c.standard, "cgnu+")
	isCPP := c.flags.Language == CPP || c.flags.Language == ByExtension && !strings.HasSuffix(c.File, ".c") && !strings.HasSuffix(c.File, ".m")
	switch forCPP := strings.Contains(c.standard, "++"); {
	case forCPP && isCPP && cppVersion(year) != "":
		defines = append(defines, "__cplusplus="+cppVersion(year))
	case forCPP || isCPP:
	case year == "89" || year == "90":
		defines = append(defines, "-__STDC_VERSION__")
	case cVersion(year) != "":
		defines = append(defines, "__STDC_VERSION__="+cVersion(year))
	}
	return defines
}

func cVersion(year string) string {
	switch year {
	case "99", "9x":
		return "199901L"
	case "11", "1x":
		return "201112L"
	case "17", "18":
		return "201710L"
	case "23", "2x":
		return "202311L"
	}
	return ""
}

func cppVersion(year string) string {
	switch year {
	case "98", "03":
		return "199711L"
	case "11", "0x":
		return "201103L"
	case "14", "1y":
		return "201402L"
	case "17", "1z":
		return "201703L"
	case "20", "2a":
		return "202002L"
	case "23", "2b", "26", "2c", "latest":
		return "202302L"
	}
	return ""
}

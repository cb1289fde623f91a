package pp

import (
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// Version returns the OpenCL version that the unit's macros target, such as 120, or 0.
func (r *Result) Version() int {
	for _, name := range [...]string{"CL_TARGET_OPENCL_VERSION", "CL_HPP_TARGET_OPENCL_VERSION"} {
		if version := r.Number(name); version != 0 {
			return version
		}
	}
	return 0
}

func (p *preprocessor) targetVersion() int {
	const latest = 300
	if version := p.result.Version(); version != 0 {
		return version
	}
	return latest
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

// constant returns the value of a name that is a macro to conditions only, such as a CL_ constant.
func (p *preprocessor) constant(name string) (integer, bool) {
	if _, changed := p.result.macros[name]; p.Constant != nil && !changed {
		n, unsigned, ok := p.Constant(name)
		return integer{n: n, unsigned: unsigned}, ok
	}
	if !p.khronos || p.Lang == token.OpenCL || !strings.HasPrefix(name, "CL_") {
		return integer{}, false
	}
	if constant := clapi.LookupConstant(name); constant != nil {
		return integer{n: constant.Value}, true
	}
	return integer{}, false
}

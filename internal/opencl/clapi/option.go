package clapi

import (
	"slices"
	"strings"
)

// Stage is a set of the steps that turn text into an executable.
type Stage uint8

// The stages. Building is clBuildProgram, which compiles and links in one.
const (
	Compiling Stage = 1 << iota
	Linking
	Building
)

// An Option is a build option of the specification.
type Option struct {
	Name   string
	Stages Stage
	// TakesValue is true if a value is joined to the name, or is the next word.
	TakesValue bool
}

// StandardOption is the option whose value is the version of OpenCL C.
const StandardOption = "-cl-std="

const compiler, everyStage = Compiling | Building, Compiling | Building | Linking

var options = []Option{
	{"-D", compiler, true},
	{"-I", compiler, true},
	{StandardOption, compiler, true},
	{"-Werror", compiler, false},
	{"-cl-denorms-are-zero", everyStage, false},
	{"-cl-fast-relaxed-math", everyStage, false},
	{"-cl-finite-math-only", everyStage, false},
	{"-cl-fp32-correctly-rounded-divide-sqrt", compiler, false},
	{"-cl-kernel-arg-info", compiler, false},
	{"-cl-mad-enable", compiler, false},
	{"-cl-no-signed-zeros", everyStage, false},
	{"-cl-no-subgroup-ifp", everyStage, false},
	{"-cl-opt-disable", compiler, false},
	{"-cl-single-precision-constant", compiler, false},
	{"-cl-strict-aliasing", compiler, false},
	{"-cl-uniform-work-group-size", compiler, false},
	{"-cl-unsafe-math-optimizations", everyStage, false},
	{"-create-library", Linking, false},
	{"-enable-link-options", Linking, false},
	{"-g", compiler, false},
	{"-w", compiler, false},
}

// Options returns the options of the specification.
func Options() []Option { return options }

// LookupOption returns the option that a word is, with or without its value, or nil.
func LookupOption(word string) *Option {
	for i := range options {
		if o := &options[i]; word == o.Name || o.TakesValue && strings.HasPrefix(word, o.Name) {
			return o
		}
	}
	return nil
}

// IsLanguage reports whether -cl-std takes a value. Compilers that are built on Clang take lower case, CL and CL1.0 too.
func IsLanguage(value string) bool {
	value = strings.ToUpper(value)
	return strings.HasPrefix(value, "CLC++") || slices.Contains([]string{"CL", "CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0", "CL3.1"}, value)
}

var (
	vendors = []string{
		"altera", "amd", "apple", "arm", "ext", "fpga", "ibm", "img", "intel", "khr", "mesa", "nv", "pocl", "qcom", "ti", "viv", "vsi", "xilinx",
	}
	// unmarked are options of Clang, of AMD and Intel, and of C++ kernels that do not name their vendor.
	unmarked = []string{
		"buffer-offset-arg-required", "feature-enable", "fp16-enable", "fp64-enable", "fp64-gen-conv-emu", "fp64-gen-emu",
		"greater-than-2GB-buffer-required", "greater-than-4GB-buffer-required", "internal-kernel", "kernel-debug-enable", "match-sincospi",
		"no-prera-scheduling", "no-stdinc", "poison-unsupported-fp64-kernels", "take-global-address", "zero-init-local-mem-vars",
	}
)

// IsVendorOption reports whether a word that starts with -cl- belongs to a vendor or an extension.
func IsVendorOption(word string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(word, "-cl-"), "=")
	vendor, _, _ := strings.Cut(name, "-")
	return slices.Contains(vendors, vendor) || slices.Contains(unmarked, name)
}

package compile

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
)

// Each macro of clang's OpenCL C is defined with the same value, or is known to vary with the device.
func TestPredefinedMacrosAgreeWithClang(t *testing.T) {
	macros, ok := clang(t, "", "-cl-std=CL3.0", "-dM", "-E")
	if !ok {
		t.Fatal(macros)
	}
	whole := regexp.MustCompile(`^[-+( ]*(0x[0-9a-fA-F]+|\d+)[UL]*(-1)?\)?$`)
	for line := range strings.Lines(macros) {
		name, value, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(line, "#define ")), " ")
		if strings.Contains(name, "(") || name[0] == '_' {
			continue
		}
		text := fmt.Sprintf("#ifndef %s\n#error missing\n#endif\n", name)
		if whole.MatchString(value) {
			text += fmt.Sprintf("#if %s != %s || (%[1]s > 0) != (%[2]s > 0)\n#error other value\n#endif\n", name, value)
		}
		result := build(text, "-cl-std=CL3.0")
		if len(result.Findings) > 0 || len(result.Gaps) > 0 && !variesWithDevice(name) {
			t.Errorf("%s: %s", name, remarks(result))
		}
	}
}

func TestAProgramMayReplaceAPredefinedMacro(t *testing.T) {
	text := "#undef INT_MAX\n#ifdef INT_MAX\n#error kept\n#endif\n#ifdef memory_order_relaxed\n#error an enumerator\n#endif\n"
	if got := remarks(build(text, "")); got != "" {
		t.Error(got)
	}
}

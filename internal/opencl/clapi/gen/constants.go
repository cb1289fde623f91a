package main

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"modernc.org/cc/v4"
)

// The headers group constants under comments such as "/* cl_map_flags - bitfield */".
var heading = regexp.MustCompile(`^/\* *(?:Additional |New )?(cl_\w+|[Ee]rror [Cc]odes|command execution status)`)

// families returns the family of each constant that has one.
func (h *headers) families() (map[string]string, error) {
	families := map[string]string{}
	for _, file := range []string{"cl_ext.h", "cl_gl.h", "cl.h"} {
		text, err := h.text(file)
		if err != nil {
			return nil, err
		}
		family := ""
		for line := range strings.Lines(text) {
			words := strings.Fields(line)
			switch match := heading.FindStringSubmatch(line); {
			case match != nil:
				family = h.familyNamed(match[1])
			case len(words) > 2 && words[0] == "#define":
				families[words[1]] = family
			case strings.HasPrefix(line, "/***"), strings.HasPrefix(line, "typedef"), strings.HasPrefix(line, "extern"):
				family = ""
			case len(words) == 0 && file == "cl_ext.h": // its comments are too loose to reach past a gap
				family = ""
			}
		}
	}
	return families, nil
}

func (h *headers) familyNamed(title string) string {
	switch {
	case strings.EqualFold(title, "error codes"):
		return "error"
	case title == "command execution status":
		return "execution status"
	case title == "cl_version" || h.names[title] == nil:
		return ""
	}
	return title
}

func (h *headers) integer(name string) (int64, bool) {
	if macro := h.ast.Macros[name]; macro != nil {
		switch v := macro.Value().(type) {
		case cc.Int64Value:
			return int64(v), true
		case cc.UInt64Value:
			return int64(v), true
		}
	}
	return 0, false
}

func (h *headers) constantRows() ([]string, error) {
	families, err := h.families()
	if err != nil {
		return nil, err
	}
	var rows []string
	for _, name := range sortedKeys(h.ast.Macros) {
		// The versions depend on the user's target, so the preprocessor defines them.
		if !strings.HasPrefix(name, "CL_") || notConstant.MatchString(name) {
			continue
		}
		family := families[name]
		if value, ok := h.integer(name); ok {
			if value <= -1000 && value > -2000 {
				family = "error"
			}
			rows = append(rows, fmt.Sprintf("{%q, %d, %q, 0}", name, value, family))
		} else if real, ok := h.ast.Macros[name].Value().(cc.Float64Value); ok && math.Abs(float64(real)) <= math.MaxFloat64 {
			rows = append(rows, fmt.Sprintf("{%q, 0, \"\", %g}", name, float64(real)))
		}
	}
	return rows, nil
}

var notConstant = regexp.MustCompile(`^CL_(VERSION_\d|TARGET_OPENCL_VERSION|HAS_)`)

// goConstants declares the constants that have a family, for Go code to use by name.
func (h *headers) goConstants() (string, error) {
	families, err := h.families()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	for _, name := range sortedKeys(families) {
		if value, ok := h.integer(name); ok && families[name] != "" && strings.HasPrefix(name, "CL_") {
			fmt.Fprintf(&text, "%s = %#x\n", name, value)
		}
	}
	return "// The constants of the API, spelled as in C.\nconst (\n" + text.String() + ")\n", nil
}

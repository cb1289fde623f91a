package gocheck

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// cgo needs the types of what a package calls, so where the OpenCL headers are missing, or lie under
// another platform's name, it gets stand-ins. They are searched last, and are written from the API table.

var standInNames = []string{"cl.h", "opencl.h", "cl_ext.h", "cl_gl.h", "cl_gl_ext.h", "cl_platform.h"}

const pkgConfig = "pkg-config"

var pkgConfigFailure = regexp.MustCompile(`(?m)^(# \[|exec: ")\S*pkg-config`)

// missingOpenCL returns the header of OpenCL for want of which a package fails, or pkgConfig if that fails, or "".
func missingOpenCL(p *packages.Package) string {
	text := errorText(p)
	match := missingHeader.FindStringSubmatch(text)
	switch {
	case match != nil && slices.Contains(standInNames, path.Base(match[3])) && filepath.IsLocal(match[3]):
		return match[3]
	case match == nil && pkgConfigFailure.MatchString(text):
		return pkgConfig
	}
	return ""
}

// addStandIns has later loads use stand-ins for what the packages lack. It reports whether any is new.
func (l *loader) addStandIns(broken []*packages.Package) (bool, error) {
	before := len(l.standIns)
	for _, p := range broken {
		name := missingOpenCL(p)
		if name != "" && name != pkgConfig {
			l.onStandIns = append(l.onStandIns, p.PkgPath)
		}
		if name != "" && !slices.Contains(l.standIns, name) {
			l.standIns = append(l.standIns, name)
		}
	}
	if len(l.standIns) == before {
		return false, nil
	}
	dir, err := writeStandIns(l.standIns)
	if err != nil {
		return false, fmt.Errorf("%s is missing, and no stand-in could be written: %w", l.standIns[before], err)
	}
	flags, err := l.goEnv("CGO_CPPFLAGS")
	l.config.Env = append(l.config.Env, fmt.Sprintf(`CGO_CPPFLAGS=%s -idirafter "%s"`, flags, dir))
	if slices.Contains(l.standIns, pkgConfig) {
		// Nothing is linked, so without its answers at most some headers are missing.
		l.config.Env = append(l.config.Env, "PKG_CONFIG=true")
	}
	return true, err
}

// writeStandIns writes the usual headers, and any other that is wanted. It returns a
// folder that is named for its content, so that the go command's cache serves later runs.
func writeStandIns(wanted []string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	files := map[string]string{}
	for _, name := range wanted {
		files[name] = "#include <CL/opencl.h>\n"
	}
	for _, name := range standInNames {
		files["CL/"+name], files["OpenCL/"+name] = "#include <CL/cl.h>\n", "#include <CL/"+name+">\n"
	}
	files["CL/cl.h"] = standInHeader()
	delete(files, pkgConfig)
	dir := filepath.Join(cache, "cllint", fmt.Sprintf("headers-%.8x", sha256.Sum256(fmt.Append(nil, files))))
	for name, text := range files {
		file := filepath.Join(dir, name)
		if _, err := os.Stat(file); err == nil {
			continue
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o777), atomic.WriteFile(file, strings.NewReader(text))); err != nil {
			return "", err
		}
	}
	return dir, nil
}

const standInStart = `#pragma once
#pragma GCC diagnostic ignored "-Wincompatible-pointer-types"
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#define CL_API_CALL
#define CL_API_ENTRY
#define CL_CALLBACK
#define CL_VERSION_1_0 1
#define CL_VERSION_1_1 1
#define CL_VERSION_1_2 1
#define CL_VERSION_2_0 1
#define CL_VERSION_2_1 1
#define CL_VERSION_2_2 1
#define CL_VERSION_3_0 1
`

func standInHeader() string {
	h := &header{declared: map[string]bool{}}
	h.WriteString(standInStart)
	for _, c := range clapi.Constants() {
		if c.Real != 0 {
			fmt.Fprintf(h, "#define %s %e\n", c.Name, c.Real)
		} else {
			fmt.Fprintf(h, "#define %s (%d)\n", c.Name, c.Value)
		}
	}
	for _, t := range clapi.Typedefs() {
		h.declare(t.Name)
	}
	for _, f := range clapi.Functions() {
		var params []string
		for _, param := range f.Params {
			if param.Role == clapi.Callback {
				params = append(params, "void (*)()")
			} else {
				params = append(params, param.Type.String())
			}
		}
		fmt.Fprintf(h, "%s %s(%s);\n", f.Result, f.Name, cmp.Or(strings.Join(params, ", "), "void"))
	}
	return h.String()
}

type header struct {
	strings.Builder
	declared map[string]bool
}

// declare writes a typedef, after those that it uses.
func (h *header) declare(name string) {
	t := clapi.LookupType(name)
	if t == nil || h.declared[name] {
		return
	}
	h.declared[name] = true
	fmt.Fprintf(h, "typedef %s %s;\n", h.definition(t), name)
}

func (h *header) definition(t *clapi.Typedef) string {
	switch t.Kind {
	case clapi.HandleType:
		return "struct _" + t.Name + " *"
	case clapi.FloatType:
		return map[int64]string{2: "uint16_t", 4: "float", 8: "double"}[t.Size]
	case clapi.VectorType:
		h.declare(t.Elem)
		lanes := t.Size / clapi.LookupType(t.Elem).Size
		return fmt.Sprintf("union { %[1]s __attribute__((aligned(%[2]d))) s[%[3]d]; struct { %[1]s %[4]s; }; }",
			t.Elem, t.Size, lanes, strings.Join([]string{"x", "y", "z", "w"}[:min(lanes, 4)], ", "))
	case clapi.StructType:
		return "struct _" + t.Name + " {" + h.members(t.Fields) + " }"
	}
	integer := "intptr_t"
	if t.Size > 0 {
		integer = fmt.Sprintf("int%d_t", 8*t.Size)
	}
	if t.Unsigned {
		return "u" + integer
	}
	return integer
}

func (h *header) members(fields []clapi.Field) string {
	var members []string
	for _, field := range fields {
		h.declare(field.Type.Name)
		member := fmt.Sprintf(" %s %s;", field.Type, field.Name)
		if field.Len > 0 {
			member = fmt.Sprintf(" %s %s[%d];", field.Type, field.Name, field.Len)
		}
		if last := len(members) - 1; field.Overlays {
			members[last] = " union {" + members[last] + member + " };"
		} else {
			members = append(members, member)
		}
	}
	return strings.Join(members, "")
}

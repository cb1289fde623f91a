package golang

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/golang/cgo"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

var (
	marks = [...]string{
		`/cl"`, "opencl", "go-gl/cl", "CL/cl", "OpenCL/", "libOpenCL", "-lOpenCL", "OpenCL.dll", "C.cl_",
		"EnqueueNDRangeKernel", "kernel void", ".cl\n", ".cl\r",
	}
	callName    = regexp.MustCompile(`cl[A-Z]\w+`)
	localHeader = regexp.MustCompile(`#[ \t]*include[ \t]*"([^"\n]+)"`)
)

// MentionsOpenCL reports whether one of the files may have to do with OpenCL or hold a kernel. For
// a cgo file, the C that it may call counts. It only reads text, so that other code costs little.
func MentionsOpenCL(paths ...string) bool { return anyMentions(paths, map[string]bool{}) }

func anyMentions(paths []string, visited map[string]bool) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return mentions(path, visited) })
}

func mentions(path string, visited map[string]bool) bool {
	if info, err := os.Stat(path); visited[path] || err != nil || !info.Mode().IsRegular() {
		return false
	}
	visited[path] = true
	content, err := os.ReadFile(path)
	if err != nil {
		return false // the go command says why, if the file matters
	}
	text := string(content)
	if slices.ContainsFunc(marks[:], func(mark string) bool { return strings.Contains(text, mark) }) ||
		slices.ContainsFunc(callName.FindAllString(text, -1), func(name string) bool { return clapi.Lookup(name) != nil }) {
		return true
	}
	var others []string
	if filepath.Ext(path) == ".go" {
		if cgo.Parse(path, text) == nil {
			return false
		}
		others = cgo.Sources(filepath.Dir(path))
	}
	for _, include := range localHeader.FindAllStringSubmatch(text, -1) {
		others = append(others, filepath.Join(filepath.Dir(path), include[1]))
	}
	return anyMentions(others, visited)
}

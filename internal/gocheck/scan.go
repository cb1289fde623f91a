// Package gocheck runs the Go front end: for the check command, and as a tool of go vet.
package gocheck

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cllint/cllint/internal/source"
)

// mentionsOpenCL reports whether a Go file or a go.mod may have to do with OpenCL
// or hold a kernel. It only reads text, so that other code costs next to nothing.
func mentionsOpenCL(path string) bool {
	content, err := os.ReadFile(path)
	if err != nil {
		return false // the go command says why, if the file matters
	}
	return slices.ContainsFunc(marks[:], func(mark string) bool { return bytes.Contains(content, []byte(mark)) })
}

var marks = [...]string{`/cl"`, "opencl", "go-gl/cl", "C.cl", "EnqueueNDRangeKernel", "kernel void", ".cl\n", ".cl\r"}

// findUp returns the nearest folder at or above dir that has a file of the name, or "".
func findUp(dir, name string) string {
	for {
		if _, err := os.Stat(filepath.Join(dir, name)); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// treeUsesOpenCL reports whether a file under root is a kernel or mentions OpenCL.
func treeUsesOpenCL(root string) bool {
	found := false
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch name := filepath.Base(path); {
		case err != nil:
		case entry.IsDir() && path != root && (source.Hidden(name) || name == "testdata" || name == "node_modules"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
		case filepath.Ext(name) == ".cl", (filepath.Ext(name) == ".go" || name == "go.mod") && mentionsOpenCL(path):
			found = true
			return fs.SkipAll
		}
		return nil // so the walk cannot fail
	})
	return found
}

// goFiles returns the Go files of a folder.
func goFiles(dir string) []string {
	entries, _ := os.ReadDir(dir) // the caller has just listed it
	var files []string
	for _, entry := range entries {
		if name := entry.Name(); filepath.Ext(name) == ".go" && entry.Type().IsRegular() && name[0] != '_' && name[0] != '.' {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return files
}

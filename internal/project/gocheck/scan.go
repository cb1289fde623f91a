// Package gocheck runs the Go front end: for the check command, and as a tool of go vet.
package gocheck

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang"
)

// listing is the mode that gives the files and imports of packages, and compiles nothing.
const listing = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps | packages.NeedModule | packages.NeedForTest

// relevantPackages returns, by path, the packages outside the standard library that mention OpenCL or import one that does.
func relevantPackages(roots []*packages.Package) map[string]*packages.Package {
	relevant := map[string]*packages.Package{}
	for p := range packages.Postorder(roots) {
		if isStandard(p) && !slices.Contains(roots, p) || isTestMain(p) || relevant[p.PkgPath] != nil {
			continue
		}
		leads := golang.MentionsOpenCL(p.GoFiles...) || len(p.GoFiles) == 0 && golang.MentionsOpenCL(p.IgnoredFiles...)
		for _, imported := range p.Imports {
			leads = leads || relevant[imported.PkgPath] != nil
		}
		if leads {
			relevant[p.PkgPath] = p
		}
	}
	return relevant
}

// isStandard goes by the go command's rule that only the standard library has paths without a dot.
func isStandard(p *packages.Package) bool {
	first, _, _ := strings.Cut(p.PkgPath, "/")
	return p.Module == nil && !strings.Contains(first, ".")
}

func isTestMain(p *packages.Package) bool { return strings.HasSuffix(p.ID, ".test") }

// treeUsesOpenCL reports whether a file under root is a kernel or mentions OpenCL.
func treeUsesOpenCL(root string) bool {
	found := false
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch name := filepath.Base(path); {
		case err != nil:
		case entry.IsDir() && path != root && (source.Hidden(name) || name == "testdata" || name == "node_modules"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
		case filepath.Ext(name) == ".cl", (filepath.Ext(name) == ".go" || name == "go.mod") && golang.MentionsOpenCL(path):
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

// hasDependencies reports whether the module at root may import code from elsewhere, which may be a binding of any name.
func hasDependencies(root string) bool {
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // without one there are none
	return strings.Contains(string(goMod), "require") || source.FindUp(root, "go.work") != ""
}

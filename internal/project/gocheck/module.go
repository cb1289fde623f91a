package gocheck

import (
	"cmp"
	"fmt"
	"go/parser"
	"go/token"
	"go/version"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/golang/lower"
	"github.com/cllint/cllint/internal/project/workspace"
)

// A module is the folders that one go command can load.
type module struct {
	root string
	dirs []string
	// madeUp is the path of a module that has no go.mod, and empty for a real one.
	madeUp string
}

func modulesOf(dirs []string) []*module {
	var modules []*module
	var loose []string
	for _, dir := range dirs {
		root := source.FindUp(dir, "go.mod")
		if root == "" {
			loose = append(loose, dir)
			continue
		}
		i := slices.IndexFunc(modules, func(m *module) bool { return m.root == root })
		if i < 0 {
			i, modules = len(modules), append(modules, &module{root: root})
		}
		modules[i].dirs = append(modules[i].dirs, dir)
	}
	return append(modules, looseModules(loose)...)
}

// looseModules makes one module of folders without a go.mod if they import each other, else one of each.
func looseModules(dirs []string) []*module {
	if len(dirs) == 0 {
		return nil
	}
	root := workspace.CommonFolder(dirs)
	if name := importedAs(root, dirs); name != "" {
		return []*module{{root: root, dirs: dirs, madeUp: name}}
	}
	var modules []*module
	for _, dir := range dirs {
		modules = append(modules, &module{root: dir, dirs: []string{dir}, madeUp: "cllint.invalid/program"})
	}
	return modules
}

// importedAs returns the module path under which most imports would find one of the folders, or "".
func importedAs(root string, dirs []string) string {
	var imports []string
	libraries := map[string]string{} // the name of each package that can be imported, by its folder
	for _, dir := range dirs {
		for _, name := range goFiles(dir) {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
			if err != nil {
				continue // the go command says why
			}
			for _, spec := range file.Imports {
				imports = append(imports, unquoted(spec.Path))
			}
			if file.Name.Name != "main" && !isTest(name) {
				libraries[dir] = file.Name.Name
			}
		}
	}
	votes := map[string]int{}
	for _, imported := range imports {
		for dir, name := range libraries {
			prefix, found := strings.CutSuffix(imported, "/"+source.Relative(dir, root))
			if dir == root {
				prefix, found = imported, len(dirs) > 1 && slices.Contains([]string{name, "go-" + name, filepath.Base(root)}, path.Base(imported))
			}
			if found && !strings.HasPrefix(prefix, ".") && !lower.IsStandardPath(imported) {
				votes[prefix]++
			}
		}
	}
	names := slices.SortedFunc(maps.Keys(votes), func(a, b string) int { return cmp.Or(votes[b]-votes[a], strings.Compare(a, b)) })
	return cmp.Or(names...)
}

// goMod returns the file that a module without one is loaded with, and the flag that goes with it.
func (m *module) goMod(toolchain string) (text, flag string) {
	language, flag := strings.TrimPrefix(version.Lang(toolchain), "go"), "-mod=readonly"
	if info, err := os.Stat(filepath.Join(m.root, "vendor")); err == nil && info.IsDir() {
		language, flag = "1.13", "-mod=vendor" // the last that takes a vendor folder without a list of its modules
	}
	return fmt.Sprintf("module %s\ngo %s\n", m.madeUp, cmp.Or(language, "1.21")), flag
}

func isTest(path string) bool { return strings.HasSuffix(path, "_test.go") }

package flags

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
)

// makefileLevels is how far above a source its makefile is looked for.
const makefileLevels = 2

// makefileDefines returns the -D options of the build file nearest to a source, for
// projects without compile_commands.json. Without them we might check a build that nobody makes.
func makefileDefines(files source.Reader, path, root string) []string {
	dir := filepath.Dir(path)
	for level := 0; level <= makefileLevels && source.Within(dir, root); level++ {
		for _, name := range []string{"Makefile", "makefile", "CMakeLists.txt"} {
			if text, err := files.Read(filepath.Join(dir, name)); err == nil {
				return certainDefines(text)
			}
		}
		dir = filepath.Dir(dir)
	}
	return nil
}

// certainDefines leaves out the options that are conditional, computed, or given several values.
func certainDefines(text string) []string {
	byName, depth := map[string]string{}, 0
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(strings.Replace(strings.Replace(line, "(", " ", 1), "=-D", "= -D", 1))
		if len(words) == 0 {
			continue
		}
		switch strings.ToLower(words[0]) {
		case "if", "ifdef", "ifndef", "ifeq", "ifneq":
			depth++
		case "endif":
			depth = max(depth-1, 0)
		}
		for _, word := range words {
			define, ok := strings.CutPrefix(strings.TrimSuffix(word, ")"), "-D")
			name, _, _ := strings.Cut(define, "=")
			// Assertions are how many programs check their calls.
			if !ok || depth > 0 || name == "NDEBUG" {
				continue
			}
			if earlier, ok := byName[name]; ok && earlier != define || strings.ContainsAny(define, "$@\"'\\`") {
				define = ""
			}
			byName[name] = define
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Values(byName)), func(define string) bool { return define == "" })
}

package embedded

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/project/buildfile"
	"github.com/cllint/cllint/internal/project/filetype"
)

// A certainty says how well the text of some files stands for what is generated from them.
type certainty uint8

const (
	// partial text may lack something that the generator adds.
	partial certainty = iota
	// whole text has passed through a program that is taken to keep its meaning.
	whole
	// exact text has only been copied.
	exact
)

// An origin is what a generated file is made from.
type origin struct {
	output    string   // its base name
	inputs    []string // in the order of concatenation
	certainty certainty
	// commands make it, with the help of the scripts whose text is given. Both are empty without a rule.
	commands, scripts string
	reader            *ruleReader
}

// byRule returns the origin of a file as the nearest rule for it has it, or nil.
func (u *Unit) byRule(name, from string) *origin {
	var best *origin
	bestRank := -1
	for _, written := range u.build.Rules() {
		rule, ok := written.For(path.Base(name))
		if !ok {
			continue
		}
		rank := 2 * sharedFolders(rule.File, from)
		if written.Output == rule.Output {
			rank++
		}
		if rank > bestRank {
			if o := u.read(rule, path.Dir(name), from); o != nil {
				best, bestRank = o, rank
			}
		}
	}
	return best
}

func sharedFolders(a, b string) (n int) {
	for dir := filepath.Dir(a); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if source.Within(b, dir) {
			n++
		}
	}
	return n
}

var (
	fileWord = regexp.MustCompile(`[\w%*./+-]+`)
	// addsCode matches a generator that may write code or macros of its own.
	addsCode = regexp.MustCompile(`#\s*define\s+\w+[ (]+\w|\btypedef\b|\b__kernel\b|\s-D\s*[A-Z]\w*(\s|=\d)`)
	// copies matches a command that cannot change a text.
	copies = regexp.MustCompile(`^\s*($|(\S*/)?(xxd|cat|cd|mkdir|rm|mv|cp)\s|echo[^>]*$)`)
	chain  = regexp.MustCompile(`[|;&\n]`)
)

// A ruleReader finds the files that a rule names.
type ruleReader struct {
	*Unit
	rule         buildfile.Rule
	folder, from string // as the generated file is included
	// lost is true if a kernel file that the rule names was not found, and guessed if one was found by its name alone.
	lost, guessed bool
	followed      int // rules
}

// read returns what a rule makes its file from, or nil if that is no kernel.
func (u *Unit) read(rule buildfile.Rule, folder, from string) *origin {
	r := &ruleReader{Unit: u, rule: rule, folder: folder, from: from}
	o := &origin{output: rule.Output, commands: r.withIntermediates(rule, nil), certainty: whole, reader: r}
	if o.inputs = r.inputs(o.commands); o.inputs == nil {
		// The generator finds them itself, and may not join them.
		if o.inputs = u.outermost(r.inputs(strings.Join(rule.Depends, " "))); len(o.inputs) > 1 {
			o.certainty = partial
		}
	}
	if o.inputs == nil {
		return nil
	}
	_, _ = u.files.Read(rule.File) // so that an edit of the rule is noticed
	o.scripts = r.scripts(o.commands)
	changes := func(command string) bool { return !copies.MatchString(command) }
	switch others := r.inputs(o.scripts); {
	case r.lost || addsCode.MatchString(o.commands+o.scripts) || slices.ContainsFunc(others, func(path string) bool { return !slices.Contains(o.inputs, path) }):
		o.certainty = partial
	case o.certainty == whole && !r.guessed && !slices.ContainsFunc(chain.Split(o.commands, -1), changes):
		o.certainty = exact
	}
	return o
}

// withIntermediates returns the commands of a rule, with those that make a file which it reads in place of that file's name.
func (r *ruleReader) withIntermediates(rule buildfile.Rule, outer []string) string {
	const deepest, mostIntermediates = 3, 64
	outer = append(outer, rule.Output)
	rest := map[string]string{} // what stands for the later mentions of a name
	if r.followed++; r.followed > mostIntermediates {
		r.lost = true
		return ""
	}
	return fileWord.ReplaceAllStringFunc(rule.Commands, func(word string) string {
		name := path.Base(word)
		if later, seen := rest[word]; seen {
			return later
		}
		if len(outer) > 1 && name == rule.Output {
			return ""
		}
		if rest[word] = word; len(outer) > deepest || slices.Contains(outer, name) {
			return word
		}
		for _, written := range r.build.Rules() {
			made, ok := written.For(name)
			if !ok || written.File != rule.File || written.Output != name && filetype.Of(name) != filetype.Kernel || len(r.locate(word)) > 0 {
				continue
			}
			// A rule that reads no kernel makes a tool.
			if commands := r.withIntermediates(made, outer); slices.ContainsFunc(fileWord.FindAllString(commands, -1), isKernel) {
				rest[word] = ""
				return "; " + commands + "; cat "
			}
		}
		return word
	})
}

// inputs returns the kernel files and headers that a text names, in order, or nil if none is a kernel file.
func (r *ruleReader) inputs(text string) (paths []string) {
	for _, word := range fileWord.FindAllString(text, -1) {
		if name := path.Base(word); name == r.rule.Output || name == "*" || strings.HasPrefix(name, ".") {
			continue
		}
		var found []string
		switch kind := filetype.Of(word); {
		case kind == filetype.Kernel:
			found = r.locate(word)
			r.lost = r.lost || len(found) == 0
		case kind == filetype.Header || strings.HasSuffix(word, ".clh"):
			found = r.locate(word)
		case strings.HasPrefix(r.rule.Output, word) && path.Ext(word) == "":
			// A loop's variable, which has the extension that the output's name lacks.
			if kernel := r.kernelNamed(key(word), r.folder, r.from); kernel != "" && !slices.ContainsFunc(fileWord.FindAllString(text, -1), isKernel) {
				found, r.guessed = []string{kernel}, true
			}
		}
		for _, path := range found {
			if !slices.Contains(paths, path) {
				paths = append(paths, path)
			}
		}
	}
	if !slices.ContainsFunc(paths, isKernel) {
		return nil
	}
	return paths
}

func isKernel(path string) bool { return filetype.Of(path) == filetype.Kernel }

// scripts returns the text of the scripts that some commands run.
func (r *ruleReader) scripts(commands string) (text string) {
	for _, word := range fileWord.FindAllString(commands, -1) {
		extension := path.Ext(word)
		if extension == "" && strings.Contains(word, "/") || slices.Contains([]string{".sh", ".py", ".pl", ".js", ".rb", ".lua", ".awk", ".cmake"}, extension) {
			if found := (&ruleReader{Unit: r.Unit, rule: r.rule, from: r.rule.File}).locate(word); len(found) == 1 {
				script, _ := r.files.Read(found[0]) // it then tells nothing
				text += script + "\n"
			}
		}
	}
	return text
}

// locate returns the files that a word of the rule stands for.
func (r *ruleReader) locate(word string) []string {
	name := word[strings.LastIndex(word, buildfile.Any)+1:]
	if name != word && !strings.HasPrefix(name, "/") {
		return nil
	}
	name = path.Clean(strings.TrimPrefix(name, "/"))
	home := filepath.Dir(r.rule.File)
	if strings.Contains(name, "*") {
		return r.glob(home, name)
	}
	// A rule in another part of the project may serve another program, which has files of the same names.
	if beside := filepath.Join(home, name); source.Within(r.from, home) {
		if _, err := r.files.Read(beside); err == nil {
			return []string{beside}
		}
	}
	for _, tail := range []string{path.Join(r.folder, name), name} {
		if found, ok := r.files.Near(tail, r.from); ok {
			r.guessed = true
			return []string{found}
		}
	}
	return nil
}

// glob matches a pattern in a folder, or else in the nearest above it where it matches.
func (r *ruleReader) glob(dir, pattern string) (paths []string) {
	for ; len(paths) == 0 && source.Within(dir, r.ws.Root) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		base, rest := doublestar.SplitPattern(path.Join(filepath.ToSlash(dir), pattern))
		if !source.Within(filepath.FromSlash(base), r.ws.Root) {
			break
		}
		_ = doublestar.GlobWalk(os.DirFS(base), rest, func(match string, _ fs.DirEntry) error { // a bad pattern matches nothing
			paths = append(paths, filepath.Join(base, match))
			return nil
		}, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	}
	return paths
}

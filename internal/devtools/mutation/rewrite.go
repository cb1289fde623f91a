package mutation

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/opencl/clapi"
)

// A Rewrite changes how a program is written, and not what it does.
type Rewrite struct {
	Name  string
	Apply func(Program) Program
}

// Rewrites returns all harmless rewrites.
func Rewrites() []Rewrite { return slices.Concat(spellingRewrites(), flowRewrites(), hostRewrites()) }

// Mixes returns a few rewrites that each apply one of each family, so that a test pays for
// only a few checks. Every rewrite is in one of them, and the seed says which go together.
func Mixes(seed int) []Rewrite {
	families := [][]Rewrite{spellingRewrites(), hostRewrites(), flowRewrites()}
	mixes := make([][]Rewrite, len(slices.MaxFunc(families, func(a, b []Rewrite) int { return len(a) - len(b) })))
	for _, family := range families {
		for i, rewrite := range family {
			mixes[(i+seed)%len(mixes)] = append(mixes[(i+seed)%len(mixes)], rewrite)
		}
		seed /= len(mixes)
	}
	var chains []Rewrite
	for _, mix := range mixes {
		chains = append(chains, chain(mix))
	}
	return chains
}

func chain(rewrites []Rewrite) Rewrite {
	var names []string
	for _, rewrite := range rewrites {
		names = append(names, rewrite.Name)
	}
	return Rewrite{strings.Join(names, "+"), func(p Program) Program {
		for _, rewrite := range rewrites {
			p = rewrite.Apply(p)
		}
		return p
	}}
}

// hostRewrites change how a host names its objects and reaches the API.
func hostRewrites() []Rewrite {
	return []Rewrite{
		{"rename", rename},
		{"macro", func(p Program) Program { return redirect(p, asMacro) }},
		{"helper", func(p Program) Program { return redirect(p, asHelper) }},
		{"other-file", toOtherFile},
		{"struct", func(p Program) Program { return p.editHosts(boxHandles) }},
	}
}

func (p Program) joined() string { return strings.Join(slices.Collect(maps.Values(p)), "\n") }

// replaceNames edits the identifiers of a text, but for members and the names of headers.
func replaceNames(text string, replace func(name string) string) string {
	var edits []edit
	var previous token.Kind
	for _, t := range token.Lex(token.NewFile("", source.Text{Bytes: text})) {
		start, end := int(t.Off), int(t.End)
		member := previous == token.Dot || previous == token.Arrow || previous == token.Scope
		if t.Kind == token.Ident && !member && !strings.HasPrefix(text[lineStart(text, start):], "#include") {
			if name := replace(t.Text); name != t.Text {
				edits = append(edits, edit{start, end, name})
			}
		}
		previous = t.Kind
	}
	return apply(text, edits...)
}

// rename gives variables names that mean nothing. A name that a member or a kernel may share is kept.
func rename(p Program) Program {
	all := p.joined()
	var names []string
	for _, match := range regexp.MustCompile(`\b(?:cl_\w+|cl::\w+|size_t|int|float|char) [*&]?([a-z]\w*) ?[=;,)\[]`).FindAllStringSubmatch(all, -1) {
		names = append(names, match[1])
	}
	for _, match := range regexp.MustCompile(`(?:\.|->|::)(\w+)`).FindAllStringSubmatch(all, -1) {
		names = slices.DeleteFunc(names, func(name string) bool { return name == match[1] })
	}
	slices.Sort(names)
	return p.editHosts(func(text string) string {
		return replaceNames(text, func(name string) string {
			if i, found := slices.BinarySearch(names, name); found {
				return fmt.Sprintf("v%d_", i)
			}
			return name
		})
	})
}

const via = "via_"

// redirect sends each call of the C API through via.h, which declares a stand-in for each function.
func redirect(p Program, declare func(*clapi.Function) string) Program {
	header := "#pragma once\n"
	for _, f := range usedFunctions(p) {
		header += declare(f) + "\n"
	}
	include := regexp.MustCompile(`#include <CL/.*>\n`)
	direct := regexp.MustCompile(`(^|[^\w.>])(cl[A-Z]\w+)\(`)
	return p.editHosts(func(text string) string {
		text = include.ReplaceAllString(text, "$0#include \"via.h\"\n")
		return direct.ReplaceAllString(text, "${1}"+via+"$2(")
	}).with("via.h", header)
}

func usedFunctions(p Program) (used []*clapi.Function) {
	names := regexp.MustCompile(`\bcl[A-Z]\w+`).FindAllString(p.joined(), -1)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if f := clapi.Lookup(name); f != nil {
			used = append(used, f)
		}
	}
	return used
}

func asMacro(f *clapi.Function) string {
	return fmt.Sprintf("#define %s%s(...) %[2]s(__VA_ARGS__)", via, f.Name)
}

func asHelper(f *clapi.Function) string { return "static inline " + definition(f) }

func toOtherFile(p Program) Program {
	name, text := "via.c", "#define CL_TARGET_OPENCL_VERSION "+targetVersion(p)+"\n#include <CL/cl.h>\n"
	if p["main.cpp"] != "" {
		name = "via.cpp"
	}
	for _, f := range usedFunctions(p) {
		text += definition(f) + "\n"
	}
	return redirect(p, func(f *clapi.Function) string { return prototype(f) + ";" }).with(name, text)
}

func targetVersion(p Program) string {
	if match := regexp.MustCompile(`TARGET_OPENCL_VERSION (\d+)`).FindStringSubmatch(p.joined()); match != nil {
		return match[1]
	}
	return "300"
}

func prototype(f *clapi.Function) string {
	var params []string
	for _, p := range f.Params {
		params = append(params, p.Type.String()+" "+p.Name)
	}
	return fmt.Sprintf("%s %s%s(%s)", f.Result, via, f.Name, strings.Join(params, ", "))
}

func definition(f *clapi.Function) string {
	var args []string
	for _, p := range f.Params {
		args = append(args, p.Name)
	}
	return fmt.Sprintf("%s { return %s(%s); }", prototype(f), f.Name, strings.Join(args, ", "))
}

// boxHandles puts each local handle that is declared alone into a struct, unless a macro names it.
func boxHandles(text string) string {
	declaration := regexp.MustCompile(`(?m)^[ \t]+(cl_(?:mem|kernel|program|context|command_queue|event) (\w+)) = [\w>.-]+\(`)
	macros := strings.Join(regexp.MustCompile(`#define(?:.*\\\n)*.*`).FindAllString(text, -1), "\n")
	for _, at := range slices.Backward(declaration.FindAllStringSubmatchIndex(text, -1)) {
		declared, name := text[at[2]:at[3]], text[at[4]:at[5]]
		_, after := arguments(text, at[1])
		if after == 0 || text[after] != ';' || word(name).MatchString(macros) {
			continue
		}
		end := blockEnd(text, at[0])
		uses := replaceNames(text[at[3]:end], func(used string) string {
			if used == name {
				return name + "_box." + name
			}
			return used
		})
		text = apply(text, edit{at[2], end, fmt.Sprintf("struct { int before; %s; } %s_box; %[2]s_box.%[2]s%s", declared, name, uses)})
	}
	return text
}

// blockEnd returns the start of the first line after the one at an offset that is indented less.
func blockEnd(text string, offset int) int {
	indent := indentOf(text[offset:])
	for line := range strings.Lines(text[offset:]) {
		if indentOf(line) < indent && strings.HasPrefix(strings.TrimSpace(line), "}") {
			break
		}
		offset += len(line)
	}
	return offset
}

package mutation

import (
	"fmt"
	"regexp"
	"strings"
)

// A Fault is a kind of mistake that can be put into a program.
type Fault struct {
	Name string
	// Rules are those that count as a report of it.
	Rules []string

	sites func(text string) []site
}

// A site is one way to make a mistake in a text.
type site struct {
	at    int
	edits []edit
}

// A Mutant is a program with one change, which may or may not break it.
type Mutant struct {
	Place   string // "main.c:12:5" in the original
	Program Program
}

// Faults returns all kinds of mistake.
func Faults() []Fault {
	unordered := []string{"pending-transfer", "missing-dependency", "profiling", "host-ptr-lifetime", "mapped-in-use"}
	return []Fault{
		{"drop-barrier", []string{"data-race", "uninit-local", "barrier-fence"}, dropCalls("barrier", "(void)0")},
		{"drop-wait", unordered, dropWaits},
		{"drop-blocking", unordered, dropBlocking},
		{"drop-sizeof", []string{"size-unit", "host-size", "buffer-range", "kernel-bounds", "list-count", "info-size", "invalid-argument"}, dropSizeofs},
		{"drop-argument", []string{"arg-unset", "data-race"}, dropCalls("clSetKernelArg|setArg", "CL_SUCCESS")},
		{"drop-unmap", []string{"missing-unmap", "mapped-in-use", "lost-map-pointer"}, dropCalls(unmaps, "CL_SUCCESS")},
		{"move-unmap", []string{"use-after-unmap", "pending-transfer", "bad-unmap"}, moveUp(unmaps, mappedPointer)},
		{"move-release", []string{"use-after-release"}, moveUp(`clRelease\w+`, func(c call) string { return c.args[0] })},
		{"swap-access", []string{"kernel-access", "mem-flags"}, swap("CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY")},
		{"swap-map", []string{"map-access", "mapped-in-use", "uninit-buffer", "mem-flags"}, swapMapFlags},
		{"swap-fence", []string{"barrier-fence"}, swap("CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE")},
	}
}

// FixableFaults returns the kinds of mistake that --fix may undo.
func FixableFaults() []Fault {
	return []Fault{
		{"drop-sizeof", nil, dropSizeofs},
		{"swap-map", nil, swapMapFlags},
		{"swap-offset", nil, swapOffsets},
		{"shrink-argument", nil, func(text string) []site {
			return replaceAll(text, `clSetKernelArg\([^,]+,[^,]+, (sizeof[^,]+), &`, "sizeof(char)")
		}},
		{"drop-profiling", nil, func(text string) []site { return replaceAll(text, `, (CL_QUEUE_PROFILING_ENABLE)[,)]`, "0") }},
		{"drop-newline", nil, func(text string) []site { return replaceAll(text, `(?m)^\s*"\s*(?:#|.*//).*(\\n)"$`, "") }},
	}
}

func swapOffsets(text string) (sites []site) {
	for _, c := range calls(text, `clEnqueue(?:Read|Write)Buffer`) {
		if i := strings.Index(text[c.start:c.end], ", 0, "+c.args[4]+","); c.args[3] == "0" && i >= 0 {
			start := c.start + i + len(", ")
			sites = append(sites, replacing(start, start+len("0, "+c.args[4]), c.args[4]+", 0"))
		}
	}
	return sites
}

const unmaps = "clEnqueueUnmapMemObject|enqueueUnmapMemObject"

// Mutants returns a program for each place where the mistake can be made.
func (f Fault) Mutants(p Program) []Mutant {
	var mutants []Mutant
	for _, name := range p.names() {
		text := p[name]
		for _, s := range f.sites(text) {
			place := fmt.Sprintf("%s:%d:%d", name, 1+strings.Count(text[:s.at], "\n"), 1+s.at-lineStart(text, s.at))
			mutants = append(mutants, Mutant{place, p.with(name, apply(text, s.edits...))})
		}
	}
	return mutants
}

func replacing(start, end int, text string) site { return site{start, []edit{{start, end, text}}} }

func dropCalls(names, replacement string) func(string) []site {
	return func(text string) (sites []site) {
		for _, c := range calls(text, names) {
			if isUse(text, c) {
				sites = append(sites, replacing(c.start, c.end, replacement))
			}
		}
		return sites
	}
}

// isUse tells a whole call from a definition, and from a method of a longer expression.
func isUse(text string, c call) bool {
	return !strings.HasSuffix(text[:c.start], ".") && !strings.HasPrefix(strings.TrimSpace(text[c.end:]), "{")
}

func dropWaits(text string) []site {
	sites := dropCalls("clFinish|clWaitForEvents|finish|wait|waitForEvents", "CL_SUCCESS")(text)
	return append(sites, replaceAll(text, `\)(\.wait\(\))`, "")...)
}

func dropBlocking(text string) (sites []site) {
	for _, c := range calls(text, `(?:clE|e)nqueue(?:Read|Write|Map)\w+`) {
		if i := strings.Index(text[c.start:c.end], "CL_TRUE"); i >= 0 {
			sites = append(sites, replacing(c.start+i, c.start+i+len("CL_TRUE"), "CL_FALSE"))
		}
	}
	return sites
}

func dropSizeofs(text string) []site {
	const sizeof = `sizeof(?: ?\([^()]*\)| \*?\w+(?:\[0\])?)`
	return append(replaceAll(text, `[\w)]( ?\* ?`+sizeof+`)[,;) ]`, ""), replaceAll(text, `[(,=] ?(`+sizeof+` ?\* ?)[\w(]`, "")...)
}

// replaceAll returns a site for each match of a pattern, at which its group is replaced.
func replaceAll(text, pattern, replacement string) (sites []site) {
	for _, at := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(text, -1) {
		sites = append(sites, replacing(at[2], at[3], replacement))
	}
	return sites
}

func swap(a, b string) func(string) []site {
	return func(text string) []site {
		return append(replaceAll(text, `\b(`+a+`)\b`, b), replaceAll(text, `\b(`+b+`)\b`, a)...)
	}
}

// swapMapFlags leaves out READ to WRITE, since a mapping for writing may be read.
func swapMapFlags(text string) []site {
	return append(replaceAll(text, `\b(CL_MAP_WRITE\w*)`, "CL_MAP_READ"), replaceAll(text, `\b(CL_MAP_READ),`, "CL_MAP_WRITE_INVALIDATE_REGION")...)
}

func mappedPointer(c call) string {
	if strings.HasPrefix(c.name, "cl") {
		return c.args[2]
	}
	return c.args[1]
}

// moveUp moves the line of a call above the last statement of its block that uses its subject.
func moveUp(names string, subject func(call) string) func(string) []site {
	return func(text string) (sites []site) {
		for _, c := range calls(text, names) {
			start, end := lineStart(text, c.start), lineEnd(text, c.start)
			line := text[start:end]
			alone := strings.Count(line, ";") == 1 && strings.HasSuffix(line, ";") && !strings.Contains(line, "return")
			if to := lastUse(text, start, indentOf(line), subject(c)); alone && to >= 0 {
				sites = append(sites, site{c.start, []edit{{to, to, line + "\n"}, {start, end + 1, ""}}})
			}
		}
		return sites
	}
}

// lastUse returns the start of the last statement before an offset that uses a
// variable, or -1 if that gives it its value, or the block has none.
func lastUse(text string, before, indent int, variable string) int {
	use := word(variable)
	defines := regexp.MustCompile(`(\w |\*)` + regexp.QuoteMeta(variable) + `[,;]|\b` + regexp.QuoteMeta(variable) + ` = `)
	for start := before; start > 0; {
		start = lineStart(text, start-1)
		line := text[start:lineEnd(text, start)]
		code := strings.TrimSpace(line)
		switch {
		case code == "" || indentOf(line) > indent || strings.HasPrefix(code, "else") || code[0] == '{' && indentOf(line) == indent:
		case indentOf(line) < indent || defines.MatchString(text[start:before]):
			return -1
		case code[0] != '}' && use.MatchString(text[start:before]):
			return start
		}
	}
	return -1
}

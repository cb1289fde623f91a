package prescan

import (
	"regexp"
	"strings"
	"sync"

	"github.com/cllint/cllint/internal/opencl/clapi"
)

// MayNameOpenCL is a quick test of any text. If it fails, the text holds neither an OpenCL call nor kernel code.
func MayNameOpenCL(text string) bool {
	return firstCallName(text, func(string) bool { return true }) >= 0 || strings.Contains(text, "cl::") ||
		strings.Contains(text, "__global ") || strings.Contains(text, "__kernel") || isOpenCLC(text)
}

// firstCallName returns the offset of the first name of an OpenCL call that passes a test on what follows it, or -1.
func firstCallName(text string, follows func(rest string) bool) int {
	for off := 0; ; {
		n := strings.Index(text[off:], "cl")
		if n < 0 {
			return -1
		}
		start := off + n
		if off = start + len("cl"); off == len(text) || text[off]-'A' >= 26 {
			continue
		}
		for off < len(text) && isWordByte(text[off]) {
			off++
		}
		if clapi.Lookup(text[start:off]) != nil && follows(text[off:]) {
			return start
		}
	}
}

// isOpenCLC tells OpenCL C from Metal, whose kernels start with the same words.
func isOpenCLC(text string) bool {
	return strings.Contains(text, "get_global_id") || strings.Contains(text, "get_local_id") || strings.Contains(text, "get_group_id") ||
		strings.Contains(text, "(global ") && strings.Contains(text, "kernel")
}

// longestName bounds the look for what follows "kernel", in bytes.
const longestName = 200

// startsKernel reports whether a word is the first of a kernel's definition, given the
// text behind it and whether its file isOpenCLC.
func startsKernel(word, rest string, ofOpenCL func() bool) bool {
	if word != "__kernel" && word != "kernel" {
		return false
	}
	rest = strings.TrimSpace(rest[:min(len(rest), longestName)])
	return (strings.HasPrefix(rest, "void") || strings.HasPrefix(rest, "__attribute__")) && (word == "__kernel" || ofOpenCL())
}

// quotedKernel returns the offset of the first kernel in the text of a string literal, or -1.
func quotedKernel(literal string, ofOpenCL func() bool) int {
	for off := 0; ; {
		n := strings.Index(literal[off:], "kernel")
		if n < 0 {
			return -1
		}
		start, end := off+n, off+n+len("kernel")
		if strings.HasSuffix(literal[:start], "__") {
			start -= len("__")
		}
		if head := literal[end:min(end+longestName, len(literal))]; startsKernel(literal[start:end], head, ofOpenCL) && hasName(head) {
			return start
		}
		off = end
	}
}

// hasName tells the head of a kernel from a pattern that looks for one.
func hasName(head string) bool {
	name, _, found := strings.Cut(strings.TrimPrefix(strings.TrimSpace(head), "void"), "(")
	return found && strings.TrimSpace(name) != "" && !strings.Contains(name, `\s`) && !strings.Contains(name, `\w`)
}

// IsToolOutput reports whether a text starts as the report of a compiler or linter does, which quotes code.
func IsToolOutput(text string) bool { return diagnostic().MatchString(text) }

var diagnostic = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\A(?:::\w+ |\{\s*"|.+:\d+:.* (?:\x1b\S+m)?(?:error|warning|note|gap):)`)
})

// StartsLikeC reports whether a text opens as C does, rather than as prose, a makefile or a script.
func StartsLikeC(text string) bool {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") || strings.HasPrefix(text, `R"`) {
		return true
	}
	l := lexer{text: text}
	first := l.next().text
	if first == "#" {
		first += l.next().text
	}
	const openings = " #include #import #define #undef #pragma #if #ifdef #ifndef typedef struct union enum const constant static inline extern" +
		" kernel void bool char short int long unsigned uint ulong float float2 float3 float4 double size_t template namespace using "
	return strings.HasPrefix(first, "__") || strings.HasPrefix(first, "cl_") || first != "" && strings.Contains(openings, " "+first+" ")
}

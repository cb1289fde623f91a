package survey

import (
	"strings"

	"github.com/cllint/cllint/internal/clapi"
)

// MayNameOpenCL is a quick test of any text. If it fails, the text holds neither an OpenCL call nor kernel code.
func MayNameOpenCL(text string) bool {
	return firstCallName(text, func(string) bool { return true }) >= 0 || strings.Contains(text, "cl::") ||
		strings.Contains(text, "__global ") || strings.Contains(text, "__kernel") || asksForWorkItem(text)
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

// asksForWorkItem tells OpenCL C from Metal, whose kernels start with the same words.
func asksForWorkItem(text string) bool {
	return strings.Contains(text, "get_global_id") || strings.Contains(text, "get_local_id") || strings.Contains(text, "get_group_id")
}

// longestName bounds the look for what follows "kernel", in bytes.
const longestName = 200

// startsKernel reports whether a word is the first of a kernel's definition, given the
// text behind it and whether its file asksForWorkItem.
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
		if startsKernel(literal[start:end], literal[end:], ofOpenCL) && strings.Contains(literal[end:min(end+longestName, len(literal))], "(") {
			return start
		}
		off = end
	}
}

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

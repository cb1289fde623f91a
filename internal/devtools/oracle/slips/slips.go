package slips

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A slip is a kind of mistake: where it can be made, and how.
type slip struct {
	name string
	fits func(site) bool
	make func(site) string
}

func anywhere(site) bool { return true }

func at(words string) func(site) bool { return func(s site) bool { return s.among(words) } }

func drop(s site) string { return s.replace("") }

func becomes(words string) func(site) string {
	return func(s site) string { return s.replace(s.pick(words)) }
}

func gains(words string) func(site) string {
	return func(s site) string { return s.prepend(s.pick(words) + " ") }
}

func dropItem(s site) string {
	return s.editItems(func(items []string, at int) []string { return slices.Delete(items, at, at+1) })
}

func addItem(s site) string {
	return s.editItems(func(items []string, at int) []string { return append(items, s.oneOf(items[at], " 0")) })
}

func swapNext(items []string, at int) []string {
	next := (at + 1) % len(items)
	items[at], items[next] = items[next], items[at]
	return items
}

func dropBrackets(s site) string {
	_, end := s.items()
	return s.replaceThrough(end, "")
}

const (
	operators = "+ - * / % << >> & | ^ && || == != < > = += *= |= ++ ! ~ ? :"
	functions = "min max clamp abs fabs sqrt pow fmod mix dot length normalize select any floor mad mul24 rotate popcount " +
		"convert_int convert_float4 as_uint vload4 vstore4 atomic_add atomic_inc read_imagef write_imagef barrier get_global_id " +
		"sqrtf native_pow lerp atomicAdd work_group_reduce_add ctz"
)

var slips = []slip{
	{"misspelt word", site.isWord, misspell},
	{"other name", site.isValue, func(s site) string { return s.replace(s.nearName()) }},
	{"other function", func(s site) bool { return s.move(1).opensCall() }, becomes(functions)},
	{"other operator", at(operators), becomes(operators)},
	{"dropped token", anywhere, drop},
	{"dropped punctuation", at("; , ( ) [ ] { }"), drop},
	{"other punctuation", at("; , ( ) [ ] { } :"), becomes("; , ( ) [ ] { } : .")},
	{"doubled token", anywhere, func(s site) string { return s.append(" " + s.word(0)) }},
	{"swapped tokens", func(s site) bool { return s.word(1) != "" }, func(s site) string { return s.replaceThrough(1, s.word(1)+" "+s.word(0)) }},
	{"dropped argument", site.opensCall, dropItem},
	{"extra argument", site.opensCall, addItem},
	{"swapped arguments", site.opensCall, func(s site) string { return s.editItems(swapNext) }},
	{"dropped call", site.opensCall, dropBrackets},
	{"other type", site.isType, becomes(types)},
	{"dropped type", site.isType, drop},
	{"dropped cast", func(s site) bool { return s.is("(") && s.move(1).isType() && s.word(2) == ")" }, dropBrackets},
	{"extra cast", site.isValue, func(s site) string { return s.prepend("(" + s.pick(types) + s.oneOf("", "", " *") + ")") }},
	{"other literal", site.isNumber, otherLiteral},
	{"other address space", at(spaces), becomes(spaces)},
	{"dropped qualifier", at(spaces + " " + accesses + " " + modifiers), drop},
	{"extra address space", site.isType, gains(spaces)},
	{"other access", at(accesses), becomes(accesses)},
	{"extra const", site.isType, gains("const")},
	{"extra specifier", site.isType, gains(modifiers)},
	{"other swizzle", func(s site) bool { return s.word(-1) == "." }, becomes("x z w xy xx xyz xyzw s4 s01 lo hi r xq")},
	{"extra swizzle", site.isValue, func(s site) string { return s.append("." + s.pick("x w xy xyz s0 lo")) }},
	{"dropped initialiser", site.opensValues, dropItem},
	{"extra initialiser", site.opensValues, addItem},
	{"doubled line", site.startsStatement, func(s site) string {
		return s.editLines(func(lines []string, at int) []string { return slices.Insert(lines, at, lines[at]) })
	}},
	{"dropped line", anywhere, func(s site) string {
		return s.editLines(func(lines []string, at int) []string { return slices.Delete(lines, at, at+1) })
	}},
	{"swapped lines", site.startsStatement, func(s site) string { return s.editLines(swapNext) }},
	{"redeclaration", site.startsStatement, func(s site) string { return s.prepend(s.pick("int float") + " " + s.nearName() + "; ") }},
	{"stray return", site.startsStatement, func(s site) string { return s.prepend("return " + s.oneOf("", "0", s.nearName()) + "; ") }},
	{"stray jump", site.startsStatement, func(s site) string {
		return s.prepend(s.oneOf("break; ", "continue; ", "case 1: ", "default: ", "goto done; ", "done: ", "else "))
	}},
	{"pointer for value", site.isValue, gains("& *")},
	{"value for pointer", at("& *"), drop},
	{"dropped index", at("["), dropBrackets},
	{"extra index", site.isValue, func(s site) string { return s.append("[0]") }},
	{"dot for arrow", at(". ->"), becomes(". ->")},
}

func misspell(s site) string {
	word := s.word(0)
	i := s.IntN(len(word))
	before, letter, after := word[:i], word[i:i+1], word[i+1:]
	next := after[:min(1, len(after))]
	return s.replace(before + s.oneOf(after, letter+letter+after, next+letter+after[len(next):], strings.ToUpper(letter)+after, "e"+after))
}

func otherLiteral(s site) string {
	word := s.word(0)
	whole, _, _ := strings.Cut(word, ".")
	return s.replace(s.oneOf(strings.TrimRight(word, "fuUL"), whole, whole+".0", whole+".0f", whole+"u", whole+"f", "-"+word, "1"))
}

// A trial is a kernel with one slip.
type trial struct {
	seed   uint64
	kernel *kernel
	slip   string
	text   string
}

func newTrial(seed uint64, kernels []*kernel) trial {
	random := rand.New(rand.NewPCG(seed, 0))
	for {
		k, slip := kernels[random.IntN(len(kernels))], slips[random.IntN(len(slips))]
		for range len(k.tokens) {
			if s := (site{k, random, random.IntN(len(k.tokens))}); slip.fits(s) {
				if text := slip.make(s); text != k.text {
					return trial{seed, k, slip.name, text}
				}
			}
		}
	}
}

// changedLine returns the first line that the slip has changed.
func (t trial) changedLine() string {
	before := strings.Split(t.kernel.text, "\n")
	for i, line := range strings.Split(t.text, "\n") {
		if i >= len(before) || line != before[i] {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

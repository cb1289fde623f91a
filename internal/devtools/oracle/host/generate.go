package host

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// A generator makes one program.
type generator struct {
	*rand.Rand
	scope
	program *Program
	globals scope
	names   int
	probes  int
	left    int // statements
}

// A scope is what the code at some place can use.
type scope struct {
	inputs    []number // they are at least 1
	readable  []number // counters and lengths, which only their own statements change
	variables []variable
	arrays    []array
	counters  []counter
	calls     []func(*generator) *statement
	depth     int
	inLoop    bool
	// iterating is true in a loop over a vector's iterators, where no vector may change its length.
	iterating bool
	leave     func(*generator) text // returns from the function
}

// Generate returns the program of a seed. Every third is C++.
func Generate(seed uint64) *Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), program: &Program{Seed: seed, CPP: seed%3 == 0}, probes: firstProbe}
	g.left = 8 + g.IntN(24)
	for range g.IntN(3) {
		g.program.top = append(g.program.top, g.declareGlobal())
	}
	g.globals = g.scope
	main := &statement{open: spell("int main%s(int argc, char **argv) {", unique), close: spell("    return 0;\n}"), fixed: true}
	for i := range inputCount {
		name := fmt.Sprintf("n%d", i)
		main.body = append(main.body, &statement{open: spell("const int %s = atoi(argv[%d]); PROBE(%d, %[1]s, 0);", name, i+1, i), fixed: true})
		g.inputs = append(g.inputs, number{text: spell("%s", name)})
	}
	g.leave = func(*generator) text { return spell("return 0;") }
	main.body = append(main.body, g.declareVariable()...)
	main.body = append(main.body, g.declareArray()...)
	for g.left > 0 {
		main.body = append(main.body, g.statements()...)
	}
	main.body = append(main.body, g.probeAll()...)
	g.program.top = append(g.program.top, main)
	return g.program
}

func (g *generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// recent prefers the later items, so that statements that are near each other work on the same data.
func recent[T any](g *generator, items []T) T {
	return items[max(g.IntN(len(items)), g.IntN(len(items)))]
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func with[T any](items []T, more ...T) []T { return append(slices.Clip(items), more...) }

func lines(texts ...text) []*statement {
	var list []*statement
	for _, t := range texts {
		list = append(list, &statement{open: t})
	}
	return list
}

func declaration(t text, names ...string) []*statement {
	return []*statement{{open: t, declares: names}}
}

// statements returns one statement, or a few that belong together.
func (g *generator) statements() []*statement {
	g.left--
	simple := []func() []*statement{
		g.declareVariable, g.declareArray, g.declarePointer, g.assign, g.assign, g.assign, g.assign, g.assignElement, g.assignElement,
		g.changeArray, g.changeArray, g.changeArray, g.probe, g.probe, g.jump,
	}
	if g.depth >= 4 || g.left <= 0 || g.IntN(5+g.depth) > 1 {
		return pick(g, simple...)()
	}
	return pick(g, g.loop, g.loop, g.loop, g.loop, g.branch, g.branch, g.branch, g.switchOn, g.call)()
}

// block returns some statements in a scope of their own, which enter may add to.
func (g *generator) block(enter func() []*statement) []*statement {
	outer := g.scope
	defer func() { g.scope = outer }()
	g.depth++
	var body []*statement
	if enter != nil {
		body = enter()
	}
	for range pick(g, 1, 1, 2, 2, 3, 5) {
		body = append(body, g.statements()...)
	}
	if len(g.arrays) > len(outer.arrays) {
		body = append(body, g.probe()...)
	}
	return body
}

func (g *generator) probe() []*statement {
	if a, ok := g.someArray(); ok && g.oneIn(2) {
		return g.probeArray(a)
	}
	return g.probeNumber(g.number(g.IntN(2)))
}

// probeNumber pairs a number with another, since the engine may be right about each and wrong about both.
func (g *generator) probeNumber(n number) []*statement {
	other := literal(0)
	if len(g.counters) > 0 && g.oneIn(2) {
		other = recent(g, g.counters).number
	} else if g.oneIn(3) {
		other = g.small()
	}
	g.probes++
	return lines(spell("PROBE(%d, %s, %s);", g.probes, n, other))
}

// probeAll looks at what the program has left behind.
func (g *generator) probeAll() []*statement {
	var list []*statement
	for _, v := range g.variables {
		list = append(list, g.probeNumber(v.read())...)
	}
	for _, a := range g.arrays {
		list = slices.Concat(list, g.probeArray(a), g.probeArray(a))
	}
	return list
}

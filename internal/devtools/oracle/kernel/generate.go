package kernel

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// The launch of every kernel.
const (
	groupItems = 8
	items      = 3 * groupItems
	// slots are the results of one work-item. Each is stored by one statement, outside all loops.
	slots = 64
	// inputs is the length of the buffer of data.
	inputs = 32
)

// prelude is what all kernels share.
const prelude = `typedef struct { char a; int b; ushort c[3]; long d; uchar4 e; } Record;
typedef union { uint word; uchar bytes[4]; short halves[2]; } Word;
constant short table[5] = {3, -70, 1000, 0, -1};
Record advanced(Record r, uint by) { r.b ^= by; r.c[by % 3]++; return r; }
void accumulate(uint *to, uint more) { *to = *to * 3 + more; }
`

// A generator writes one kernel.
type generator struct {
	*rand.Rand
	text    strings.Builder
	name    string
	helpers []string
	scope   []variable
	names   int
	slot    int
	place
}

// A place says what a statement may do where it stands.
type place struct {
	depth     int
	inLoop    bool
	mayLeave  bool // break and continue may be used
	inHelper  bool
	divergent bool // only part of the group may get here
	mayReturn bool
}

// A variable is an integer that can be named. If it is an element, its name has %s for an index below length.
type variable struct {
	name   string
	t      integer
	length int
	fixed  bool // it must not be assigned
}

// generate returns the text of a kernel and its helpers, which needs the prelude before it.
func generate(name string, seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), name: name}
	for range g.IntN(3) {
		g.helper()
	}
	g.line("kernel void %s(global const int *in, ulong known, int guessed, local uint *shared, global ulong *results) {", name)
	g.line("local long tile[2][%d];", groupItems/2)
	g.line("local int counter;")
	g.line("uint lid = get_local_id(1) * get_local_size(0) + get_local_id(0);")
	g.line("uint gid = (get_group_id(1) * get_num_groups(0) + get_group_id(0)) * %d + lid;", groupItems)
	g.line("global ulong *out = results + gid * %d;", slots)
	g.line("ulong mixed = (known + get_global_id(0) + get_global_size(0) * get_global_id(1)) * 0x9e3779b97f4a7c15;")
	alone := !g.chance(3) // it has no barriers
	g.body(place{divergent: alone, mayReturn: alone})
	return g.text.String()
}

// body writes the statements that compute the results, and the closing brace.
func (g *generator) body(at place) {
	g.place, g.scope = at, []variable{
		{name: "lid", t: uintType, fixed: true}, {name: "gid", t: uintType, fixed: true}, {name: "known", t: ulongType},
		{name: "mixed", t: ulongType}, {name: "(mixed >> 29)", t: ulongType, fixed: true}, {name: "table[%s]", t: integer{2, false, 1}, length: 5, fixed: true},
	}
	if g.chance(3) {
		g.scope = append(g.scope, pick(g, variable{name: "guessed", t: intType}, variable{name: "in[%s]", t: intType, length: inputs, fixed: true}))
	}
	for range 4 + g.IntN(5) {
		g.statement()
	}
	for _, v := range slices.Backward(g.scope) {
		if !v.fixed {
			g.probe(v)
		}
	}
	g.line("}")
}

func (g *generator) helper() {
	name, first, second := g.fresh(g.name+"_helper"), g.scalarType(), g.scalarType()
	g.line("%s %s(%s x, %s y) {", g.scalarType(), name, first, second)
	g.scope = []variable{{name: "x", t: first}, {name: "y", t: second}}
	g.place = place{depth: 1, inHelper: true, divergent: true, mayReturn: true}
	for range g.IntN(3) {
		g.statement()
	}
	g.line("return %s;\n}", g.scalar(2))
	g.helpers = append(g.helpers, name)
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }

// chance is true one time in n.
func (g *generator) chance(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) fresh(stem string) string {
	g.names++
	return fmt.Sprint(stem, g.names)
}

func (g *generator) variable(fits func(variable) bool) (variable, bool) {
	fitting := slices.DeleteFunc(slices.Clone(g.scope), func(v variable) bool { return !fits(v) })
	if len(fitting) == 0 {
		return variable{}, false
	}
	return pick(g, fitting...), true
}

// designate returns the name of a variable, or of one of its elements.
func (g *generator) designate(v variable) string {
	if v.length == 0 {
		return v.name
	}
	if index, ok := g.variable(func(i variable) bool { return i.length == 0 && i.t.lanes == 1 }); ok && g.chance(2) {
		return fmt.Sprintf(v.name, fmt.Sprintf("(uint)%s %% %d", index.name, v.length))
	}
	return fmt.Sprintf(v.name, fmt.Sprint(g.IntN(v.length)))
}

// probe stores the value of a variable as a result.
func (g *generator) probe(v variable) {
	name := g.designate(v)
	for lane := 0; lane < v.t.lanes && g.slot < slots && !g.inLoop && !g.inHelper; lane++ {
		if v.t.lanes > 1 {
			g.line("out[%d] = %s.s%d;", g.slot, name, lane)
		} else {
			g.line("out[%d] = %s;", g.slot, name)
		}
		g.slot++
	}
}

package host

import "slices"

// An array is a C array, a block on the heap, or a vector.
type array struct {
	text
	element
	storage storage
	length  number // as the program knows it
	fixed   int    // the length, if it is a constant
	// used, if not nil, counts the elements that were appended.
	used *variable
}

type storage uint8

const (
	inPlace storage = iota
	onHeap
	inVector
)

// An element is a scalar, an Item, or a row of scalars.
type element struct {
	scalar
	isItem bool
	row    *array // without its text
}

func (e element) typeName() string {
	switch {
	case e.isItem:
		return "Item"
	case e.row != nil:
		return "std::vector<" + e.name + ">"
	}
	return e.name
}

func fixedArray(name text, e element, length int) array {
	return array{text: name, element: e, length: literal(length), fixed: length}
}

func vector(name text, e element) array {
	return array{text: name, element: e, storage: inVector, length: number{spellEach("%s.size()", "(long)%s.size()", name), true}}
}

// A counter is the variable of a loop, which may be an index of an array.
type counter struct {
	number
	below string // the plain spelling of its bound
}

func (a array) bounds() []number {
	if a.used != nil {
		return []number{a.length, a.used.read()}
	}
	return []number{a.length}
}

func (a array) countersIn(g *generator) []counter {
	return slices.DeleteFunc(slices.Clone(g.counters), func(c counter) bool {
		return !slices.ContainsFunc(a.bounds(), func(bound number) bool { return bound.plain == c.below })
	})
}

func (a array) mayBeEmpty(g *generator) bool {
	return a.storage == inVector && len(a.countersIn(g)) == 0
}

func (g *generator) index(a array) number {
	if fitting := a.countersIn(g); len(fitting) > 0 && !g.oneIn(5) {
		i := recent(g, fitting).number
		return pick(g, i, i, i, i, operate(operate(a.length, "-", literal(1)), "-", i), operate(i, "/", literal(2)))
	}
	if g.oneIn(3) {
		return operate(g.small(), "%", a.length)
	}
	if a.fixed > 0 {
		return literal(pick(g, 0, 1, a.fixed-1, g.IntN(a.fixed), g.IntN(a.fixed)))
	}
	return pick(g, literal(0), operate(a.length, "-", literal(1)), operate(a.length, "/", literal(2)))
}

func (a array) at(index number) text {
	return spell("%s[%s]", a, within(index, 0, spell("(long)%s - 1", a.length)))
}

func (a array) rowAt(index number) array {
	if a.row.storage == inVector {
		return vector(a.at(index), a.row.element)
	}
	return fixedArray(a.at(index), a.row.element, a.row.fixed)
}

// scalarIn returns an element, or a number in it.
func (g *generator) scalarIn(a array, index number) variable {
	switch {
	case a.isItem:
		return g.field(a.at(index))
	case a.row != nil:
		row := a.rowAt(index)
		return g.scalarIn(row, g.index(row))
	}
	return variable{a.at(index), a.scalar}
}

// someArray prefers an array that a loop around the statement goes over.
func (g *generator) someArray() (array, bool) {
	if len(g.arrays) == 0 {
		return array{}, false
	}
	a := recent(g, g.arrays)
	for try := 0; try < 3 && len(g.counters) > 0 && len(a.countersIn(g)) == 0; try++ {
		a = recent(g, g.arrays)
	}
	return a, true
}

// withElement returns statements about one element, under a test that it exists if that is in doubt.
func (g *generator) withElement(a array, use func(variable) []*statement) []*statement {
	guarded := func(a array, use func(index number) []*statement) []*statement {
		if !a.mayBeEmpty(g) && (a.storage == inPlace || g.oneIn(2)) {
			return use(g.index(a))
		}
		index := pick(g, g.small(), literal(g.IntN(5)))
		return []*statement{{open: spell("if (%s) {", compare(index, "<", pick(g, a.bounds()...))), body: use(index), close: spell("}")}}
	}
	return guarded(a, func(index number) []*statement {
		if a.row == nil {
			return use(g.scalarIn(a, index))
		}
		return g.withElement(a.rowAt(index), use)
	})
}

func (g *generator) assignElement() []*statement {
	a, ok := g.someArray()
	if !ok {
		return nil
	}
	return g.withElement(a, g.assignTo)
}

func (g *generator) probeArray(a array) []*statement {
	switch n := g.IntN(5); {
	case n == 0 && a.storage == inVector && a.row != nil:
		return g.over(a, func(index number) []*statement { return g.probeArray(a.rowAt(index)) })
	case n <= 1 && a.storage != inPlace && a.row == nil:
		g.probes++
		block := spellEach("%s", "room(%s)", a)
		if a.storage == inVector {
			block = spellEach("%[1]s.data()", "%[1]s.size() * sizeof %[1]s[0]", a)
		}
		return lines(spell("PROBE_SIZE(%d, %s, %s);", g.probes, block, pick(g, a.bounds()...)))
	case n == 2:
		return g.over(a, func(number) []*statement { return g.probeElement(a) })
	case n == 3 && a.storage != inPlace:
		return g.probeNumber(pick(g, a.bounds()...))
	}
	return g.probeElement(a)
}

func (g *generator) probeElement(a array) []*statement {
	return g.withElement(a, func(v variable) []*statement { return g.probeNumber(v.read()) })
}

// declarePointer gives a second name to a variable or to an array that stays where it is, or to one of two.
func (g *generator) declarePointer() []*statement {
	name := g.name("p")
	if a, ok := g.someArray(); ok && a.fixed > 2 && a.row == nil && g.oneIn(2) {
		other, skip := recent(g, g.arrays), g.IntN(2)
		if other.fixed < a.fixed || other.element != a.element {
			other = a
		}
		line := spell("%s *%s = %s ? %s + %d : %s;", a.typeName(), name, g.condition(0), a, skip, other)
		g.arrays = with(g.arrays, fixedArray(spell("%s", name), a.element, a.fixed-skip))
		return declaration(line, name)
	}
	if len(g.variables) == 0 {
		return nil
	}
	v, other := recent(g, g.variables), recent(g, g.variables)
	line := spell("%s *%s = &%s;", v.name, name, v)
	if other.scalar == v.scalar {
		line = spell("%s *%s = %s ? &%s : &%s;", v.name, name, g.condition(0), v, other)
	}
	g.variables = with(g.variables, variable{spell("(*%s)", name), v.scalar})
	return declaration(line, name)
}

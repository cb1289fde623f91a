package host

import "strings"

// limit keeps every product of two numbers within an int, since the engine's arithmetic is that of whole numbers.
const limit = 30000

// A number is an expression without side effects.
type number struct {
	text
	unsigned bool
}

// A scalar is a type. Its range leaves out the pattern that fills memory that was never set.
type scalar struct {
	name     string
	min, max int
	unsigned bool // after promotion
}

var (
	intType  = scalar{"int", -limit, limit, false}
	longType = scalar{"long", -limit, limit, false}
	short    = scalar{"short", -limit, limit, false}
	unsigned = scalar{"unsigned", 0, limit, true}
	sizeType = scalar{"size_t", 0, limit, true}
	byteType = scalar{"unsigned char", 0, 127, false}
)

func (g *generator) scalar() scalar {
	return pick(g, intType, intType, intType, longType, longType, sizeType, sizeType, unsigned, short, byteType)
}

// A variable is a place that holds a number.
type variable struct {
	text
	scalar
}

func (v variable) read() number { return v.fit(number{text: v.text}) }

// fit ends a run in which a number is out of the type's range.
func (t scalar) fit(n number) number { return number{within(n, t.min, t.max), t.unsigned} }

func within(n number, low, high any) text { return spellEach("%[1]s", "in(%s, %v, %v)", n, low, high) }

func literal(n int) number { return number{text: spell("%d", n)} }

func (g *generator) constant() number {
	return literal(pick(g, 0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 7, 8, 16, 50))
}

// small returns a number that seldom grows.
func (g *generator) small() number {
	switch n := g.IntN(6); {
	case n < 2 && len(g.counters) > 0:
		return recent(g, g.counters).number
	case n == 2 && len(g.inputs) > 0:
		return pick(g, g.inputs...)
	case n == 3 && len(g.readable) > 0:
		return recent(g, g.readable)
	}
	return g.constant()
}

func (g *generator) number(depth int) number {
	if depth == 0 {
		if v, ok := g.place(); ok && g.oneIn(2) {
			return v.read()
		}
		return g.small()
	}
	a, b := g.number(depth-1), g.number(g.IntN(depth))
	switch g.IntN(12) {
	case 0:
		return operate(a, "*", g.small())
	case 1, 2:
		return operate(a, pick(g, "/", "%", "%"), g.divisor())
	case 3:
		return operate(a, pick(g, "&", "|", "^"), pick(g, b, literal(1), literal(3), literal(6)))
	case 4:
		return operate(a, pick(g, "<<", ">>"), literal(1+g.IntN(2)))
	case 5:
		a, b = alike(a, b)
		return number{spell("(%s ? %s : %s)", g.condition(0), a, b), a.unsigned}
	case 6:
		return number{text: spell("(%s)", g.condition(0))}
	case 7:
		group := g.divisor()
		return operate(operate(operate(operate(a, "+", group), "-", literal(1)), "/", group), "*", group)
	case 8:
		t := g.scalar()
		return number{spellEach("(%s)%s", "%[2]s", t.name, t.fit(a)), t.unsigned}
	case 9:
		return operate(number{text: spellEach("(long)%s", "%s", a)}, "-", literal(g.IntN(4)))
	}
	return operate(a, "+", b)
}

func (g *generator) divisor() number {
	if len(g.inputs) > 0 && g.oneIn(4) {
		return pick(g, g.inputs...)
	}
	return literal(pick(g, 2, 2, 3, 4, 5, 8))
}

// alike ends a run in which a negative number would be converted to an unsigned one.
func alike(a, b number) (number, number) {
	if a.unsigned || b.unsigned {
		return sizeType.fit(a), sizeType.fit(b)
	}
	return a, b
}

func operate(a number, operator string, b number) number {
	a, b = alike(a, b)
	if !strings.Contains("+-*", operator) { // the engine takes dividends not to be negative, and masks for divisions
		a.text, b.text = within(a, 0, limit), within(b, strings.Count("/%", operator), limit)
	}
	result := number{text: spell("(%s %s %s)", a, operator, b)}
	if a.unsigned {
		return sizeType.fit(result)
	}
	return intType.fit(result)
}

func compare(a number, operator string, b number) text {
	a, b = alike(a, b)
	return spell("%s %s %s", a, operator, b)
}

func (g *generator) condition(depth int) text {
	switch n := g.IntN(8); {
	case n == 0 && depth > 0:
		return spell("(%s) %s (%s)", g.condition(depth-1), pick(g, "&&", "||"), g.condition(depth-1))
	case n == 1:
		return spell("%s%s", pick(g, "!", "!!"), g.number(0))
	case n == 2:
		return compare(operate(g.number(0), "%", g.divisor()), pick(g, "==", "!="), literal(g.IntN(2)))
	}
	return compare(g.number(g.IntN(depth+1)), pick(g, "<", "<", "<=", ">", ">", ">=", "==", "==", "!="), g.small())
}

// place returns a variable or an element.
func (g *generator) place() (variable, bool) {
	if a, ok := g.someArray(); ok && (len(g.variables) == 0 || g.oneIn(3)) && !a.mayBeEmpty(g) {
		return g.scalarIn(a, g.index(a)), true
	}
	if len(g.variables) == 0 {
		return variable{}, false
	}
	return recent(g, g.variables), true
}

func (g *generator) assign() []*statement {
	v, ok := g.place()
	if !ok {
		return nil
	}
	return g.assignTo(v)
}

func (g *generator) assignTo(v variable) []*statement {
	update := func(spelling text, operator string, by number) []*statement {
		return lines(text{spelling.plain, spell("%s = %s;", v, v.fit(operate(v.read(), operator, by))).checked})
	}
	switch n := g.IntN(8); {
	case n == 0:
		return update(spell("%s++;", v), "+", literal(1))
	case n <= 2:
		operator, by := pick(g, "+", "+", "+", "+", "|", "^", "*", "-"), g.number(0)
		if operator == "*" || operator == "-" {
			by = literal(2)
		}
		return update(spell("%s %s= %s;", v, operator, by), operator, by)
	case n == 3:
		return lines(spell("%s = %s;", v, g.constant()))
	}
	return lines(spell("%s = %s;", v, v.fit(g.number(g.IntN(3)))))
}

func (g *generator) declareVariable() []*statement {
	name, t := g.name("x"), g.scalar()
	v := variable{spell("%s", name), t}
	line := spell("%s %s = %s;", t.name, name, t.fit(pick(g, g.constant(), g.number(g.IntN(2)))))
	switch g.IntN(12) {
	case 0:
		line = spell("static %s %s = %s;", t.name, name, g.constant())
	case 1:
		line = spell("%s %s = (%s)%d;", t.name, name, pick(g, "unsigned char", "signed char", "short"), 65536+g.IntN(100))
	case 2:
		line = spellEach("%[1]s %[2]s; if (%[3]s) %[2]s = %[4]s; else %[2]s = %[5]s;", "%[1]s %[2]s = %[3]s ? %[4]s : %[5]s;",
			t.name, name, g.condition(0), t.fit(g.number(0)), g.constant())
	case 3:
		return g.declareBox()
	}
	g.variables = with(g.variables, v)
	return declaration(line, name)
}

func (g *generator) declareBox() []*statement {
	name := g.name("box")
	line := spell("Box %s = {%s, {%s, %s}};", name, g.constant(), g.constant(), g.constant())
	if g.oneIn(2) {
		line = spell("Box %s_ = {%s, {%s}, {%s}}, %[1]s = %[1]s_;", name, g.constant(), g.constant(), g.constant())
	}
	g.variables = with(g.variables, variable{spell("%s.n", name), unsigned}, g.field(spell("%s.item", name)))
	g.arrays = with(g.arrays, fixedArray(spell("%s.data", name), element{scalar: intType}, 6))
	return declaration(line, name)
}

func (g *generator) field(item text) variable {
	return pick(g, variable{spell("%s.a", item), intType}, variable{spell("%s.b", item), longType}, variable{spell("%s.c", item), short})
}

func (g *generator) declareGlobal() *statement {
	name, t, linkage := g.name("g")+unique, g.scalar(), pick(g, "", "static ")
	if g.oneIn(2) {
		g.variables = with(g.variables, variable{spell("%s", name), t})
		return declaration(spell("%s%s %s%s;", linkage, t.name, name, pick(g, "", " = 3")), name)[0]
	}
	length := g.fixedLength()
	g.arrays = with(g.arrays, fixedArray(spell("%s", name), element{scalar: t}, length))
	return declaration(spell("%s%s %s[%d]%s;", linkage, t.name, name, length, pick(g, "", " = {1, 2}")), name)[0]
}

package host

import (
	"slices"
	"strings"
)

// tick ends a run that takes too long.
func tick(header text) text { return spellEach("%s {", "%s { tick();", header) }

// over returns a plain loop over the elements of an array.
func (g *generator) over(a array, body func(index number) []*statement) []*statement {
	outer := g.scope
	defer func() { g.scope = outer }()
	bound, name, t := pick(g, a.bounds()...), g.name("i"), pick(g, intType, sizeType)
	index := variable{spell("%s", name), t}.read()
	g.counters = with(g.counters, counter{index, bound.plain})
	header := spell("for (%s %s = 0; %s; %[2]s++)", t.name, name, compare(index, "<", bound))
	return []*statement{{open: tick(header), body: append(g.busyWork(), body(index)...), close: spell("}"), declares: []string{name}}}
}

// busyWork sometimes makes a round costly, since the engine goes about a loop by what it costs.
func (g *generator) busyWork() []*statement {
	if !g.oneIn(5) {
		return nil
	}
	return lines(spellEach("{ int w = 0; for (int k = 0; k < %d; k++) w = (w * 3 + k) %% 7; }", "// %d", pick(g, 10, 30, 30)))
}

func (g *generator) bound() number {
	switch n := g.IntN(8); {
	case n < 4 && len(g.arrays) > 0:
		return pick(g, recent(g, g.arrays).bounds()...)
	case n < 6 && len(g.inputs) > 0:
		return pick(g, g.inputs...)
	case n == 6:
		return g.number(g.IntN(2))
	}
	return literal(pick(g, 1, 2, 3, 4, 5, 8, 16, 30, 40, 70, 200))
}

func (g *generator) loop() []*statement {
	if a, ok := g.someArray(); ok && a.storage == inVector && a.row == nil && g.oneIn(5) {
		return g.rangeLoop(a)
	}
	name, t, bound := g.name("i"), pick(g, intType, intType, longType, sizeType, unsigned), g.bound()
	index := variable{spell("%s", name), t}.read()
	c, below := counter{index, bound.plain}, compare(index, "<", bound)
	s := &statement{close: spell("}"), declares: []string{name}}
	header := spell("for (%s %s = 0; %s; %[2]s++)", t.name, name, below)
	switch g.IntN(14) {
	case 0:
		header = spell("for (%s %s = %s; %s; %[2]s += %[5]d)", t.name, name, t.fit(g.small()), below, 1+g.IntN(4))
	case 1:
		header = spell("for (%s %s = 1; %s; %[2]s *= 2)", t.name, name, below)
	case 2:
		c.number = variable{spell("%s", name), longType}.read()
		header = spell("for (long %s = (long)%s - 1; %[1]s >= 0; %[1]s--)", name, bound)
	case 3:
		header = spell("for (%s %s = %s; %[2]s--;)", t.name, name, sizeType.fit(bound))
	case 4:
		header = spell("for (%s %s = 0; %s && (%s); %[2]s++)", t.name, name, below, g.condition(0))
	case 5:
		header = spell("for (%s %s = 0; %s; %[2]s++)", t.name, name, compare(index, "!=", bound))
	case 6:
		header, s.close = spell("{ %s %s = 0; do", t.name, name), spell("} while (++%s, %s); }", name, below)
	case 7:
		header = spell("for (%s %s = 0;; %[2]s++)", t.name, name)
		s.body = []*statement{{open: spell("if (!(%s)) break;", below), fixed: true}}
	case 8:
		if len(g.variables) > 0 {
			return g.whileLoop(recent(g, g.variables), bound)
		}
	}
	s.open, s.body = tick(header), append(s.body, g.block(func() []*statement {
		g.counters, g.inLoop = with(g.counters, c), true
		return g.busyWork()
	})...)
	return []*statement{s}
}

// whileLoop counts with a variable that its body may change, and that lasts beyond it.
func (g *generator) whileLoop(v variable, bound number) []*statement {
	test, operator, step := compare(v.read(), "<", bound), "+", pick(g, literal(1), literal(1), g.divisor())
	switch g.IntN(4) {
	case 0:
		test, operator, step = compare(v.read(), ">", literal(1)), pick(g, "-", "/"), literal(2)
	case 1:
		test, step = operate(v.read(), "%", g.divisor()).text, literal(1)
	}
	body := g.block(func() []*statement {
		g.inLoop = true
		return []*statement{{open: spell("%s = %s;", v, v.fit(operate(v.read(), operator, step))), fixed: true}}
	})
	return []*statement{{open: tick(spell("while (%s)", test)), body: body, close: spell("}")}}
}

func (g *generator) rangeLoop(a array) []*statement {
	name := g.name("e")
	body := g.block(func() []*statement {
		v := variable{spell("%s", name), a.scalar}
		if a.isItem {
			v = g.field(v.text)
		}
		g.variables, g.inLoop, g.iterating = with(g.variables, v), true, true
		return nil
	})
	return []*statement{{open: tick(spell("for (auto %s%s : %s)", pick(g, "", "&"), name, a)), body: body, close: spell("}"), declares: []string{name}}}
}

func (g *generator) branch() []*statement {
	s := &statement{open: spell("if (%s) {", g.condition(1)), body: g.block(nil), close: spell("}")}
	if g.oneIn(3) {
		s.body = slices.Concat(s.body, lines(spell("} else {")), g.block(nil))
		s.body[slices.IndexFunc(s.body, func(s *statement) bool { return s.open.plain == "} else {" })].fixed = true
	}
	return []*statement{s}
}

func (g *generator) switchOn() []*statement {
	s := &statement{open: spell("switch (%s) {", operate(g.number(0), "%", literal(4))), close: spell("}")}
	for _, label := range []string{"case 0", "case 2", "case 1", "default"}[g.IntN(3):] {
		s.body = append(s.body, &statement{open: spell("%s: {", label), body: g.block(nil), close: spell("}%s", pick(g, " break;", " break;", ""))})
	}
	return []*statement{s}
}

func (g *generator) jump() []*statement {
	switch {
	case g.inLoop && !g.oneIn(5):
		return lines(spell("if (%s) %s;", g.condition(1), pick(g, "break", "continue")))
	case g.oneIn(3):
		return lines(spell("if (%s) %s", g.condition(1), g.leave(g)))
	}
	return lines(spellEach("clFlush(0);", ""))
}

// call calls a helper again, or makes a new one for some of the things in scope.
func (g *generator) call() []*statement {
	if g.iterating {
		return g.assign()
	}
	if len(g.calls) == 0 || g.oneIn(2) {
		g.calls = with(g.calls, g.helper())
	}
	return []*statement{recent(g, g.calls)(g)}
}

func (g *generator) helper() func(*generator) *statement {
	outer, name := g.scope, g.name("f")+unique
	g.scope = g.globals
	g.depth = outer.depth
	params, args := g.share(outer)
	by := variable{spell("%s", g.name("x")), intType}
	g.variables = with(g.variables, by)
	// A negative result would be taken for a failure.
	g.leave = func(g *generator) text { return spell("return %s;", sizeType.fit(g.number(g.IntN(2)))) }
	var last text
	body := g.block(func() []*statement {
		last = g.leave(g)
		return g.loop()
	})
	g.program.top = append(g.program.top, &statement{
		open: spell("static long %s(%sint %s) {", name, params, by), body: body, close: spell("    %s\n}", last), declares: []string{name},
	})
	g.scope = outer
	return func(g *generator) *statement {
		result := g.name("x")
		line := spell("long %s = %s(%s%s);", result, name, args, intType.fit(g.small()))
		g.variables = with(g.variables, variable{spell("%s", result), longType})
		return declaration(line, result)[0]
	}
}

// share brings some things of a caller's scope into that of a helper. Each parameter and argument ends in a comma.
func (g *generator) share(caller scope) (params, args text) {
	pass := func(declarator string, arg text) text {
		name := g.name("p")
		params, args = spell("%s%s%s, ", params, declarator, name), spell("%s%s, ", args, arg)
		if strings.HasPrefix(arg.plain, "&") {
			return spell("(*%s)", name)
		}
		return spell("%s", name)
	}
	passVariable := func(v variable) variable { return variable{pass(v.name+" *", spell("&%s", v)), v.scalar} }
	if len(caller.inputs) > 0 {
		g.inputs = []number{{text: pass("const int ", pick(g, caller.inputs...).text)}}
	}
	if len(caller.variables) > 0 && g.oneIn(2) {
		g.variables = with(g.variables, passVariable(recent(g, caller.variables)))
	}
	if len(caller.arrays) == 0 {
		return params, args
	}
	a := recent(g, caller.arrays)
	switch {
	case a.storage == inVector:
		a = vector(pass("std::vector<"+a.typeName()+"> "+pick(g, "&", "&", ""), a.text), a.element)
	case a.storage == onHeap:
		a.text, a.length.text = pass(a.typeName()+" **", spell("&%s", a)), pass("size_t *", spell("&%s", a.length))
	case a.row == nil:
		a.text = pass(a.typeName()+" *", a.text)
	default:
		return params, args
	}
	if a.used != nil {
		used := passVariable(*a.used)
		a.used = &used
	}
	g.arrays = with(g.arrays, a)
	return params, args
}

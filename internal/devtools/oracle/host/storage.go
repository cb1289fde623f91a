package host

import "strings"

// This file makes arrays, and changes them as a whole.

func (g *generator) fixedLength() int { return pick(g, 2, 3, 3, 4, 6, 8, 16, 20, 40, 100) }

// count returns a length for a block or a vector.
func (g *generator) count() number {
	if len(g.inputs) > 0 && g.oneIn(2) {
		return operate(pick(g, g.inputs...), pick(g, "+", "*"), literal(1+g.IntN(2)))
	}
	return pick(g, literal(g.fixedLength()), literal(g.fixedLength()), operate(g.small(), "+", literal(1)))
}

func (g *generator) declareArray() []*statement {
	name, e := g.name("a"), element{scalar: g.scalar(), isItem: g.oneIn(5)}
	declare := pick(g, g.declareFixed, g.declareBlock)
	if g.program.CPP && !g.oneIn(4) {
		declare = g.declareVector
	}
	a, list, filled := declare(name, e)
	if a.storage != inVector && a.row == nil && g.oneIn(3) {
		a.used = &variable{spell("%s_used", name), pick(g, intType, unsigned, sizeType)}
		list[0].open = spell("%s %s %s = 0;", list[0].open, a.used.name, a.used)
		list[0].declares = append(list[0].declares, a.used.plain)
	}
	if !filled || g.oneIn(4) {
		list = append(list, g.fill(a)...)
	}
	if g.arrays = with(g.arrays, a); a.storage != inPlace {
		g.readable = with(g.readable, pick(g, a.bounds()...))
	}
	return list
}

func (g *generator) declareFixed(name string, e element) (a array, list []*statement, filled bool) {
	a = fixedArray(spell("%s", name), e, g.fixedLength())
	line := spell("%s %s[%d]", e.typeName(), name, a.fixed)
	if !e.isItem && a.fixed <= 20 && g.oneIn(4) {
		a.row = &array{element: e, fixed: pick(g, 2, 3, 8)}
		line = spell("%s[%d]", line, a.row.fixed)
	}
	if g.oneIn(3) {
		return a, declaration(spellEach("%[1]s;", "%s; memset(%s, UNSET, sizeof %[2]s);", line, name), name), false
	}
	return a, declaration(spell("%s = {%s};", line, pick(g, "0", "0", "4, 2")), name), true
}

func (g *generator) declareBlock(name string, e element) (a array, list []*statement, filled bool) {
	a = array{text: spell("%s", name), element: e, storage: onHeap, length: number{spell("%s_length", name), true}}
	allocation := spell("malloc(%s * sizeof *%s)", a.length, name)
	if filled = g.oneIn(2); filled {
		allocation = spell("calloc(%s, sizeof *%s)", a.length, name)
	}
	line := spell("size_t %s = %s; %s *%s = (%[3]s *)%[5]s;", a.length, within(g.count(), 1, 300), e.typeName(), name, allocation)
	return a, declaration(line, name, a.length.plain), filled
}

func (g *generator) declareVector(name string, e element) (a array, list []*statement, filled bool) {
	if !e.isItem && g.oneIn(3) {
		e.row = &array{element: e, storage: inVector}
	}
	count := sizeType.fit(g.count())
	arguments := pick(g, text{}, spell("(%s)", count), spell("(%s)", count), spell("(%s, %s)", count, g.value(e)))
	return vector(spell("%s", name), e), declaration(spell("std::vector<%s> %s%s;", e.typeName(), name, arguments), name), true
}

// value returns a new element.
func (g *generator) value(e element) text {
	cast := func(t scalar) text { return spell("(%s)%s", t.name, t.fit(g.number(g.IntN(2)))) }
	switch {
	case e.isItem && g.program.CPP:
		return spell("Item{%s, %s, %s}", cast(intType), cast(longType), g.constant())
	case e.isItem:
		return spell("(Item){%s, %s, %s}", cast(intType), cast(longType), g.constant())
	case e.row != nil:
		return spell("%s((size_t)%s, %s)", e.typeName(), within(g.small(), 0, 100), cast(e.scalar))
	}
	return cast(e.scalar)
}

// fill sets every element in a loop.
func (g *generator) fill(a array) []*statement {
	a.used = nil
	return g.over(a, func(index number) []*statement {
		if a.row != nil && a.row.storage == inPlace {
			return g.fill(a.rowAt(index))
		}
		return lines(spell("%s = %s;", a.at(index), g.value(a.element)))
	})
}

func (g *generator) changeArray() []*statement {
	a, ok := g.someArray()
	if ok && a.row != nil && !a.mayBeEmpty(g) && !g.oneIn(4) {
		a = a.rowAt(g.index(a))
	}
	switch {
	case !ok || a.storage == inVector && g.iterating || a.storage == inPlace && a.row != nil:
		return g.assign()
	case a.storage == inVector:
		return g.changeVector(a)
	case a.used != nil && !g.oneIn(4):
		return g.appendTo(a)
	case a.storage == onHeap && g.oneIn(2):
		return g.reallocate(a)
	}
	count := within(pick(g, a.length, a.length, operate(a.length, "/", literal(2)), literal(1)), 0, a.length)
	if other := recent(g, g.arrays); other.element == a.element && other.storage != inVector {
		if other.plain == a.plain {
			return lines(spell("memmove(%s + 1, %[1]s, (%s - 1) * sizeof *%[1]s);", a, a.length))
		}
		return lines(spell("%s(%s, %s, %s * sizeof *%[2]s);", pick(g, "memcpy", "memmove"), a, other, within(number{text: count}, 0, other.length)))
	}
	return lines(spell("memset(%s, 0, %s * sizeof *%[1]s);", a, count))
}

func (g *generator) appendTo(a array) []*statement {
	value := g.value(a.element)
	store := text{spell("%s[%s++] = %s;", a, a.used, value).plain, spell("%s = %s; %s++;", a.at(a.used.read()), value, a.used).checked}
	if strings.Contains(value.plain, a.used.plain) {
		store = spell("%s = %s; %s++;", a.at(a.used.read()), value, a.used)
	}
	return []*statement{{open: spell("if (%s) {", compare(a.used.read(), "<", a.length)), body: lines(store), close: spell("}")}}
}

func (g *generator) reallocate(a array) []*statement {
	length, fill := g.count(), g.fill(a)
	if a.used != nil {
		length, fill = a.used.read(), nil
	}
	line := spell("%s = %s; %s = (%s *)realloc(%[3]s, %[1]s * sizeof *%[3]s);", a.length, within(length, 1, 300), a, a.typeName())
	return append(lines(line), fill...)
}

func (g *generator) changeVector(a array) []*statement {
	count := within(pick(g, g.count(), g.small()), 0, 300)
	if strings.Contains(count.plain, "[") { // it might be a reference into the vector
		count = spell("(size_t)%s", count)
	}
	notEmpty := func(action string) []*statement { return lines(spell("if (!%s.empty()) "+action, a)) }
	switch g.IntN(12) {
	case 0, 1, 2:
		return lines(spell("%s.resize(%s);", a, count))
	case 3:
		return lines(spell("%s.%s((size_t)%s, %s);", a, pick(g, "resize", "assign"), count, g.value(a.element)))
	case 4:
		return pick(g, lines(spell("%s.clear();", a)), notEmpty("%[1]s.pop_back();"), notEmpty("%[1]s.erase(%[1]s.begin());"))
	case 5:
		if other := recent(g, g.arrays); other.storage == inVector && other.typeName() == a.typeName() {
			return lines(spell(pick(g, "%s = %s;", "%s.swap(%s);"), a, other))
		}
	case 6:
		return lines(pick(g, spell("%s.insert(%[1]s.begin(), %s);", a, g.value(a.element)), spell("%s.reserve(%s);", a, count)))
	}
	return lines(spell("%s.push_back(%s);", a, g.value(a.element)))
}

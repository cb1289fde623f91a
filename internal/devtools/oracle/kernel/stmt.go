package kernel

import "fmt"

// maxNesting bounds the nesting of statements.
const maxNesting = 3

func (g *generator) statement() {
	switch n := g.IntN(12); {
	case !g.divergent && g.chance(3):
		g.exchange()
	case n < 3:
		g.declaration()
	case n < 7 || g.depth >= maxNesting:
		g.assignment()
	case n < 9:
		g.branch()
	case n < 11:
		g.loop()
	default:
		g.selection()
	}
}

// block writes some statements in a scope of their own, at a place like the present one.
func (g *generator) block(change func(*place), last func()) {
	outer, scope := g.place, len(g.scope)
	g.depth++
	change(&g.place)
	g.line("{")
	for range 1 + g.IntN(2) {
		g.statement()
	}
	last()
	g.line("}")
	g.place, g.scope = outer, g.scope[:scope]
}

func diverge(p *place) { p.divergent = true }

func (g *generator) declaration() {
	name, t := g.fresh("v"), g.scalarType()
	declared := []variable{{name: name, t: t}}
	switch g.IntN(8) {
	case 0, 1:
		declared[0].t = g.vectorType()
		g.line("%s %s = %s;", declared[0].t, name, g.expr(declared[0].t, maxDepth))
	case 2:
		g.line("%s %s[6] = {%s, %s, %s};", t, name, g.scalar(1), g.scalar(1), g.scalar(1))
		g.line("%s *%s_at = %[2]s + %s;", t, name, g.below(3, 1))
		g.line("vstore2(vload3(%s, %s).zx, %s, %[2]s);", g.below(2, 0), name, g.below(3, 0))
		declared = []variable{{name: name + "[%s]", t: t, length: 6}, {name: name + "_at[%s]", t: t, length: 4}}
	case 3:
		g.line("Record %s = {%s, %s, {%s}, .d = %s};", name, g.scalar(1), g.scalar(1), g.scalar(1), g.scalar(1))
		g.line("%s = advanced(%[1]s, %s);", name, g.scalar(1))
		declared = []variable{
			{name: name + ".a", t: integer{1, false, 1}}, {name: "(&" + name + ")->b", t: intType},
			{name: name + ".c[%s]", t: integer{2, true, 1}, length: 3}, {name: name + ".e", t: integer{1, true, 4}},
		}
	case 4:
		g.line("Word %s = {%s};", name, g.scalar(2))
		declared = []variable{
			{name: name + ".word", t: uintType}, {name: name + ".bytes[%s]", t: integer{1, true, 1}, length: 4},
			{name: name + ".halves[%s]", t: integer{2, false, 1}, length: 2},
		}
	default:
		g.line("%s %s = %s;", t, name, g.scalar(maxDepth))
	}
	g.scope = append(g.scope, declared...)
	g.probe(pick(g, declared...))
}

func (g *generator) target(fits func(integer) bool) (variable, bool) {
	return g.variable(func(v variable) bool { return !v.fixed && fits(v.t) })
}

func (g *generator) assignment() {
	v, _ := g.target(func(integer) bool { return true })
	name, t := g.designate(v), v.t
	switch n := g.IntN(8); {
	case t.lanes > 1 && n < 4:
		first := g.IntN(t.lanes)
		g.line("%s.s%d%d %s %s;", name, first, (first+1+g.IntN(t.lanes-1))%t.lanes, pick(g, "=", "^=", ">>="), g.expr(t.withLanes(2), 2))
	case t.lanes > 1:
		g.line("%s %s %s;", name, pick(g, "=", "|=", "&="), g.expr(t, maxDepth))
	case n == 0:
		g.line("%s %s %s;", name, pick(g, "+=", "-=", "*="), g.expr(t.wrapping(), 2))
	case n == 1:
		g.line("%s %s %s;", name, pick(g, "^=", "|=", "&=", ">>="), g.scalar(2))
	case n == 2:
		g.line("%s %s %s;", name, pick(g, "/=", "%="), g.divisor(g.scalarType(), 1))
	case n == 3 && (t.unsigned || t.bytes < 4):
		g.line(pick(g, "%s++;", "--%s;"), name)
	case n <= 4 && t == uintType:
		g.line("accumulate(&%s, %s);", name, g.scalar(2))
	default:
		g.line("%s = %s;", name, g.scalar(maxDepth))
	}
	g.probe(v)
}

func (g *generator) branch() {
	if !g.divergent && g.chance(3) {
		g.line("if (get_group_id(0) + get_group_id(1) != %d)", g.IntN(3))
		g.block(func(*place) {}, func() {})
		return
	}
	g.line("if (%s)", g.condition(2))
	g.block(diverge, g.jump)
	if g.chance(2) {
		g.line("else")
		g.block(diverge, func() {})
	}
}

// jump may end a branch with a jump.
func (g *generator) jump() {
	switch {
	case g.inLoop && g.mayLeave && g.chance(2):
		g.line("%s;", pick(g, "break", "continue"))
	case g.inHelper && g.chance(2):
		g.line("return %s;", g.scalar(1))
	case !g.inHelper && g.mayReturn && g.chance(6):
		g.line("return;")
	}
}

func (g *generator) loop() {
	i, scope := g.fresh("i"), len(g.scope)
	together := !g.divergent && g.chance(2)
	rounds := fmt.Sprint(1 + g.IntN(5))
	if !together && !g.inLoop && !g.inHelper && g.chance(3) {
		rounds = fmt.Sprint(20 + g.IntN(300)) // so many that some are skipped
	} else if !together && g.chance(2) {
		rounds = "(int)" + g.below(6, 1)
	}
	g.line("int %s = 0, %[1]s_end = %s;", i, rounds)
	g.scope = append(g.scope[:scope], variable{name: i, t: intType, fixed: true})
	inside := func(p *place) { p.inLoop, p.mayLeave, p.divergent = true, !together, !together }
	switch g.IntN(4) {
	case 0:
		g.line("do")
		g.block(inside, func() {})
		g.line("while (++%s < %[1]s_end);", i)
	case 1:
		g.line("for (%s = %[1]s_end; %[1]s > 0; %[1]s -= %d)", i, 1+g.IntN(3))
		g.block(inside, func() {})
	default:
		g.line("for (; %s %s %[1]s_end; %[1]s++)", i, pick(g, "<", "<=", "!="))
		g.block(inside, func() {})
	}
	g.probe(g.scope[scope])
}

func (g *generator) selection() {
	g.line("switch (%s) {", g.below(5, 2))
	for _, label := range g.Perm(4)[:2+g.IntN(2)] {
		if label == 0 {
			g.line("default:")
		} else {
			g.line("case %d:", label)
		}
		g.block(diverge, func() {})
		if !g.chance(3) {
			g.line("break;")
		}
	}
	g.line("}")
}

// exchange passes values between the work-items of a group, through local memory.
func (g *generator) exchange() {
	const barrier = "barrier(CLK_LOCAL_MEM_FENCE);"
	var result string
	switch g.IntN(3) {
	case 0:
		g.line("shared[lid ^ %d] = %s;", g.IntN(groupItems), g.scalar(2))
		result = fmt.Sprintf("shared[%s]", g.below(groupItems, 1))
	case 1:
		g.line("tile[lid %% 2][lid / 2] = %s;", g.scalar(2))
		result = fmt.Sprintf("tile[%s][%s]", g.below(2, 1), g.below(groupItems/2, 1))
	default:
		g.line("if (lid == %d) counter = %s;\n%s", g.IntN(groupItems), g.scalar(1), barrier)
		if g.chance(2) {
			g.line("if (%s)", g.condition(1))
		}
		if g.chance(4) {
			g.line("atomic_%s(&counter);", pick(g, "inc", "dec"))
		} else {
			g.line("atomic_%s(&counter, %s);", pick(g, "add", "sub", "min", "max", "and", "or", "xor"), g.expr(intType, 2))
		}
		result = "counter"
	}
	v, _ := g.target(func(t integer) bool { return t.lanes == 1 })
	g.line("%s\n%s = %s;\n%[1]s", barrier, g.designate(v), result)
	g.probe(v)
}

package lower

import (
	"cmp"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/sema"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// Generated is a variable that the build makes from kernel files.
type Generated struct {
	Text source.Text
	// Length is true if the variable holds the length of the text.
	Length bool
	// Unterminated is true for an array that certainly has no zero after the text.
	Unterminated bool
	// Span is the #include that stands for its definition, if there is one.
	Span source.Span
}

// generatedVariables remembers which names the build has been asked for.
type generatedVariables struct {
	lookup     func(name string, extern bool) *Generated
	undeclared map[string]*sema.Global // nil for a name that the build does not define
	asked      map[*sema.Global]bool
}

// generatedGlobal returns the variable that a missing header defines under a name, or nil.
func (u *unitBuilder) generatedGlobal(name string) *sema.Global {
	g, asked := u.generated.undeclared[name]
	if asked || u.generated.lookup == nil {
		return g
	}
	if made := u.generated.lookup(name, false); made != nil {
		g = &sema.Global{Name: name, Type: u.generatedType(name, made)}
		u.defineGenerated(g, made, made.Span)
	}
	u.generated.undeclared[name] = g
	return g
}

// generatedType goes by the uses of a name, since a script may define an array, a pointer or a std::string.
func (u *unitBuilder) generatedType(name string, made *Generated) *types.Type {
	if made.Length {
		return u.SizeT
	}
	tokens := u.pre.Tokens
	for i := 4; i+1 < len(tokens) && !made.Unterminated; i++ {
		switch {
		case !tokens[i].Is(name):
		case tokens[i+1].Kind == token.Dot && u.CPP:
			return u.sema.Resolver.NamedType(sema.StdName("string"), u.sema.Root)
		case tokens[i-1].Text == "&" && tokens[i+1].Kind != token.LBracket:
			if castToBytes := tokens[i-3].Kind == token.Star && tokens[i-4].Is("char"); !castToBytes {
				return u.PointerTo(u.Char.WithConst(true))
			}
		}
	}
	return types.ArrayOf(u.Char, made.size())
}

func (made *Generated) size() int64 {
	if made.Unterminated {
		return int64(len(made.Text.Bytes))
	}
	return int64(len(made.Text.Bytes)) + 1
}

// defineExtern gives a variable that is only declared the definition that the build generates, if there is one.
func (u *unitBuilder) defineExtern(g *sema.Global, use source.Span) {
	if g.Decl != nil || u.generated.lookup == nil || u.generated.asked[g] {
		return
	}
	u.generated.asked[g] = true
	t := g.Type
	isText := (t.Kind == types.Array || t.Kind == types.Pointer) && t.Elem.IsInteger() && t.Elem.Stride() == 1
	if c := u.sema.Classes.ClassOf(t); c != nil {
		isText = c.Scope.Library && c.Name == "string"
	}
	if !isText && !t.IsInteger() {
		return
	}
	if made := u.generated.lookup(g.Name, true); made != nil && made.Length != isText {
		if t.Kind == types.Array {
			g.Type = types.ArrayOf(t.Elem, made.size())
		}
		u.defineGenerated(g, made, cmp.Or(made.Span, use))
	}
}

func (u *unitBuilder) defineGenerated(g *sema.Global, made *Generated, at source.Span) {
	out := &ir.Global{Name: g.Name, Display: g.Name, Span: at, Type: g.Type.IR(), Private: true, Const: true}
	out.Init = &ir.Func{Name: g.Name + " initialiser", Display: g.Name, Span: at, Private: true}
	u.out.Globals = append(u.out.Globals, out)
	u.queue = append(u.queue, func() {
		u.build(out.Init, u.sema.Root, func(b *builder) {
			b.code.At, b.frame.static = token.Lex(token.NewFile("", token.Quote(source.Text{}, at)))[:1], true
			init := number(int64(len(made.Text.Bytes)), u.SizeT)
			if !made.Length {
				init = b.mem.text(&made.Text)
			}
			b.inits.initialise(b.mem.globalPlace(g), init)
			b.lifetimes.EndTemps(0)
		})
	})
}

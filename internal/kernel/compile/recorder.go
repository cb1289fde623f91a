package compile

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// A recorder fills in a cross-reference as a program is compiled. The methods that
// the checker calls do nothing on nil, which stands for any other compilation.
type recorder struct {
	index   *xref.Index
	options *options
	files   map[*token.File]*xref.File
	// symbols has for a key what the compiler knows a symbol by: a Var, Func, Field, Type, Macro or symbol.
	symbols map[any]*xref.Symbol
	scope   xref.Range
	owner   *xref.Symbol // the latest function
}

func newRecorder(index *xref.Index, o *options) *recorder {
	return &recorder{index: index, options: o, files: map[*token.File]*xref.File{}, symbols: map[any]*xref.Symbol{}}
}

// Opened implements pp.Observer.
func (r *recorder) Opened(file *token.File, tokens []token.Token) {
	if r.files[file] == nil {
		r.files[file] = &xref.File{File: file, Tokens: tokens}
		r.index.Files = append(r.index.Files, r.files[file])
	}
}

// Defined implements pp.Observer.
func (r *recorder) Defined(macro *pp.Macro, line token.Range) {
	s := r.declare(macro, xref.Macro, &line[0], line, true)
	s.Macro, s.Computed = macro, macro.Body.First().Is(unknownValue)
	s.Option = r.files[line[0].File] == nil && slices.ContainsFunc(r.options.defines, func(define string) bool {
		return define[:strings.IndexAny(define+"=", "=(")] == macro.Name
	})
}

// Removed implements pp.Observer.
func (r *recorder) Removed(macro *pp.Macro, name *token.Token) {
	r.use(macro, name)
	if s := r.symbols[macro]; s != nil {
		s.Until = placeOf(name)
	}
}

// Used implements pp.Observer.
func (r *recorder) Used(macro *pp.Macro, name *token.Token) { r.use(macro, name) }

func placeOf(t *token.Token) xref.Range {
	file, off, end := t.Place()
	return xref.Range{File: file, Off: off, End: end}
}

// declare records a declaration, and makes the symbol if it is the first.
func (r *recorder) declare(key any, kind xref.Kind, name *token.Token, whole token.Range, defines bool) *xref.Symbol {
	s := r.symbols[key]
	if s == nil {
		s = &xref.Symbol{Name: name.Text, Kind: kind, From: placeOf(name), Scope: r.scope}
		if s.IsLocal() {
			s.Parent = r.owner
		}
		r.symbols[key], r.index.Symbols, r.index.Named[s.Name] = s, append(r.index.Symbols, s), append(r.index.Named[s.Name], s)
	}
	if s.Declaration == nil || defines && !s.Defined {
		s.Kind, s.Token, s.Declaration, s.Defined = kind, *name, whole, defines
	}
	r.add(s, name, true)
	return s
}

func (r *recorder) add(s *xref.Symbol, name *token.Token, declares bool) {
	if file := r.files[name.File]; file != nil && name.Text != "" {
		file.Uses = append(file.Uses, xref.Use{Off: name.Off, Symbol: s, Declares: declares, Pasted: name.Flags&token.Pasted != 0})
	}
}

func (r *recorder) use(key any, name *token.Token) {
	if r != nil && r.symbols[key] != nil {
		r.add(r.symbols[key], name, false)
	}
}

// name records the use of what is in scope under a name, which may be nil.
func (r *recorder) name(s *symbol, name *ast.Name) {
	switch {
	case r == nil || s == nil:
	case s.variable != nil:
		r.use(s.variable, name.Last())
	case len(s.funcs) > 0:
		r.use(s.funcs[0], name.Last())
	default:
		r.use(s, name.Last())
	}
}

func (r *recorder) open(tokens token.Range) (outer xref.Range) {
	if r == nil {
		return outer
	}
	first, last := placeOf(tokens.First()), placeOf(tokens.Last())
	if r.files[first.File] == nil || first.File != last.File {
		return r.scope
	}
	outer, r.scope = r.scope, xref.Range{File: first.File, Off: first.Off, End: last.End}
	if kind := tokens.Last().Kind; kind == token.RBrace || kind == token.Semicolon {
		r.scope.End = last.Off // or the code is half-typed, and the scope goes on
	}
	return outer
}

func (r *recorder) close(outer xref.Range) {
	if r != nil {
		r.scope = outer
	}
}

// block records one whose braces are both written in the program's own text.
func (r *recorder) block(b *ast.Block) {
	if r == nil {
		return
	}
	isOwn := func(t *token.Token, kind token.Kind) bool {
		return t.Kind == kind && t.Expansion == nil && t.File == r.index.Files[0].File
	}
	// In a block that is never closed, the last brace belongs to the last statement.
	if n := len(b.Stmts); n > 0 && b.Stmts[n-1].Tokens().Last().End == 0 {
		return
	}
	if isOwn(b.First(), token.LBrace) && isOwn(b.Last(), token.RBrace) {
		r.index.Blocks = append(r.index.Blocks, xref.Range{File: b.First().File, Off: b.First().Off, End: b.Last().End})
	}
}

func (r *recorder) variable(d *ast.VarDecl, v *tree.Var) {
	if r != nil {
		s := r.declare(v, xref.Variable, d.Name.Last(), d.Range, d.Specs&ast.Extern == 0)
		s.Var, s.Type = v, v.Type
	}
}

func (r *recorder) function(f *tree.Func, name *token.Token, whole token.Range, defines bool) {
	kind := xref.Function
	if f.Kernel {
		kind = xref.Kernel
	}
	s := r.declare(f, kind, name, whole, defines)
	if s.Func = f; r.scope.File == nil {
		r.owner = s
	}
}

// head records the declaration of a function with its parameters.
func (r *recorder) head(d *ast.FuncDecl, f *tree.Func, params []*tree.Var) {
	if r == nil {
		return
	}
	r.function(f, d.Name.Last(), d.Range, d.Body != nil)
	defer r.close(r.open(d.Range))
	for i, written := range d.Type.Params {
		if written.Name != nil {
			s := r.declare(params[i], xref.Parameter, written.Name.Last(), written.Range, true)
			if s.Var, s.Type = params[i], params[i].Type; d.Body != nil {
				r.symbols[f].Children = append(r.symbols[f].Children, s)
			}
		}
	}
}

func (r *recorder) labels(j jumps) {
	if r == nil {
		return
	}
	for _, label := range j.labels {
		r.declare(label, xref.Label, label.First(), label.Range, true)
	}
	for _, jump := range j.gotos {
		if i := slices.IndexFunc(j.labels, func(label *ast.Label) bool { return label.Name == jump.Label }); i >= 0 {
			r.use(j.labels[i], jump.Range[1:].First())
		}
	}
}

// named records a typedef, an enumerator, or the tag of an enumeration.
func (r *recorder) named(meaning *symbol, kind xref.Kind, name *token.Token, whole token.Range) {
	if r == nil {
		return
	}
	s := r.declare(meaning, kind, name, whole, true)
	if s.Type, s.Value = meaning.typ.Type, meaning.value; s.Value != nil {
		s.Type = s.Value.Type()
	}
}

// record notes a mention of a struct or union.
func (r *recorder) record(t *ast.RecordType, record *tree.Type) {
	if r == nil {
		return
	}
	name := *t.First()
	if name.Text = ""; t.Name != nil {
		name = *t.Name.Last()
	}
	if r.symbols[record] != nil && !t.Defined {
		r.use(record, &name)
		return
	}
	s := r.declare(record, xref.Record, &name, t.Range, t.Defined)
	s.Type, r.index.Records[record] = record, s
}

func (r *recorder) member(d *ast.VarDecl, record *tree.Type, field *tree.Field) {
	if r != nil {
		s, owner := r.declare(field, xref.Member, d.Name.Last(), d.Range, true), r.symbols[record]
		s.Field, s.Type, s.Parent, owner.Children = field, field.Type, owner, append(owner.Children, s)
	}
}

// designators records the members that an initialiser of some type names.
func (r *recorder) designators(d *ast.Designated, t *tree.Type) {
	if r == nil {
		return
	}
	rest := d.Range
	for _, step := range d.Path {
		if step.Index != nil && t.Kind == tree.Array {
			t = t.Elem
			continue
		}
		path, i := findField(t, step.Field), slices.IndexFunc(rest, func(t token.Token) bool { return t.Is(step.Field) })
		if path == nil || i < 0 {
			return
		}
		var field *tree.Field
		for _, n := range path {
			field = t.Fields[n]
			t = field.Type
		}
		r.use(field, &rest[i])
		rest = rest[i+1:]
	}
}

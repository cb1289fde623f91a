package lower

import (
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

// directives finds the OpenMP directives of a unit. The preprocessor drops them, so a file that has some is read again.
type directives struct {
	pre   *pp.Result
	files map[*token.File]*fileDirectives // nil for a file that has none
}

type fileDirectives struct {
	before        map[int32][]directive // by the offset of the code that follows
	follower      map[int32]*token.Token
	threadPrivate []string
}

// A directive is the tokens after "#pragma omp".
type directive token.Range

// is reports whether a word is among those of the construct, as "for" is in "parallel for".
func (d directive) is(word string) bool {
	for _, t := range d {
		if t.Kind != token.Ident || t.Text == word {
			return t.Text == word
		}
	}
	return false
}

func (d directive) waits() bool { return d.is("barrier") || d.is("taskwait") }

// argument returns the text in the parentheses after a word.
func (d directive) argument(word string) string {
	at := slices.IndexFunc(d, func(t token.Token) bool { return t.Is(word) })
	if at < 0 || at+1 == len(d) || d[at+1].Kind != token.LParen {
		return ""
	}
	inside, _, _ := strings.Cut(token.Range(d[at+2:]).Spell(), ")")
	return strings.ReplaceAll(inside, " ", "")
}

// before returns the directives that precede a token, the outermost first.
func (ds *directives) before(t *token.Token) []directive {
	file, off, _ := t.Place()
	// All the statements of a macro have one place, and only the first follows the directive.
	if in := ds.of(file); in != nil && (in.follower[off] == nil || in.follower[off] == t) && in.before[off] != nil {
		in.follower[off] = t
		return in.before[off]
	}
	return nil
}

func (ds *directives) isThreadPrivate(d *ast.VarDecl) bool {
	file, _, _ := d.Name.First().Place()
	in := ds.of(file)
	return in != nil && slices.Contains(in.threadPrivate, d.Name.Ident)
}

func (ds *directives) of(file *token.File) *fileDirectives {
	in, known := ds.files[file]
	if !known {
		if file != nil && strings.Contains(file.Text.Bytes, "pragma omp") {
			in = ds.read(file)
		}
		ds.files[file] = in
	}
	return in
}

func (ds *directives) read(file *token.File) *fileDirectives {
	in := &fileDirectives{before: map[int32][]directive{}, follower: map[int32]*token.Token{}}
	var pending []directive
	for rest := token.Lex(file); len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].Flags&token.LineStart == 0 && rest[n].Kind != token.EOF {
			n++
		}
		line := rest[:n]
		switch rest = rest[n:]; {
		case line[0].Text != "#":
			if pending != nil {
				in.before[line[0].Off], pending = pending, nil
			}
		case n > 3 && line[1].Is("pragma") && line[2].Is("omp") && !ds.isSwitchedOff(&line[0]):
			d := directive(line[3:])
			pending = append(pending, d)
			in.threadPrivate = append(in.threadPrivate, strings.Split(d.argument("threadprivate"), ",")...)
		}
	}
	return in
}

// isSwitchedOff reports whether a token lies in a skipped branch, other than one that a compiler with OpenMP takes.
func (ds *directives) isSwitchedOff(t *token.Token) bool {
	return slices.ContainsFunc(ds.pre.Inactive, func(b pp.Branch) bool {
		inside := len(b.Tokens) > 0 && b.ID.Path == t.File.Path && b.ID.Off <= t.Off && t.Off <= b.Tokens.Last().Off
		return inside && (len(b.Enable) != 1 || !strings.HasPrefix(b.Enable[0], "_OPENMP"))
	})
}

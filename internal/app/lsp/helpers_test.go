package lsp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/devtools/testtree"
	"github.com/cllint/cllint/internal/project/config"
)

// caret marks the cursor in a piece of a document.
const caret = "‸"

var capable = object{
	"textDocument": object{
		"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true}, "rename": object{"prepareSupport": true},
		"signatureHelp": object{"signatureInformation": object{"parameterInformation": object{"labelOffsetSupport": true}}},
	},
	"workspace": object{"inlayHint": object{"refreshSupport": true}, "codeLens": object{"refreshSupport": true}},
	"window":    object{"showDocument": object{"support": true}},
}

// edit starts a capable client on some files, with a few of them open and checked.
func edit(t *testing.T, files map[string]string, open ...string) *client {
	all := map[string]string{config.FileName: quiet}
	for name, text := range files {
		all[name] = text
	}
	c := newClientWith(t, testtree.New(t, all), capable, 0)
	for _, name := range open {
		c.open(name, files[name])
	}
	c.settle()
	return c
}

// settle waits until all open documents are checked.
func (c *client) settle() {
	for name := range c.texts {
		c.check(c.try(protocol.MethodTextDocumentCodeLens, c.at(name, 0, 0)).Err())
	}
}

func (c *client) text(name string) string {
	if text, ok := c.texts[name]; ok {
		return text
	}
	return testtree.Read(c.t, filepath.Join(c.dir, name))
}

// in returns the position of the caret in the first place at which a document has a piece of text.
func (c *client) in(name, piece string) object {
	c.t.Helper()
	before, after, _ := strings.Cut(piece, caret)
	start := strings.Index(c.text(name), before+after)
	if start < 0 {
		c.t.Fatalf("%s has no %q", name, before+after)
	}
	head := c.text(name)[:start+len(before)]
	return c.at(name, strings.Count(head, "\n"), len(utf16.Encode([]rune(head[strings.LastIndexByte(head, '\n')+1:]))))
}

// typing replaces a piece of a text, makes that the document, and returns the position of the caret in the new piece.
func (c *client) typing(name, text, old, typed string) object {
	c.t.Helper()
	before, after, found := strings.Cut(text, old)
	if !found {
		c.t.Fatalf("%s has no %q", name, old)
	}
	c.change(name, before+strings.Replace(typed, caret, "", 1)+after)
	return c.in(name, before+typed)
}

func (c *client) offset(name string, p protocol.Position) int {
	lines := strings.SplitAfter(c.text(name), "\n")
	return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
}

// spell writes a location as FILE:LINE:TEXT, with the text cut off at a parenthesis.
func (c *client) spell(at protocol.Location) string {
	name := source.Relative(at.URI.FsPath(), c.dir)
	text, _, _ := strings.Cut(c.text(name)[c.offset(name, at.Range.Start):c.offset(name, at.Range.End)], "(")
	return fmt.Sprintf("%s:%d:%s", name, at.Range.Start.Line+1, text)
}

func (c *client) places(method string, at object) string {
	c.t.Helper()
	var locations []protocol.Location
	c.call(method, at, &locations)
	var spelled []string
	for _, location := range locations {
		spelled = append(spelled, c.spell(location))
	}
	return strings.Join(spelled, " ")
}

func (c *client) definition(at object) string {
	return c.places(protocol.MethodTextDocumentDefinition, at)
}

func (c *client) references(at object, withDeclarations bool) string {
	at["context"] = object{"includeDeclaration": withDeclarations}
	return c.places(protocol.MethodTextDocumentReferences, at)
}

func (c *client) hover(at object) string {
	c.t.Helper()
	var hover struct {
		Contents protocol.MarkupContent `json:"contents"`
	}
	c.call(protocol.MethodTextDocumentHover, at, &hover)
	return hover.Contents.Value
}

func (c *client) completions(at object) (labels []string) {
	c.t.Helper()
	var list protocol.CompletionList
	c.call(protocol.MethodTextDocumentCompletion, at, &list)
	for _, item := range list.Items {
		labels = append(labels, item.Label)
	}
	return labels
}

// rename returns the files as a new name leaves them, or the reason for refusing it.
func (c *client) rename(at object, name string) (changed map[string]string, refusal string) {
	c.t.Helper()
	at["newName"] = name
	response := c.try(protocol.MethodTextDocumentRename, at)
	if response.Err() != nil {
		return nil, response.Err().Error()
	}
	var edit protocol.WorkspaceEdit
	c.check(protocol.Unmarshal(response.Result(), &edit))
	changed = map[string]string{}
	for uri, edits := range edit.Changes {
		file := source.Relative(uri.FsPath(), c.dir)
		text := c.text(file)
		slices.SortFunc(edits, func(a, b protocol.TextEdit) int {
			return cmp.Compare(c.offset(file, b.Range.Start), c.offset(file, a.Range.Start))
		})
		for _, e := range edits {
			text = text[:c.offset(file, e.Range.Start)] + e.NewText + text[c.offset(file, e.Range.End):]
		}
		changed[file] = text
	}
	return changed, ""
}

// expect wants each part in a text, or not in it if it starts with !.
func expect(t *testing.T, what, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if unwanted, negated := strings.CutPrefix(part, "!"); strings.Contains(got, unwanted) == negated {
			t.Errorf("%s: want %q in\n%s", what, part, got)
		}
	}
}

// expectLabels is expect for whole items of a list.
func expectLabels(t *testing.T, what string, got []string, labels string) {
	t.Helper()
	for label := range strings.FieldsSeq(labels) {
		if unwanted, negated := strings.CutPrefix(label, "!"); slices.Contains(got, unwanted) == negated {
			t.Errorf("%s: want %s in %v", what, label, got[:min(len(got), 40)])
		}
	}
}

func equal(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %s\nwant %s", what, got, want)
	}
}

const loader = `static char *load(const char *path) {
    char *text = calloc(1 << 20, 1);
    fread(text, 1, (1 << 20) - 1, fopen(path, "r"));
    return text;
}
`

// hostOf returns a host whose own statements start on line 5.
func hostOf(text, options, statements string) string {
	return fmt.Sprintf(`void run(cl_context context, cl_command_queue queue, cl_mem buffer, int n, char *given) {
    const char *text = %s;
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    clBuildProgram(program, 0, NULL, %q, NULL, NULL);
%s}
`, text, options, statements) + loader
}

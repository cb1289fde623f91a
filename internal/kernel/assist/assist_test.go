package assist

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/clc"
	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/kernel/compile"
	"github.com/cllint/cllint/internal/kernel/manual"
	"github.com/cllint/cllint/internal/kernel/tree"
)

const path = "/k.cl"

func sourceOf(text string, earlier *Source) *Source {
	files := source.NewFiles("/nowhere", map[string]string{path: text})
	return NewSource(clc.Program{Source: source.FileText(path, text), Options: source.Hole, From: "/nowhere/host.c"}, files, earlier)
}

// kernels returns those of the test data, or those under the folder that CLLINT_KERNELS names.
func kernels(t testing.TB) map[string]string {
	root, texts := "../../../testdata", map[string]string{}
	if dir := os.Getenv("CLLINT_KERNELS"); dir != "" {
		root = dir
	}
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && filepath.Ext(name) == ".cl" {
			data, _ := os.ReadFile(name)
			texts[name] = string(data)
		}
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatal("no kernels: ", err)
	}
	return texts
}

// answers are all that is asked of a cursor.
type answers struct {
	Cards []Card
	Names []string
	Call  *Call
}

func ask(c Cursor, ok bool) (a answers) {
	if !ok {
		return a
	}
	proposals, _ := c.Complete()
	for _, p := range proposals {
		a.Names = append(a.Names, p.Name)
	}
	if slices.Sort(a.Names); len(proposals) == maxProposals {
		a.Names = nil // which of them are left out depends on their order
	}
	a.Cards, a.Call = c.Hover(), c.Call()
	return a
}

var word = regexp.MustCompile(`\b[A-Za-z_]\w*`)

func TestAnExcerptAnswersAsTheWholeTextDoes(t *testing.T) {
	compared := 0
	for name, text := range kernels(t) {
		random, words := rand.New(rand.NewPCG(uint64(len(text)), 1)), word.FindAllStringIndex(text, -1)
		before := sourceOf(text, nil)
		before.Whole()
		for range min(len(words), 6) {
			// A name is cut short, and the question is about that or about another.
			cut := words[random.IntN(len(words))]
			off := cut[0] + 1 + random.IntN(cut[1]-cut[0])
			typed := text[:off] + text[cut[1]:]
			if random.IntN(2) == 0 {
				typed, off = "\n"+text, words[random.IntN(len(words))][1]+1
			}
			at := source.FileText(path, typed).Span(off, off)
			whole, ok := sourceOf(typed, nil).At(at)
			// What a name in a macro means shows only where the macro is used.
			if !ok || whole.Directive() != nil {
				continue
			}
			compared++
			if got, want := ask(sourceOf(typed, before).Near(at)), ask(whole, ok); !reflect.DeepEqual(got, want) {
				missing := slices.DeleteFunc(slices.Clone(want.Names), func(name string) bool { return slices.Contains(got.Names, name) })
				t.Errorf("%s:%d:%d %q: got %v %v, want %v %v; %d names for %d, without %v",
					name, at.Line, at.Col, whole.Prefix(), got.Cards, got.Call, want.Cards, want.Call, len(got.Names), len(want.Names), missing)
			}
		}
	}
	if compared < 100 {
		t.Errorf("only %d places were compared", compared)
	}
}

func FuzzHalfTypedCode(f *testing.F) {
	for _, text := range kernels(f) {
		if len(text) < 2000 {
			f.Add(text, uint(len(text)/2), uint(len(text)/8))
		}
	}
	f.Fuzz(func(t *testing.T, text string, from, length uint) {
		before := sourceOf(text, nil)
		before.Whole()
		off := int(from % uint(len(text)+1))
		typed := text[:off] + text[min(off+int(length%200), len(text)):]
		now, at := sourceOf(typed, before), source.FileText(path, typed).Span(off, off)
		ask(now.Near(at))
		if c, ok := now.At(at); ok && c.Word != nil && !strings.HasPrefix(typed[c.Word.Off:], c.Prefix()) {
			t.Errorf("the prefix at %v is %q", at, c.Prefix())
		}
		for _, e := range Outline(path, now) {
			if !e.Extent.Contains(e.At) {
				t.Errorf("%s lies outside its declaration", e.Name)
			}
		}
	})
}

func TestTheManualAgreesWithTheCompiler(t *testing.T) {
	for _, f := range manual.Functions() {
		if f.Summary == "" || strings.ContainsAny(f.Summary+f.Forms[0].Text, "${") {
			t.Errorf("%s is described as %q, %q", f.Name, f.Forms[0].Text, f.Summary)
		}
		for _, form := range f.Forms {
			args := slices.Repeat([]string{"0"}, len(form.Params))
			result := compile.Program(clc.Program{Source: source.FileText(path, "void f(void) { "+f.Name+"("+strings.Join(args, ", ")+"); }"), Options: "-cl-std=CL2.0"}, nil)
			for _, finding := range result.Findings {
				if strings.Contains(finding.Message, "is called with") || strings.Contains(finding.Message, "is not declared") {
					t.Errorf("%s: %s", form.Text, finding.Message)
				}
			}
			if !compile.IsTaken(f.Name) {
				t.Errorf("the compiler lacks %s", f.Name)
			}
		}
	}
	for _, name := range compile.TypeNames() {
		if compile.Type(name) == nil || compile.Type(name).Kind == tree.Unknown {
			t.Errorf("%s is no type", name)
		}
	}
	for _, name := range compile.ConstantNames() {
		if compile.Constant(name) == nil {
			t.Errorf("%s is no constant", name)
		}
	}
}

func TestTheManualHasWhatClangAndTheCompilerKnow(t *testing.T) {
	dir, err := exec.Command("clang-19", "-print-resource-dir").Output()
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(dir)), "include", "opencl-c.h"))
	if err != nil {
		t.Fatal(err)
	}
	missing := map[string]bool{}
	for _, match := range regexp.MustCompile(`__ovld[\w ]* ([a-z]\w+)\(`).FindAllStringSubmatch(string(text), -1) {
		if name := match[1]; compile.IsTaken(name) && manual.Find(name) == nil && !missing[name] {
			missing[name] = true
			t.Errorf("the manual lacks %s", name)
		}
	}
}

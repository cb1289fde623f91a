package pp

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"modernc.org/cc/v4"

	"github.com/cllint/cllint/internal/front/c/token"
)

// standardCases hold the corners of macro expansion in standard C.
var standardCases = []string{
	"#define a a b\n#define b a\na b",
	"#define f(x) x f\nf(1)(2)(3)",
	"#define f(x) <x>\n#define g f\ng(1) g (g(2)) g",
	"#define f(x) x\n#define open f(\nopen 1)",
	"#define id(x) x\n#define loop id(loop)\nloop",
	"#define s(x) #x\ns( a  +\n b ) s(\"q\\n\" '\"') s()",
	"#define s(x) #x\n#define x(y) s(y)\n#define N 4\ns(N) x(N) x(-N) x(a N)",
	"#define c(a, b) a ## b\nc(x, y) c(, y) c(x,) c(,) c(1, 2) c(<, <=) c(p q, r s)",
	"#define c(a, b, d) [a ## b ## d]\nc(1,,3) c(,,) c(,2,)",
	"#define c(a, b) a ## b\n#define xy 5\n#define x 6\nc(x, y)",
	"#define v(a, ...) a(__VA_ARGS__) #__VA_ARGS__\nv(f, 1, (2, 3))",
	"#define e()\n#define later(f) f e()\n#define g() 1\n#define scan(x) x\nlater(g)() scan(later(g)())",
	"#define A 1\n#undef A\n#ifdef A\nx\n#elif 1\ny\n#else\nz\n#endif",
	"#if -1 < 0u\na\n#endif\n#if (2 || 0) + 'a' == 98 && ~0 == -1 && 7 / 2 == 3 && 1 << 3 == 8\nb\n#endif",
	"#if 0\n#if 1\na\n#else\nb\n#endif\n#else\nc\n#endif",
	"#if 1 ? 0 : 1\na\n#elif defined X || !defined(Y)\nb\n#endif",
}

func reference(t *testing.T, text string) string {
	t.Helper()
	abi, err := cc.NewABI("linux", "amd64")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := cc.Preprocess(&cc.Config{ABI: abi}, []cc.Source{{Name: "main.c", Value: text + "\n"}}, &out); err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return out.String()
}

func compare(t *testing.T, text string) {
	t.Helper()
	// The reference prints text, in which tokens may touch: compare without the spaces between them.
	squeeze := func(tokens token.Range) (all string) {
		for _, t := range tokens {
			all += t.Text
		}
		return all
	}
	got, want := token.Range(run(t, text, Config{}).Tokens), token.Range(lexLine(reference(t, text)))
	if squeeze(got) != squeeze(want) {
		t.Errorf("%s\n got %s\nwant %s", text, got.Spell(), want.Spell())
	}
}

func TestAgreesWithReference(t *testing.T) {
	for _, text := range standardCases {
		compare(t, text)
	}
}

func TestAgreesWithReferenceOnRandomMacros(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var phrase func(depth int, leaves ...string) string
	phrase = func(depth int, leaves ...string) string {
		switch n := random.IntN(4); {
		case depth == 0 || n == 0:
			return pick(leaves...)
		case n == 1:
			return phrase(depth-1, leaves...) + " " + phrase(depth-1, leaves...)
		}
		return fmt.Sprintf("%s(%s, %s)", pick("F", "G"), phrase(depth-1, leaves...), phrase(depth-1, leaves...))
	}
	for range 200 {
		compare(t, fmt.Sprintf("#define A %s\n#define B %s\n#define F(x, y) %s\n#define G(x, y) %s\n%s",
			phrase(1, "A", "B", "n"), phrase(1, "A", "B", "m"),
			phrase(2, "x", "y", "A", "+"), phrase(1, "x", "y", "B", "p ## q"), phrase(2, "A", "B", "k")))
	}
}

// GCC is the reference here, since cc/v4 takes the result of some comparisons as unsigned.
func TestAgreesWithGCCOnRandomConditions(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	operators := strings.Fields("+ - * & | ^ < > <= >= == != && ||")
	var condition func(depth int) string
	condition = func(depth int) string {
		if depth == 0 {
			return []string{"0", "1", "7", "-3", "!2", "~5", "X", "defined X", "2u"}[random.IntN(9)]
		}
		text := condition(depth-1) + " " + operators[random.IntN(len(operators))] + " " + condition(random.IntN(depth))
		if random.IntN(2) == 0 {
			return "(" + text + ")"
		}
		return text
	}
	var text strings.Builder
	for i := range 500 {
		fmt.Fprintf(&text, "#if %s\n%d\n#endif\n", condition(3), i)
	}
	gcc := exec.CommandContext(t.Context(), "gcc", "-E", "-P", "-w", "-")
	gcc.Stdin = strings.NewReader(text.String())
	out, err := gcc.Output()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := words(run(t, text.String(), Config{})), strings.Join(strings.Fields(string(out)), " "); got != want {
		t.Errorf("the conditions that hold:\n got %s\nwant %s", got, want)
	}
}

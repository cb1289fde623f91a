package parse

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

func parse(text string, lang token.Lang) (*ast.File, error) {
	unit, err := pp.Run("f", source.FileText("f", text), pp.Config{Lang: lang})
	if err != nil {
		return nil, err
	}
	return File(unit.Tokens, lang)
}

func mustParse(t *testing.T, text string, lang token.Lang) *ast.File {
	t.Helper()
	file, err := parse(text, lang)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func checkStatements(t *testing.T, lang token.Lang, tests map[string]string) {
	t.Helper()
	for text, want := range tests {
		file := mustParse(t, "void f(int a, int b) {\n"+text+"\n}", lang)
		if got := outline(file.Decls[0].(*ast.FuncDecl).Body.Stmts); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func checkDeclarations(t *testing.T, lang token.Lang, tests map[string]string) {
	t.Helper()
	for text, want := range tests {
		if got := outline(mustParse(t, text, lang).Decls); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestCStatements(t *testing.T) {
	checkStatements(t, token.C, map[string]string{
		"a = b += 1 + 2 * -a;":    "Assign(= a Assign(+= b Binary(+ 1 Binary(* 2 Unary(- a)))))",
		"a * b;":                  "Binary(* a b)",
		"Thing *p, q[2][3];":      "VarDecl(PointerType('Thing) p) VarDecl(ArrayType(ArrayType('Thing 3) 2) q)",
		"int (*g[2])(char);":      "VarDecl(ArrayType(PointerType(FuncType(int VarDecl(char))) 2) g)",
		"g((Thing)a, (N) - 1);":   "Call(g Cast('Thing a) Binary(- Paren(N) 1))",
		"g((cl_int)-a, (Ref)&b);": "Call(g Cast('cl_int Unary(- a)) Cast('Ref Unary(& b)))",
		"sizeof(Thing) * a;":      "Binary(* Sizeof(sizeof Paren(Thing)) a)",
		"sizeof(cl_mem) * a;":     "Binary(* Sizeof(sizeof 'cl_mem) a)",
		"(size_t[]){[1] = a}[0];": "Index(Construct(ArrayType('size_t) InitList(Designated(Designator(1) a)) Compound) 0)",
		"a = ({ b; }) ?: 2;":      "Assign(= a Cond(StmtExpr(Block(b)) 2))",
		"if (a) done: b++;":       "If(a Block(Label(done) Postfix(++ b)))",
		"FOREACH(a, list) { b; }": "MacroLoop(Call(FOREACH a list) Block(b))",
		"TRACE(a)\nLOCK\nb = 1;":  "Call(TRACE a) LOCK Assign(= b 1)",
		"ALIGN(16) float v[4];":   "VarDecl(ArrayType(float 4) v)",
		"auto_ptr(T) p = 0;":      "VarDecl('auto_ptr(T) p 0)",
		"int n UNUSED = 1;":       "VarDecl(int n 1)",
		`g(DIR "/k.cl");`:         `Call(g "\x1a/k.cl")`,
		"g(float *, a);":          "Call(g Builtin(type PointerType(float)) a)",
		"float complex z;":        "VarDecl(float _Complex z)",
		"int class, new, local;":  "VarDecl(int class) VarDecl(int new) VarDecl(int local)",
	})
}

func TestCPPStatements(t *testing.T) {
	checkStatements(t, token.CPP, map[string]string{
		"cl::Buffer m(ctx, flags, n * size);": "VarDecl('cl::Buffer m InitList(Parens ctx flags Binary(* n size)))",
		"Thing t(size_t(a));":                 "VarDecl('Thing t InitList(Parens Call(size_t a)))",
		"int g(Thing t);":                     "FuncDecl(g FuncType(int VarDecl('Thing t)))",
		"std::vector<std::vector<int>> v{};":  "VarDecl('std::vector<'std::vector<int>> v InitList())",
		"cl::make_kernel<int>\nrun(p);":       "VarDecl('cl::make_kernel<int> run InitList(Parens p))",
		"d.getInfo<CL_DEVICE_NAME>();":        "Call(Member(d getInfo<'CL_DEVICE_NAME>))",
		"p.x < a || p.x > (b);":               "Binary(|| Binary(< Member(p x) a) Binary(> Member(p x) Paren(b)))",
		"std::cout << a and b;":               "Binary(&& Binary(<< std::cout a) b)",
		"(std::max)(a, b);":                   "Call(Paren(std::max) a b)",
		"float(a) * b;":                       "Binary(* Construct(float InitList(Parens a)) b)",
		"for (auto &[k, v] : m) {}":           "RangeFor(VarDecl(RefType(AutoType()) k v) m Block())",
		"if (auto *p = g(); p) {}":            "If(VarDecl(PointerType(AutoType()) p Call(g)) p Block())",
		"if (x & mask) {}":                    "If(Binary(& x mask) Block())",
		"[&, n = a](int i) -> int {};":        "Lambda(& Capture(n a) FuncType(int VarDecl(int i)) Block())",
		"new (p) Thing[a]();":                 "New(p ArrayType('Thing a) InitList(Parens))",
		"(g(args), ...);":                     "Fold(, Call(g args))",
	})
}

func TestOpenCLStatements(t *testing.T) {
	checkStatements(t, token.OpenCL, map[string]string{
		"(float4)(a, b, v.xy).x;": "Member(VectorLit('float4 a b Member(v xy)) x)",
		"(int2)(a) * b;":          "Binary(* VectorLit('int2 a) b)",
		"(real4)(a, b);":          "VectorLit('real4 a b)",
		"(float4)(float)a;":       "Cast('float4 Cast(float a))",
		"(uint)(a, b);":           "Cast('uint Paren(Binary(, a b)))",
		"v = (a, b);":             "Assign(= v Paren(Binary(, a b)))",
		"local float *const p;":   "VarDecl(QualType(1 PointerType(QualType(32 float))) p)",
		"int pipe = 1;":           "VarDecl(int pipe 1)",
		"g(a)\nb = 1;":            "Bad[g(a)] Assign(= b 1)",
	})
}

func TestDeclarations(t *testing.T) {
	checkDeclarations(t, token.C, map[string]string{
		"API cl_int WINAPI run(IN Thing *t) NOTHROW;": "FuncDecl(run FuncType('cl_int VarDecl(PointerType('Thing) t)))",
		"BEGIN_DECLS\nint n;":                         "MacroDecl(BEGIN_DECLS) VarDecl(int n)",
		"int PREFIX(run)(void);":                      "FuncDecl(PREFIX(run) FuncType(int))",
		"main(n, v) char **v; {}":                     "FuncDecl(main FuncType(int VarDecl(int n) VarDecl(PointerType(PointerType(char)) v)) Block())",
		"#pragma pack(push, 2)\nstruct S { int : 3; };\n#pragma pack(pop)\nstruct T {};": "TagDecl(RecordType(struct S Defined VarDecl(int 3) 2) Alone) TagDecl(RecordType(struct T Defined) Alone)",
	})
	checkDeclarations(t, token.CPP, map[string]string{
		"int n; Thing t(n);":                  "VarDecl(int n) VarDecl('Thing t InitList(Parens n))",
		"Thing make(Config);":                 "FuncDecl(make FuncType('Thing VarDecl('Config)))",
		"cl::Context c(CL_DEVICE_TYPE_GPU);":  "VarDecl('cl::Context c InitList(Parens CL_DEVICE_TYPE_GPU))",
		"A::A() try : n{1} {} catch (...) {}": "FuncDecl(A::A FuncType() MemberInit(n InitList(1)) Block(Try(Block() Catch(Block()))))",
		"A::operator bool() const;":           "FuncDecl(A::operator<bool> FuncType(bool Const))",
		"TEST(Suite, Name) {}":                "FuncDecl(1 TEST(Suite, Name) FuncType(void) Block() Headless)",
		"namespace a::b {}":                   "Namespace(a Namespace(b))",
		"class API A : public B { Q_OBJECT\npublic: ~A() = default; };": "TagDecl(RecordType(class A Defined 'B MacroDecl(Q_OBJECT) FuncDecl(~A FuncType() Defaulted)) Alone)",
	})
	checkDeclarations(t, token.OpenCL, map[string]string{
		"kernel __attribute__((reqd_work_group_size(8, 1, 1))) void k(read_only pipe int p) {}": "FuncDecl(64 Attr(reqd_work_group_size 8 1 1) k FuncType(void VarDecl(QualType(4608 int) p)) Block())",
	})
}

func TestRecovery(t *testing.T) {
	checkStatements(t, token.C, map[string]string{
		"a = ;\nb++;":              "Bad[a = ;] Postfix(++ b)",
		"a = g(b,\nb++;":           "Bad[a = g(b,] Postfix(++ b)",
		"cl_int err\ng(a);":        "Bad[cl_int err] Call(g a)",
		"p->\nif (a) b++;":         "Bad[p->] If(a Postfix(++ b))",
		"if (a ==) { b++; }":       "If(Bad[a ==] Block(Postfix(++ b)))",
		"for (a = 0; a <) b++;":    "MacroLoop(Bad[a = 0; a <] Postfix(++ b))",
		"g(\"open);\nb++;":         "Bad[g(\"open);] Postfix(++ b)",
		"a = " + source.Hole + ";": "Assign(= a Bad[\x1a])",
	})
	checkDeclarations(t, token.C, map[string]string{
		"void f() { if (1) {\n}\nvoid g() {}": "FuncDecl(f FuncType(void) Block(If(1 Block()) Bad[])) FuncDecl(g FuncType(void) Block())",
		"int main(int a,\n{ g(); }":           "Bad[int main(int a,] FuncDecl(1 int main(int a, FuncType(void) Block(Call(g)) Headless)",
		"} int n;":                            "Bad[}] VarDecl(int n)",
		"struct S { int @; int n; };":         "TagDecl(RecordType(struct S Defined Bad[int @;] VarDecl(int n)) Alone)",
	})
}

func TestUnclosedBraceCostsItsLineOnly(t *testing.T) {
	checkStatements(t, token.CPP, map[string]string{
		"  int v[] = {1,\n  g();\n  a++;":                  "Bad[int v[] = {1,] Call(g) Postfix(++ a)",
		"  h({a\n  g();":                                   "Bad[h({a] Call(g)",
		"  if (a) {\n    b++;\n  g();":                     "If(a Block(Postfix(++ b) Bad[])) Call(g)",
		"  while (a &&\n     b) {\n    v = {\n  }\n  g();": "While(Binary(&& a b) Block(Bad[v = {])) Call(g)",
	})
}

func TestBodyThatIsDeferredKnowsTheNamesOfItsPlace(t *testing.T) {
	const text = "#define BODY(x) { T * x; TWICE(a) }\n#define TWICE(x) x * b; x * c;\ntemplate <class T> void f(int a) BODY(p)\nint T;"
	unit, err := pp.Run("", source.Text{Bytes: text}, pp.Config{Lang: token.CPP, Lazy: true})
	if err != nil {
		t.Fatal(err)
	}
	file, err := File(unit.Tokens, token.CPP)
	if err != nil {
		t.Fatal(err)
	}
	function := file.Decls[0].(*ast.Template).Decl.(*ast.FuncDecl)
	if got := outline(function.WholeBody().Stmts); function.Body.Stmts != nil || got != "VarDecl(PointerType('T) p) Binary(* a b) Binary(* a c)" {
		t.Errorf("got %s, with %d statements parsed at once", got, len(function.Body.Stmts))
	}
}

func TestHalfTypedLineSparesTheNext(t *testing.T) {
	checkStatements(t, token.C, map[string]string{
		"#define DO(x) do { x; } while (0)\nDO(a)\nDO(b);": "Bad[do { a; } while (0)] Do(Block(b) 0)",
		"int n =\nThing t = g();":                          "Bad[int n =] VarDecl('Thing t Call(g))",
	})
}

func TestHalfTypedCatchKeepsTheBody(t *testing.T) {
	checkStatements(t, token.CPP, map[string]string{"try { a++; } catch (const": "Try(Block(Postfix(++ a))) Bad[catch (const]"})
}

func samples(t testing.TB) map[string]token.Lang {
	t.Helper()
	texts := map[string]token.Lang{}
	for name, lang := range map[string]token.Lang{"valid.c": token.C, "valid.cpp": token.CPP, "valid.cl": token.OpenCL} {
		text, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		texts[string(text)] = lang
	}
	return texts
}

func TestValidCodeHasNoErrorNodes(t *testing.T) {
	for text, lang := range samples(t) {
		file := mustParse(t, text, lang)
		for _, bad := range file.Bad {
			t.Errorf("line %d: %s at %q", bad.At.Span().Line, bad.Reason, bad.At.Text)
		}
		for _, name := range file.Guessed {
			t.Errorf("line %d: %s was taken for a macro", name.Span().Line, name.Text)
		}
	}
}

func TestNestingIsLimited(t *testing.T) {
	for _, piece := range []string{"(", "{", "-", "a+", "a<", "a?a:", "[]{", "if(a)", "*", "a[", "(int)", "struct{", "namespace{"} {
		_, err := parse("void f() { "+strings.Repeat(piece, 3*MaxNesting), token.CPP)
		if limit := (*token.LimitError)(nil); !errors.As(err, &limit) {
			t.Errorf("%s: got %v, want a refusal", piece, err)
		}
	}
}

func FuzzFile(f *testing.F) {
	const dialects = "@interface A : B <C> { @private int x; } @property (copy) id y; @end @implementation A @synthesize y = z;\n" +
		"- (void)f:(int)a g:b { @try { [[self h:@1] i:^(int j) { k<<<1, 2>>>(self.y); }, @\"s\"]; } @catch (id e) { @throw; } @finally {} } @end"
	f.Add(dialects, uint8(token.C))
	f.Add(dialects, uint8(token.CPP))
	for text, lang := range samples(f) {
		for paragraph := range strings.SplitSeq(text, "\n\n") {
			f.Add(paragraph, uint8(lang))
		}
	}
	f.Fuzz(func(t *testing.T, text string, lang uint8) {
		file, err := parse(text, token.Lang(lang%3))
		if err != nil {
			return
		}
		checkTree(t, file)
	})
}

// checkTree walks a whole tree, in which each error node must be a recorded one.
func checkTree(t *testing.T, file *ast.File) {
	t.Helper()
	recorded := map[*ast.Bad]bool{}
	for _, bad := range file.Bad {
		recorded[bad] = true
	}
	ast.Inspect(file, func(n ast.Node) bool {
		if bad, ok := n.(*ast.Bad); ok && !recorded[bad] {
			t.Fatalf("the error node %q is not recorded", bad.Source())
		}
		n.Span()
		return true
	})
}

func TestDamagedCodeGivesASoundTree(t *testing.T) {
	for text, lang := range samples(t) {
		whole := mustParse(t, text, lang).Range
		random := rand.New(rand.NewPCG(1, uint64(lang)))
		for range 300 {
			tokens := slices.Clone(whole)
			for range 1 + random.IntN(30) {
				at, other := random.IntN(len(tokens)-1), whole[random.IntN(len(whole)-1)]
				tokens = slices.Replace(tokens, at, at+random.IntN(2), token.Range{other}[:random.IntN(2)]...)
			}
			tokens = append(tokens[:len(tokens)-1-random.IntN(2)*random.IntN(len(tokens))], *whole.Last())
			file, err := File(tokens, lang)
			if err != nil {
				t.Fatalf("%v: %s", err, tokens.Spell())
			}
			checkTree(t, file)
		}
	}
}

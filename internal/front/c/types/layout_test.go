package types_test

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"modernc.org/cc/v4"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/base/target"
	"github.com/cllint/cllint/internal/front/c/lower"
	"github.com/cllint/cllint/internal/front/c/parse"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/host/ir"
)

// features are the parts of C that random records use.
type features struct{ bitFields, attributes bool }

// randomRecords declares the types t0, t1, ... with a variable v0, v1, ... of each.
// Bit-fields are named b, and other members m.
func randomRecords(count int, use features) string {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	attribute := func() string {
		if !use.attributes {
			return ""
		}
		return pick("", "", "", "", "", "__attribute__((packed))", "__attribute__((aligned(16)))", "__attribute__((aligned(2)))")
	}
	var text strings.Builder
	for i := range count {
		if use.attributes {
			fmt.Fprintf(&text, "#pragma pack(%s)\n", pick("", "", "", "1", "2", "4"))
		}
		fmt.Fprintf(&text, "typedef %s %s { char m;", pick("struct", "struct", "struct", "union"), attribute())
		for j := range 1 + random.IntN(6) {
			switch kind := random.IntN(6); {
			case kind < 3 && use.bitFields:
				fmt.Fprintf(&text, " %s;", fmt.Sprintf(pick("char b%d:3", "short b%d:11", "int b%d:20", "unsigned b%d:1", "long long b%d:37"), j))
			case kind == 3 && i > 0:
				fmt.Fprintf(&text, " t%d m%d;", random.IntN(i), j)
			default:
				number := pick("char", "short", "int", "long", "long long", "float", "double", "long double", "void *", "_Bool")
				fmt.Fprintf(&text, " %s m%d%s %s;", number, j, pick("", "", "[3]"), attribute())
			}
		}
		fmt.Fprintf(&text, " } t%d; t%[1]d v%[1]d;\n", i)
	}
	return text.String()
}

// variables returns the types of the variables that a text defines.
func variables(t *testing.T, text string, abi *target.ABI) map[string]*ir.Type {
	t.Helper()
	pre, err := pp.Run("/records.c", source.FileText("/records.c", text), pp.Config{Lang: token.C, Target: abi})
	if err != nil {
		t.Fatal(err)
	}
	file, err := parse.File(pre.Tokens, token.C)
	if err != nil {
		t.Fatal(err)
	}
	found := map[string]*ir.Type{}
	for _, g := range lower.Unit(pre, file, lower.Options{Target: abi}).Globals {
		found[g.Name] = g.Type
	}
	return found
}

// assertions states our layout of every variable's type as C.
func assertions(types map[string]*ir.Type) string {
	var text strings.Builder
	for name, layout := range types {
		fmt.Fprintf(&text, "_Static_assert(sizeof %s == %d && __alignof__(__typeof__(%[1]s)) == %[3]d, \"%[1]s\");\n", name, layout.Size, layout.Align)
		for _, field := range layout.Fields {
			if field.Name != "" && !strings.HasPrefix(field.Name, "b") {
				fmt.Fprintf(&text, "_Static_assert(__builtin_offsetof(__typeof__(%s), %s) == %d, \"%[1]s\");\n", name, field.Name, field.Offset)
			}
		}
	}
	return text.String()
}

func TestLayoutAgreesWithCC(t *testing.T) {
	const count = 60
	text := randomRecords(count, features{})
	for _, name := range target.Names() {
		abi, err := target.Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		reference, err := cc.NewABI(abi.OS, abi.Arch)
		if err != nil {
			t.Fatal(err)
		}
		tree, err := cc.Translate(&cc.Config{ABI: reference}, []cc.Source{
			{Name: "<predefined>", Value: "int __predefined_declarator; typedef unsigned long size_t;"}, {Name: "records.c", Value: text},
		})
		if err != nil {
			t.Fatal(err)
		}
		ours := variables(t, text, abi)
		for i := range count {
			variable := fmt.Sprint("v", i)
			got, want := ours[variable], tree.Scope.Nodes[variable][0].(*cc.Declarator).Type()
			if got.Size != want.Size() {
				t.Fatalf("%s: %s takes %d bytes, want %d", name, variable, got.Size, want.Size())
			}
			for _, field := range got.Fields {
				if offset := want.(interface{ FieldByName(string) *cc.Field }).FieldByName(field.Name).Offset(); field.Offset != offset {
					t.Fatalf("%s: %s.%s is at %d, want %d", name, variable, field.Name, field.Offset, offset)
				}
			}
		}
	}
}

func compile(t *testing.T, text string, flags ...string) {
	t.Helper()
	clang := exec.Command("clang-19", append(flags, "-fsyntax-only", "-w", "-ferror-limit=3", "-x", "c", "-")...)
	clang.Stdin = strings.NewReader(text)
	if log, err := clang.CombinedOutput(); err != nil {
		t.Errorf("%v: %v\n%s", flags, err, log)
	}
}

func TestBitFieldsAndAttributesAgreeWithClang(t *testing.T) {
	for _, system := range []struct {
		name, triple string
		use          features
	}{
		{"linux/amd64", "x86_64-linux-gnu", features{bitFields: true, attributes: true}},
		{"linux/arm64", "aarch64-linux-gnu", features{bitFields: true, attributes: true}},
		{"windows/amd64", "x86_64-windows-gnu", features{bitFields: true}},
	} {
		abi, err := target.Lookup(system.name)
		if err != nil {
			t.Fatal(err)
		}
		text := randomRecords(300, system.use)
		compile(t, text+assertions(variables(t, text, abi)), "-target", system.triple)
	}
}

func TestTypedefsAgreeWithTheHeaders(t *testing.T) {
	names := strings.Fields(`size_t ptrdiff_t intptr_t uint8_t int16_t uint32_t int64_t wchar_t cl_char cl_ushort cl_long
		cl_half cl_double cl_bool cl_mem cl_mem_flags cl_context_properties cl_uchar2 cl_float3 cl_int4 cl_double16
		cl_image_format cl_image_desc cl_buffer_region`)
	text := "#include <stddef.h>\n#include <stdint.h>\n#include <CL/cl.h>\n"
	for i, name := range names {
		text += fmt.Sprintf("%s v%d;\n", name, i)
	}
	ours := variables(t, text, target.Default())
	if len(ours) != len(names) {
		t.Fatalf("got %d variables, want %d", len(ours), len(names))
	}
	compile(t, text+assertions(ours))
}

func TestSizesAreNeverGuessed(t *testing.T) {
	for name, layout := range variables(t, `
		unseen_t opaque;
		struct { int n; unseen_t member; } holder;
		struct { int n; float cells[UNSEEN]; } last;
		struct { int n : UNSEEN; } bits;
		int list[] = {UNSEEN_LIST};`, target.Default()) {
		if layout.Size != 0 {
			t.Errorf("%s takes %d bytes, want an unknown size", name, layout.Size)
		}
	}
}

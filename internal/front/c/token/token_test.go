package token

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cllint/cllint/internal/base/source"
)

func lex(text string) Range {
	tokens := Lex(NewFile("f", source.FileText("f", text)))
	return tokens[:len(tokens)-1]
}

func TestLex(t *testing.T) {
	for text, want := range map[string]string{
		"a+++b>>=c->*d...e<=>f":       "a ++ + b >>= c ->* d ... e <=> f",
		"1.5e+3f 0x1p-2 1'000 .5+1":   "1.5e+3f 0x1p-2 1'000 .5 + 1",
		"a/*x*/b//y\\\r\nz\nc":        "a b c",
		"ab\\\ncd +\\ \n= \"x\\\ny\"": `abcd += "xy"`,
		`R"x(a)"b)x" u8"c" Rx"d"`:     `R"x(a)"b)x" u8"c" Rx "d"`,
		"f(“a b”, ‘c’, \"d”)":         `f ( "a b" , 'c' , "d" )`,
		`"say “hi”"`:                  `"say “hi”"`,
		"größe\u00a0= @":              "größe = @",
		"don't\r\nx":                  "don 't x",
		"v<::T> /* open":              "v < :: T > /*",
	} {
		var got []string
		for _, token := range lex(text) {
			got = append(got, token.Text)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %s", text, got, want)
		}
	}
}

func TestPunctuatorsHaveTheirKinds(t *testing.T) {
	for kind := LParen; kind <= ShrAssign; kind++ {
		if got, ok := Whole(kind.String()); got != kind || !ok {
			t.Errorf("%s lexes as %s", kind, got)
		}
		if kind > Assign && kind.Operator().String()+"=" != kind.String() {
			t.Errorf("the operator of %s is %s", kind, kind.Operator())
		}
	}
}

func origins(text source.Text) string {
	var places []string
	for i := range len(text.Bytes) {
		span := text.Span(i, i+1)
		places = append(places, fmt.Sprintf("%d:%d", span.Line, span.Col))
	}
	return strings.Join(places, " ")
}

func TestStringBytesKeepTheirOrigins(t *testing.T) {
	for _, test := range []struct{ text, value, origins string }{
		{`"a\nb\x41\101"`, "a\nbAA", "1:2 1:3 1:5 1:6 1:10"},
		{"\"a\"\n  \"b\"", "ab", "1:2 2:4"},
		{"R\"(a\r\n b)\"", "a\n b", "1:4 1:6 2:1 2:2"},
		{"\"a\\\nb\"", "ab", "1:2 2:1"},
		{"“ab”", "ab", "1:4 1:5"},
	} {
		got, _ := StringValue(lex(test.text))
		if got.Bytes != test.value || origins(got) != test.origins {
			t.Errorf("%q: got %q at %s, want %q at %s", test.text, got.Bytes, origins(got), test.value, test.origins)
		}
	}
}

func TestEachLiteralIsABoundary(t *testing.T) {
	text, _ := StringValue(lex(`"a\n" "" "\tb"`))
	var boundaries []int
	for _, run := range text.Runs {
		if run.Boundary {
			boundaries = append(boundaries, run.Offset)
		}
	}
	if fmt.Sprint(boundaries) != "[0 2]" {
		t.Errorf("boundaries at %v, want [0 2]", boundaries)
	}
}

func TestStringifiedBytesPointAtTheArgument(t *testing.T) {
	text, _ := StringValue(Range{Stringify(lex("f(\n  \"x\")"))})
	if want := "1:1 1:2 1:3 2:3 2:4 2:5 2:6"; text.Bytes != `f( "x")` || origins(text) != want {
		t.Errorf("got %q at %s, want it at %s", text.Bytes, origins(text), want)
	}
}

func TestTokensOfEmbeddedTextPointIntoTheLiteral(t *testing.T) {
	text, _ := StringValue(lex("\"int a;\\n\"\n    \"int bc;\""))
	want := source.Span{File: "f", Line: 2, Col: 10, EndLine: 2, EndCol: 12}
	if got := Lex(NewFile("", text))[4]; got.Span() != want || got.Off != 11 {
		t.Errorf("got %+v at offset %d, want %+v at 11", got.Span(), got.Off, want)
	}
}

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]NumberValue{
		"0":       {Decimal: true},
		"017":     {Int: 15},
		"0xFFul":  {Int: 255, Unsigned: true, Longs: 1},
		"0b101":   {Int: 5},
		"1'000LL": {Int: 1000, Decimal: true, Longs: 2},
		"1e3":     {Float: 1000, IsFloat: true},
		".5f":     {Float: 0.5, IsFloat: true, Suffix: "f"},
		"0x1p-1h": {Float: 0.5, IsFloat: true, Suffix: "h"},
		"10ms":    {Int: 10, Decimal: true, Suffix: "ms"},
	} {
		if got, ok := ParseNumber(text); got != want || !ok {
			t.Errorf("%s: got %+v, want %+v", text, got, want)
		}
	}
	for _, text := range []string{"09", "1e", "99999999999999999999"} {
		if _, ok := ParseNumber(text); ok {
			t.Errorf("%s is accepted", text)
		}
	}
}

func TestCharValue(t *testing.T) {
	for text, want := range map[string]int64{`'a'`: 97, `'\n'`: 10, `'\xff'`: -1, `'ab'`: 0x6162, `L'é'`: 233, `'\''`: 39} {
		if got, ok := CharValue(&lex(text)[0]); got != want || !ok {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}

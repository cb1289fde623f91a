package source

import "testing"

func TestTextKeepsOrigins(t *testing.T) {
	literal := Text{Bytes: "int x;", Runs: []Run{{File: "main.c", Line: 7, Col: 12, Boundary: true}}}
	text := Concat(Text{Bytes: "//\n"}, FileText("k.cl", "ab\ncde\n").Slice(1, 7), literal)
	for _, c := range []struct {
		start, end int
		want       Span
	}{
		{0, 2, Span{}},
		{3, 4, Span{"k.cl", 1, 2, 1, 3}},
		{6, 8, Span{"k.cl", 2, 2, 2, 4}},
		{13, 14, Span{"main.c", 7, 16, 7, 17}},
	} {
		if got := text.Span(c.start, c.end); got != c.want {
			t.Errorf("%q is at %#v, want %#v", text.Bytes[c.start:c.end], got, c.want)
		}
	}
}

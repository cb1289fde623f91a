package buildfile

import (
	"strings"
	"testing"
)

func rulesOf(name, text string) []Rule { return new(Set).readerOf(name)(parse(name, text)) }

func TestRuleForFile(t *testing.T) {
	for _, test := range []struct{ name, file, text, output, commands, depends string }{
		{"suffix rule", "Makefile", ".cl.h:\n\txxd -i $< $@\n", "k.h", "xxd -i k.cl k.h", "k.cl"},
		{"static pattern", "rules.mk", "K = a.cl\n$(K:.cl=.inc): %.inc: cl/%.cl | dirs\n\t@quote $< >$@\n", "a.inc", "quote cl/a.cl >a.inc", "cl/a.cl"},
		{"functions", "Makefile", "N = b \\\n a\nN += c\nall.h: $(addprefix cl/,$(patsubst %,%.cl,$(N)))\n\tcat $^\n", "all.h", "cat cl/b.cl cl/a.cl cl/c.cl", "cl/b.cl cl/a.cl cl/c.cl"},
		{"unknown folder", "Makefile", "%.c: $(TOP)/%.cl\n\tquote $<\n", "k.c", "quote %/k.cl", "%/k.cl"},
		{"phony target", "Makefile", "embed:\n\txxd -i k.cl > k.h\n", "k.h", "xxd -i k.cl > k.h", ""},
		{"shell loop", "embed.sh", "for f in b.cl a.cl; do\n  cat $f\ndone > all.h\n", "all.h", "cat % done > all.h", "b.cl a.cl"},
		{"CMake loop", "CMakeLists.txt", "set(L b.cl)\nlist(APPEND L a.cl)\nforeach(F IN LISTS L)\nfile(READ ${F} T)\nfile(APPEND all.h \"${T}\")\nendforeach()\n", "all.h", "file READ %", "b.cl a.cl"},
		{"CMake target", "CMakeLists.txt", "add_custom_target(t COMMAND sh -c \"xxd -i k.cl > k.h\" VERBATIM)\n", "k.h", "sh -c xxd -i k.cl > k.h", ""},
		{"CMake helper", "CMakeLists.txt", "bin2h(SOURCE k.cl HEADER out/text.h)\n", "text.h", "bin2h SOURCE k.cl HEADER out/text.h", ""},
		{"Meson generator", "meson.build", "x = find_program('xxd')\ng = generator(x, output : '@PLAINNAME@.h', arguments : ['-i', '@INPUT@', '@OUTPUT@'])\n", "k.cl.h", "xxd -i k.cl k.cl.h", "k.cl"},
	} {
		t.Run(test.name, func(t *testing.T) {
			for _, written := range rulesOf(test.file, test.text) {
				written.Output = strings.TrimPrefix(written.Output, "out/")
				if r, ok := written.For(test.output); ok {
					commands, depends := strings.Join(strings.Fields(r.Commands), " "), strings.Join(r.Depends, " ")
					if commands != test.commands || depends != test.depends {
						t.Errorf("got %q from %q, want %q from %q", commands, depends, test.commands, test.depends)
					}
					return
				}
			}
			t.Errorf("no rule makes %s", test.output)
		})
	}
}

func TestValuesThatGrow(t *testing.T) {
	for file, text := range map[string]string{
		"Makefile":       "A = k.cl $(A) $(A)\nB := k.cl\n" + strings.Repeat("B := $(B) $(B)\n", 80) + "k.h: $(A) $(B) $(\n\tcat $^ $",
		"embed.sh":       "A=k.cl\n" + strings.Repeat("A=$A$A\n", 80) + "cat $A > k.h\n",
		"CMakeLists.txt": "set(A k.cl)\n" + strings.Repeat("set(A ${A} ${A})\n", 40) + "file(WRITE k.h ${A})\n",
		"meson.build":    "a = ['k.cl']\n" + strings.Repeat("a += [a, a]\n", 80) + "custom_target(input : a, output : 'k.h', command : ['cat', '@INPUT@'])\n",
	} {
		rules := rulesOf(file, text)
		if len(rules) != 1 || len(rules[0].Commands) > 8*maxValue {
			t.Errorf("%s: want one rule of bounded size, got %d", file, len(rules))
		}
	}
}

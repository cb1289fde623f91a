package library

import (
	"testing"

	"github.com/cllint/cllint/internal/base/source"
	"github.com/cllint/cllint/internal/front/c/pp"
	"github.com/cllint/cllint/internal/front/c/token"
)

func TestEveryPieceParsesAndDeclaresItsNames(t *testing.T) {
	for _, o := range []options{{}, {exceptions: true, version: 120}, {legacy: true, pairs: true, oldBuild: true, sizeT: true}} {
		seen := map[*piece]bool{}
		for key, pieces := range index() {
			if len((&Library{options: o}).Declarations(key.namespace, key.name)) == 0 && (key.name != "size_t" || o.sizeT) {
				t.Errorf("%+v: %v is not declared", o, key)
			}
			for _, piece := range pieces {
				if seen[piece] {
					continue
				}
				seen[piece] = true
				tree, err := piece.parse(o, false)
				if err != nil {
					t.Fatal(err)
				}
				for _, bad := range tree.Bad {
					t.Errorf("%v: %s at %q in: %s", key, bad.Reason, bad.At.Text, bad.Spell())
				}
				for _, name := range tree.Guessed {
					t.Errorf("%v: %s was taken for a macro", key, name.Text)
				}
				for _, decl := range tree.Decls {
					if index()[qualified{key.namespace, declaredName(decl)}] == nil {
						t.Errorf("%v: %q is missing from the piece's heading", key, declaredName(decl))
					}
				}
			}
		}
	}
}

func TestOptionsFollowTheUnit(t *testing.T) {
	for text, want := range map[string]options{
		"#include <CL/opencl.hpp>":                            {version: 300},
		"#define __CL_ENABLE_EXCEPTIONS\n#include \"cl.hpp\"": {exceptions: true, legacy: true, pairs: true, oldBuild: true, sizeT: true},
		"#define CL_HPP_TARGET_OPENCL_VERSION 120\n#define CL_HPP_CL_1_2_DEFAULT_BUILD\n#include <CL/cl2.hpp>": {version: 120, oldBuild: true},
	} {
		unit, err := pp.Run("", source.Text{Bytes: text}, pp.Config{Lang: token.CPP})
		if err != nil {
			t.Fatal(err)
		}
		if got := For(unit).options; got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func BenchmarkParseAll(b *testing.B) {
	for b.Loop() {
		seen := map[*piece]bool{}
		for _, pieces := range index() {
			if p := pieces[0]; !seen[p] {
				seen[p] = true
				if _, err := p.parse(options{}, true); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
}

package lower_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/cllint/cllint/internal/front/c/lower"
)

func BenchmarkUnit(b *testing.B) {
	for _, path := range []string{"c-eval-counter/bad/main.c", "cpp-tone-curve/bad/main.cpp"} {
		text, err := os.ReadFile(filepath.Join("../../../../testdata/cases", path))
		if err != nil {
			b.Fatal(err)
		}
		pre, file := parseText(b, path, string(text))
		b.Run(filepath.Base(path), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				lower.Unit(pre, file, lower.Options{})
			}
		})
	}
}

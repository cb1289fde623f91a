// Package wording writes the phrases that the messages of all rules share.
package wording

import (
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/host/sym"
)

// Quote puts a name from the user's code in quotes.
func Quote(name string) string { return "'" + name + "'" }

// Named returns a name in quotes, or the fallback if there is none.
func Named(name, fallback string) string {
	if name == "" {
		return fallback
	}
	return Quote(name)
}

// Count writes "1 byte", "16 bytes" or "4 * n bytes".
func Count(n sym.Expr, noun string) string {
	switch {
	case n.Is(1):
		return "1 " + noun
	case noun == "entry":
		return n.String() + " entries"
	}
	return n.String() + " " + noun + "s"
}

// Bytes is Count for bytes.
func Bytes(n sym.Expr) string { return Count(n, "byte") }

// Article puts "a" or "an" before a noun or the name of a type.
func Article(noun string) string {
	// It is "a uint", but "an unsigned int".
	if strings.IndexAny(noun, "aeio") == 0 || strings.HasPrefix(noun, "un") && !strings.HasPrefix(noun, "uni") || strings.HasPrefix(noun, "SVM") {
		return "an " + noun
	}
	return "a " + noun
}

// TypeName returns a type's name without its const.
func TypeName(t *ir.Type) string { return strings.TrimPrefix(t.Name, "const ") }

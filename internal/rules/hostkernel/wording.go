package hostkernel

import (
	"fmt"
	"strings"

	"github.com/cllint/cllint/internal/host/ir"
	"github.com/cllint/cllint/internal/opencl/launch"
	"github.com/cllint/cllint/internal/opencl/model"
)

// slot names a parameter: "argument 2 of 'blur' ('int width')".
func slot(kernel string, index int, p *launch.Param) string {
	return fmt.Sprintf("argument %d of '%s' ('%s')", index, kernel, p.Spelling)
}

// valueName returns the host's name for a value, in quotes.
func valueName(b *model.Binding) string {
	if name := b.Name(); name != "" {
		return "'" + name + "'"
	}
	return "the value"
}

func plural(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func typeName(t *ir.Type) string { return strings.TrimPrefix(t.Name, "const ") }

func withArticle(noun string) string {
	if noun == "image" || noun == "event" || noun == "SVM allocation" {
		return "an " + noun
	}
	return "a " + noun
}

func goName(t *ir.Type) string {
	switch {
	case t.Kind == ir.Float:
		return fmt.Sprint("float", 8*t.Size)
	case t.Unsigned:
		return fmt.Sprint("uint", 8*t.Size)
	}
	return fmt.Sprint("int", 8*t.Size)
}

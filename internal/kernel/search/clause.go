package search

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cllint/cllint/internal/host/sym"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/opencl/launch"
)

var errNoKernel = errors.New("it must stand right above a kernel")

// A clause is one part of a launch comment: name(sizes), name[lengths] or name=value.
type clause struct {
	name  string
	form  byte // '(', '[' or '='
	value string
}

// maxNumber bounds the numbers of a launch comment, so that sizes in bytes cannot overflow.
const maxNumber = 1 << 40

// parseClauses splits a launch comment into its clauses and its -D options.
func parseClauses(text string) (clauses []clause, options string, err error) {
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		word := strings.Fields(text)[0]
		if strings.HasPrefix(word, "-D") && len(word) > 2 {
			options, text = strings.TrimSpace(options+" "+word), text[len(word):]
			continue
		}
		at := strings.IndexAny(word, "([=")
		if at <= 0 {
			return nil, "", fmt.Errorf("'%s' is none of global(...), local(...), offset(...), NAME[LENGTH], NAME=VALUE and -DNAME", word)
		}
		c := clause{name: word[:at], form: word[at], value: word[at+1:]}
		if c.form == '=' {
			text = text[len(word):]
		} else {
			closer := ")"
			if c.form == '[' {
				closer = "]"
			}
			var found bool
			if c.value, text, found = strings.Cut(text[at+1:], closer); !found {
				return nil, "", fmt.Errorf("'%s%c' lacks its '%s'", c.name, c.form, closer)
			}
		}
		if slices.ContainsFunc(clauses, func(old clause) bool { return old.name == c.name && (old.form == '(') == (c.form == '(') }) {
			return nil, "", fmt.Errorf("'%s' is given twice", c.name)
		}
		clauses = append(clauses, c)
	}
	return clauses, options, nil
}

func applyClauses(l *launch.Launch, f *tree.Func, clauses []clause) error {
	for _, c := range clauses {
		apply := applyArgument
		if c.form == '(' {
			apply = applySizes
		}
		if err := apply(l, f, c); err != nil {
			return err
		}
	}
	switch l.Dims = len(l.Global); {
	case l.Dims == 0:
		return errors.New("it needs the global size, as in global(1024)")
	case l.Local != nil && len(l.Local) != l.Dims, l.Offset != nil && len(l.Offset) != l.Dims:
		return errors.New("global, local and offset must have the same number of sizes")
	}
	return nil
}

func applySizes(l *launch.Launch, _ *tree.Func, c clause) (err error) {
	switch c.name {
	case "global":
		l.Global, err = parseSizes(c, 1)
	case "local":
		l.Local, err = parseSizes(c, 1)
	case "offset":
		l.Offset, err = parseSizes(c, 0)
	default:
		err = fmt.Errorf("'%s(...)' is none of global, local and offset; a buffer's length is written %s[LENGTH]", c.name, c.name)
	}
	return err
}

// parseSizes reads up to three numbers that commas separate.
func parseSizes(c clause, least int64) (sizes []sym.Expr, err error) {
	for text := range strings.SplitSeq(c.value, ",") {
		n, ok := parseProduct(text)
		if !ok || n < least {
			return nil, fmt.Errorf("'%s' for '%s' is not a whole number from %d to 2^40", strings.TrimSpace(text), c.name, least)
		}
		sizes = append(sizes, sym.Const(n))
	}
	if len(sizes) > 3 {
		return nil, fmt.Errorf("'%s' has more than 3 sizes", c.name)
	}
	return sizes, nil
}

func parseProduct(text string) (int64, bool) {
	product := int64(1)
	for factor := range strings.SplitSeq(text, "*") {
		n, err := strconv.ParseInt(strings.TrimSpace(factor), 0, 64)
		if size := float64(product) * float64(n); err != nil || size > maxNumber || size < -maxNumber {
			return 0, false
		}
		product *= n
	}
	return product, true
}

func applyArgument(l *launch.Launch, f *tree.Func, c clause) error {
	index := slices.IndexFunc(f.Params, func(v *tree.Var) bool { return v.Name == c.name })
	if index < 0 && (c.name == "global" || c.name == "local" || c.name == "offset") {
		return fmt.Errorf("sizes are written %s(%s)", c.name, c.value)
	} else if index < 0 {
		names := make([]string, len(f.Params))
		for i, v := range f.Params {
			names[i] = v.Name
		}
		return fmt.Errorf("kernel '%s' has no parameter '%s'; it has (%s)", f.Name, c.name, strings.Join(names, ", "))
	}
	arg, t := &l.Args[index], f.Params[index].Type
	arg.Name = c.name
	if t.Kind != tree.Pointer && t.Kind != tree.Image {
		return applyValue(arg, t, c)
	}
	if c.form == '=' && c.value == "NULL" && t.Kind == tree.Pointer && t.Target.Space != tree.Local {
		arg.Kind = launch.NullBuffer
		return nil
	} else if c.form == '=' {
		return fmt.Errorf("'%s' is memory, so it takes a length, as in %s[1024]", c.name, c.name)
	}
	arg.Object = index + 1
	return applyLength(arg, t, c)
}

func applyLength(arg *launch.Arg, t *tree.Type, c clause) error {
	sizes, err := parseSizes(c, 1)
	switch {
	case err != nil:
		return err
	case t.Kind == tree.Image && len(sizes) != t.Dims:
		return fmt.Errorf("image '%s' takes a size for each of its %d dimensions", c.name, t.Dims)
	case t.Kind == tree.Image:
		arg.Kind = launch.ImageArg
		copy(arg.Extent[:], sizes)
	case len(sizes) != 1:
		return fmt.Errorf("'%s' takes one length, which may be a product such as 640*480", c.name)
	case t.Elem.Size == 0 && t.Elem.Kind != tree.Void:
		return fmt.Errorf("the size of the elements of '%s' is not known", c.name)
	default:
		if arg.Kind, arg.Size = launch.Buffer, sym.Scale(sizes[0], max(t.Elem.Size, 1)); t.Target.Space == tree.Local {
			arg.Kind, arg.Object = launch.LocalBytes, 0
		}
	}
	return nil
}

func applyValue(arg *launch.Arg, t *tree.Type, c clause) error {
	switch {
	case !t.IsArithmetic():
		return fmt.Errorf("'%s' is a %s, and only numbers and lengths can be given", c.name, t)
	case c.form != '=':
		return fmt.Errorf("'%s' is a number, so it takes a value, as in %s=16", c.name, c.name)
	case t.IsInteger():
		n, ok := parseProduct(c.value)
		if !ok || t.Wrap(n) != n {
			return fmt.Errorf("'%s' is not a value for the %s '%s'", c.value, t, c.name)
		}
		arg.Kind, arg.Value = launch.Integer, sym.Const(n)
	default:
		x, err := strconv.ParseFloat(strings.TrimSuffix(c.value, "f"), 64)
		if err != nil {
			return fmt.Errorf("'%s' is not a value for the %s '%s'", c.value, t, c.name)
		}
		arg.Kind, arg.Real = launch.Real, x
	}
	return nil
}

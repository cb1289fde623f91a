package config

import (
	"errors"
	"fmt"
	"maps"

	"github.com/cllint/cllint/internal/opencl/framework"
)

// maxDimensions is the most that a launch has.
const maxDimensions = 3

func (c *Config) addFunction(name string, value any) error {
	if len(framework.Parts(name)) == 0 {
		return fmt.Errorf("%q is not the name of a function", name)
	}
	f := &framework.Function{Name: name}
	c.Functions = append(c.Functions, f)
	err := entries(table{
		"returns-kernel": func(value any) error { f.Returns = new(framework.Returns); return returnsKernel(f.Returns)(value) },
		"sets-argument":  func(value any) error { f.Sets = new(framework.Sets); return setsArgument(f.Sets)(value) },
		"sets-arguments": func(value any) error { f.SetsAll = new(framework.SetsAll); return setsArguments(f.SetsAll)(value) },
		"launches":       func(value any) error { f.Launch = new(framework.Launch); return launches(f.Launch)(value) },
	}.apply)(value)
	if err == nil && *f == (framework.Function{Name: name}) {
		return errors.New("say what the function does, with returns-kernel, sets-argument, sets-arguments or launches")
	}
	return err
}

func returnsKernel(r *framework.Returns) setting {
	return table{"name": position(&r.Name), "file": position(&r.File), "options": position(&r.Options), "out": positionOrThis(&r.Out)}.with("name")
}

func setsArgument(s *framework.Sets) setting {
	return table{
		"kernel": positionOrThis(&s.Kernel), "index": position(&s.Index), "size": position(&s.Size), "value": position(&s.Value),
	}.with("kernel", "index", "value")
}

func setsArguments(s *framework.SetsAll) setting {
	return table{
		"kernel": positionOrThis(&s.Kernel), "from": position(&s.From),
		"pairs": typed("true or false", func(on bool) error { s.Pairs = on; return nil }),
	}.with("kernel", "from")
}

func launches(l *framework.Launch) setting {
	return table{
		"kernel": positionOrThis(&l.Kernel), "dimensions": dimensions(l), "global": positions(&l.Global), "local": positions(&l.Local),
	}.with("kernel")
}

func position(p *framework.Position) setting {
	return typed("the position of an argument, such as 1", func(n int64) error {
		const most = 1000
		if n < 1 || n > most {
			return fmt.Errorf("no argument has position %d; the first is 1", n)
		}
		*p = framework.Position(n)
		return nil
	})
}

func positionOrThis(p *framework.Position) setting {
	return func(value any) error {
		if word, ok := value.(string); ok {
			if *p = framework.This; word != "this" {
				return fmt.Errorf("expected the position of an argument or \"this\", found %q", word)
			}
			return nil
		}
		return position(p)(value)
	}
}

func positions(all *[]framework.Position) setting {
	return func(value any) error {
		items, ok := value.([]any)
		if !ok {
			items = []any{value}
		}
		if len(items) == 0 || len(items) > maxDimensions {
			return fmt.Errorf("expected 1 to %d positions, found %d", maxDimensions, len(items))
		}
		*all = make([]framework.Position, len(items))
		for i, item := range items {
			if err := position(&(*all)[i])(item); err != nil {
				return err
			}
		}
		return nil
	}
}

func dimensions(l *framework.Launch) setting {
	always := typed("a number", func(n int64) error {
		if l.FixedDimensions = int(n); n < 1 || n > maxDimensions {
			return fmt.Errorf("a launch has 1 to %d dimensions, not %d", maxDimensions, n)
		}
		return nil
	})
	return func(value any) error {
		if _, ok := value.(map[string]any); ok {
			return table{"always": always}.with("always")(value)
		}
		return position(&l.Dimensions)(value)
	}
}

// Calls returns the names that stand for an OpenCL call wherever they are called: the wrappers, and
// the described functions whose names need no class to tell them from others.
func (c *Config) Calls() map[string]string {
	if len(c.Functions) == 0 {
		return c.Wrappers
	}
	calls := map[string]string{}
	for _, f := range c.Functions {
		calls[f.Name] = f.Name
	}
	maps.Copy(calls, c.Wrappers)
	return calls
}

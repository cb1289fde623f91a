package config

import (
	"fmt"
	"maps"
	"slices"
)

// A setting checks a value and stores it.
type setting func(value any) error

// A table gives the setting of each key.
type table map[string]setting

func (t table) apply(key string, value any) error {
	if err := OneOf("key", key, slices.Sorted(maps.Keys(t))); err != nil {
		return err
	}
	return t[key](value)
}

// with returns the setting for a table that must have some of its keys.
func (t table) with(required ...string) setting {
	return typed("a table", func(values map[string]any) error {
		if err := entries(t.apply)(values); err != nil {
			return err
		}
		for _, key := range required {
			if values[key] == nil {
				return fmt.Errorf("the key %q is missing", key)
			}
		}
		return nil
	})
}

func typed[T any](kind string, store func(T) error) setting {
	return func(value any) error {
		if v, ok := value.(T); ok {
			return store(v)
		}
		return fmt.Errorf("expected %s, found %v", kind, value)
	}
}

func text(store func(string) error) setting { return typed("a string in quotes", store) }

func appendTo(all *[]string) setting {
	return list(func(s string) error { *all = append(*all, s); return nil })
}

func list(store func(string) error) setting {
	return typed("a list of strings", func(items []any) error {
		for _, item := range items {
			if err := text(store)(item); err != nil {
				return under(fmt.Sprint(item), err)
			}
		}
		return nil
	})
}

func entries(store func(key string, value any) error) setting {
	return typed("a table", func(values map[string]any) error {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if err := store(key, values[key]); err != nil {
				return under(key, err)
			}
		}
		return nil
	})
}

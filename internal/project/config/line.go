package config

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A keyError says under which key or list item a fault lies.
type keyError struct {
	error
	key string
}

func under(key string, err error) error {
	if err == nil {
		return nil
	}
	return keyError{error: err, key: key}
}

func keyPath(err error) []string {
	if inner, ok := err.(keyError); ok {
		return append([]string{inner.key}, keyPath(inner.error)...)
	}
	return nil
}

// lineOf returns the line of the key or list item that shares the most with path.
func lineOf(text string, path []string) int {
	s := search{path: path}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var section []string
	items := map[string]int{} // how many tables each [[list]] has so far
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			s.visit(node, section)
		} else {
			section = s.visit(node, nil)
			if list := strings.Join(section, "."); node.Kind == unstable.ArrayTable {
				key := node.Key()
				key.Next()
				section = s.enter(strconv.Itoa(items[list]), key.Node(), section)
				items[list]++
			}
		}
	}
	return 1 + strings.Count(text[:s.offset], "\n")
}

// A search looks through a document for the longest start of a path.
type search struct {
	path    []string
	matched int
	offset  uint32 // of the best match
}

// visit searches a node that lies under some keys, and returns those keys with the node's own.
func (s *search) visit(node *unstable.Node, at []string) []string {
	switch node.Kind {
	case unstable.Table, unstable.ArrayTable, unstable.KeyValue:
		for keys := node.Key(); keys.Next(); {
			at = s.enter(string(keys.Node().Data), keys.Node(), at)
		}
		if node.Kind == unstable.KeyValue {
			s.visit(node.Value(), at)
		}
	case unstable.Array, unstable.InlineTable:
		for i, children := 0, node.Children(); children.Next(); i++ {
			if child := children.Node(); child.Kind == unstable.InlineTable {
				s.visit(child, s.enter(strconv.Itoa(i), child, at))
			} else {
				s.visit(child, at)
			}
		}
	case unstable.String:
		s.enter(string(node.Data), node, at)
	}
	return at
}

// enter adds a key, a string or the number of a table in a list to the keys above it, and notes its place if that is the best match so far.
func (s *search) enter(key string, node *unstable.Node, above []string) []string {
	at := append(slices.Clip(above), key)
	if len(at) > s.matched && len(at) <= len(s.path) && slices.Equal(at, s.path[:len(at)]) {
		s.matched, s.offset = len(at), node.Raw.Offset
	}
	return at
}

package config

import (
	"slices"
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
	for parser.NextExpression() {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			s.visit(node, section)
		} else {
			section = s.visit(node, nil)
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
			at = s.enter(keys.Node(), at)
		}
		if node.Kind == unstable.KeyValue {
			s.visit(node.Value(), at)
		}
	case unstable.Array, unstable.InlineTable:
		for children := node.Children(); children.Next(); {
			s.visit(children.Node(), at)
		}
	case unstable.String:
		s.enter(node, at)
	}
	return at
}

// enter adds a key or a string to the keys above it, and notes its place if that is the best match so far.
func (s *search) enter(node *unstable.Node, above []string) []string {
	at := append(slices.Clip(above), string(node.Data))
	if len(at) > s.matched && len(at) <= len(s.path) && slices.Equal(at, s.path[:len(at)]) {
		s.matched, s.offset = len(at), node.Raw.Offset
	}
	return at
}

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"modernc.org/cc/v4"
)

type param struct {
	name          string
	typ           cType
	role          string
	nullable      bool
	access        []string
	length, start string
}

func (h *headers) functionRows() ([]string, error) {
	names, err := h.coreFunctions()
	if err != nil {
		return nil, err
	}
	var rows []string
	for _, name := range names {
		row, err := h.functionRow(name, h.names[name].Type().(*cc.FunctionType))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		rows = append(rows, row)
	}
	return rows, nil
}

var (
	prototype = regexp.MustCompile(`(?m)^ *(cl[A-Z]\w+)\(`)
	extension = regexp.MustCompile(`(KHR|INTEL)$`)
)

// coreFunctions returns the sorted names of the calls of the core API and of OpenGL sharing.
func (h *headers) coreFunctions() ([]string, error) {
	names := map[string]bool{}
	for _, file := range []string{"cl.h", "cl_gl.h"} {
		text, err := h.text(file)
		if err != nil {
			return nil, err
		}
		for _, match := range prototype.FindAllStringSubmatch(text, -1) {
			if name := match[1]; h.names[name] != nil && !extension.MatchString(name) {
				names[name] = true
			}
		}
	}
	return sortedKeys(names), nil
}

func (h *headers) functionRow(name string, t *cc.FunctionType) (string, error) {
	var params []param
	for _, p := range t.Parameters() {
		if p.Name() != "" {
			params = append(params, h.byConvention(p))
		}
	}
	for paramName, words := range semantics[name] {
		i := indexOf(params, paramName)
		if i < 0 {
			return "", fmt.Errorf("no parameter %s", paramName)
		}
		params[i].apply(words)
	}
	result := spell(t.Result())
	var row strings.Builder
	fmt.Fprintf(&row, "{Name: %q, Result: %s%s, Params: []Param{\n", name, result, traits(name, result))
	for _, p := range params {
		line, err := p.row(params)
		if err != nil {
			return "", err
		}
		row.WriteString(line)
	}
	return row.String() + "}}", nil
}

func traits(name string, result cType) string {
	text := ""
	switch {
	case strings.HasPrefix(name, "clCreate"), name == "clCloneKernel", name == "clLinkProgram":
		text = ", Ownership: Creates"
	case strings.HasPrefix(name, "clRetain"):
		text = ", Ownership: Retains"
	case strings.HasPrefix(name, "clRelease"):
		text = ", Ownership: Releases"
	case strings.HasPrefix(name, "clEnqueue"):
		text = ", Enqueues: true"
	case name == "clFinish", name == "clWaitForEvents":
		text = ", Waits: true"
	}
	if result.name == "cl_int" {
		text += ", Status: true"
	}
	return text
}

// byConvention describes a parameter as far as its type and the headers' regular names do.
func (h *headers) byConvention(declared *cc.Parameter) param {
	p := param{name: declared.Name(), typ: spell(declared.Type())}
	switch {
	case p.typ.name == "cl_event" && p.typ.pointers == 0:
		p.apply("Handle")
	case conventions[p.name] != "" && (p.name != "properties" || p.typ.pointers > 0):
		p.apply(conventions[p.name])
	case strings.HasPrefix(p.name, "blocking_"):
		p.apply("Blocking")
	case p.typ.pointers > 0 && strings.HasSuffix(p.name, "origin"):
		p.apply("Origin read")
	case p.typ.pointers > 0: // left to semantics
	case declared.Type().Kind() == cc.Ptr:
		p.apply("Handle")
	case strings.HasPrefix(p.name, "num_"):
		p.apply("Count")
	case strings.HasSuffix(p.name, "_pitch"):
		p.apply("Pitch")
	case strings.HasSuffix(p.name, "offset"):
		p.apply("Offset")
	case strings.HasSuffix(p.name, "size") && p.typ.name == "size_t":
		p.apply("Size")
	case strings.HasSuffix(p.typ.name, "_flags"), p.typ.name == "cl_device_type", p.name == "properties":
		p.apply("Flags")
	case strings.HasSuffix(p.typ.name, "_mode"), strings.HasSuffix(p.typ.name, "_type"):
		p.apply("Enum")
	default:
		p.apply("Plain")
	}
	return p
}

// apply takes in a description. One that names a role replaces what was known.
func (p *param) apply(words string) {
	for word := range strings.FieldsSeq(words) {
		key, value, _ := strings.Cut(word, "=")
		switch key {
		case "nullable":
			p.nullable = true
		case "read":
			p.access = append(p.access, "Read")
		case "write":
			p.access = append(p.access, "Write")
		case "length":
			p.length = value
		case "start":
			p.start = value
		default:
			*p = param{name: p.name, typ: p.typ, role: word}
		}
	}
}

func (p *param) row(all []param) (string, error) {
	if p.role == "" {
		return "", fmt.Errorf("parameter %s has no role", p.name)
	}
	length, start := indexOf(all, p.length), indexOf(all, p.start)
	if p.length != "" && length < 0 || p.start != "" && start < 0 {
		return "", fmt.Errorf("parameter %s refers to a parameter that does not exist", p.name)
	}
	access := "0"
	if p.access != nil {
		access = strings.Join(p.access, " | ")
	}
	return fmt.Sprintf("{%q, %s, %s, %t, %s, %d, %d},\n", p.name, p.typ, p.role, p.nullable, access, length, start), nil
}

func indexOf(params []param, name string) int {
	return slices.IndexFunc(params, func(p param) bool { return p.name == name })
}

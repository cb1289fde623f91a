package compile

import (
	"math"
	"slices"
	"strings"

	"github.com/cllint/cllint/internal/front/c/ast"
	"github.com/cllint/cllint/internal/front/c/token"
	"github.com/cllint/cllint/internal/kernel/tree"
	"github.com/cllint/cllint/internal/kernel/xref"
)

// anonymous is the name of a struct or union until a typedef gives it one.
const anonymous = "struct {...}"

func (c *checker) record(t *ast.RecordType) *tree.Type {
	if known := c.tags[t]; known != nil {
		return known
	}
	name := anonymous
	var record *tree.Type
	if t.Name != nil {
		name = t.Keyword + " " + t.Name.Ident
		if s := c.symbols[name]; s != nil && (!t.Defined || s.depth == c.depth && s.typ.Fields == nil) {
			record = s.typ.Type
		}
	}
	if record == nil {
		if s := c.symbols[name]; s != nil && s.depth == c.depth && c.unread == 0 && len(c.unknown) == 0 {
			c.forbid(t.Name, "", "%s is defined twice", name)
		}
		record = &tree.Type{Kind: tree.Struct, Name: name, Incomplete: true}
		if t.Keyword == "union" {
			record.Kind = tree.Union
		}
		if t.Name != nil {
			c.declare(name, &symbol{typ: qualified{Type: record}}, false)
		}
		if !t.Defined {
			c.Unit.Records = append(c.Unit.Records, record)
		}
	} else if t.Defined {
		// It returns to the list once it is defined, after the records that it contains.
		c.Unit.Records = slices.DeleteFunc(c.Unit.Records, func(other *tree.Type) bool { return other == record })
	}
	c.tags[t] = record
	c.recorder.record(t, record)
	if t.Defined {
		c.define(record, t)
	}
	return record
}

func (c *checker) define(record *tree.Type, t *ast.RecordType) {
	if t.Name != nil && c.uncertainty.hold(t.Range) {
		c.uncertainty.names[t.Name.Ident] = true
	}
	l := layout{record: record, pack: int64(t.Pack), packed: t.Attrs.Find("packed") != nil, align: 1, known: true}
	complete := true
	for _, member := range t.Members {
		switch member := member.(type) {
		case *ast.VarDecl:
			complete = c.field(&l, member) && complete
		case *ast.TagDecl:
			if inner := c.resolve(member.Type); member.Alone && inner.Name == anonymous {
				l.add("", inner.Type, 0, false)
			}
		case *ast.Bad:
			c.unreadable(member)
			complete = false
		default:
			complete = false
		}
	}
	c.defined[record] = true
	record.Fields, record.Incomplete = l.fields, !complete
	l.finish(c.alignment(t.Attrs))
	c.Unit.Records = append(c.Unit.Records, record)
}

func (c *checker) field(l *layout, d *ast.VarDecl) bool {
	if d.Bits != nil {
		c.reject(d, "", "OpenCL C has no bit-fields")
	}
	q := c.resolve(d.Type)
	if d.Bits != nil || d.Name == nil {
		return false
	}
	c.checkMember(d, q, l.fields)
	// A record that holds itself, or one that is defined later, could form a cycle.
	if inner := q.Innermost(); inner.IsRecord() && inner.Incomplete && inner.Fields == nil {
		q = unresolved
	}
	if q.Volatile {
		c.driver.doubt("its member '" + d.Name.Ident + "' is volatile")
	}
	align := c.alignment(d.Attrs)
	if align == 0 {
		align = q.align
	}
	l.add(d.Name.Ident, q.Type, align, d.Attrs.Find("packed") != nil)
	c.recorder.member(d, l.record, l.fields[len(l.fields)-1])
	if q.Const {
		c.constMembers = append(c.constMembers, l.fields[len(l.fields)-1])
	}
	return true
}

func (c *checker) enum(t *ast.EnumType) *tree.Type {
	if known := c.tags[t]; known != nil {
		return known
	}
	if slices.ContainsFunc(t.Range, func(t token.Token) bool { return strings.Trim(t.Text, "_") == "packed" }) {
		c.driver.doubt("it has a packed enumeration")
	}
	kind := tree.IntType
	next, known, negative := int64(0), true, false
	uncertain := c.uncertainty.hold(t.Range)
	for _, enumerator := range t.Values {
		if enumerator.Value != nil {
			next, known = c.integerConstant(enumerator.Value)
		}
		var value tree.Expr = &tree.Bad{Typed: tree.Typed{T: tree.IntType}, Inert: true, Name: enumerator.Name}
		if known {
			holder := integerType(uint64(max(next, ^next)), next < 0, false, false)
			value = &tree.IntLit{Typed: tree.Typed{T: holder}, Value: next}
			negative = negative || next < 0
			if next > math.MaxUint32 || next < math.MinInt32 {
				kind = tree.LongType
			}
		}
		s := &symbol{value: value}
		c.checkRedeclaration(enumerator.Range, enumerator.Name, s)
		c.declare(enumerator.Name, s, uncertain)
		c.recorder.named(s, xref.Enumerator, enumerator.First(), enumerator.Range)
		next++
	}
	// Compilers choose an unsigned type where they can, which only a twin's arithmetic has to follow.
	if c.driver != nil && !negative && len(t.Values) > 0 {
		kind = tree.IntOf(kind.Size, true)
	}
	if t.Name != nil && len(t.Values) > 0 {
		s := &symbol{typ: qualified{Type: kind}}
		c.declare("enum "+t.Name.Ident, s, false)
		c.recorder.named(s, xref.Enum, t.Name.Last(), t.Range)
	} else if t.Name != nil && c.symbols["enum "+t.Name.Ident] != nil {
		kind = c.symbols["enum "+t.Name.Ident].typ.Type
		c.recorder.name(c.symbols["enum "+t.Name.Ident], t.Name)
	}
	c.tags[t] = kind
	return kind
}

// findField returns the path to a member, through anonymous members.
func findField(record *tree.Type, name string) []int {
	for i, field := range record.Fields {
		if field.Name == name {
			return []int{i}
		}
		if field.Name == "" {
			if rest := findField(field.Type, name); rest != nil {
				return append([]int{i}, rest...)
			}
		}
	}
	return nil
}

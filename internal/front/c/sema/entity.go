package sema

import (
	"github.com/cllint/cllint/internal/front/c/types"
	"github.com/cllint/cllint/internal/host/ir"
)

// An EntityKind says what a name stands for.
type EntityKind uint8

// The kinds.
const (
	TypeEntity EntityKind = iota
	ConstantEntity
	LocalEntity
	GlobalEntity
	FieldEntity
	FunctionEntity
	NamespaceEntity
	TemplateEntity
	PackEntity
)

// An Entity is the meaning of a name, or an argument of a template.
type Entity struct {
	Kind EntityKind
	Type *types.Type

	Known bool // a constant or variable has a Value
	Value int64
	// param is the template parameter that a constant or a pack stands in for, in a pattern.
	param string

	Local    *Local
	Global   *Global
	Class    *Class         // that has the field
	Path     []*types.Field // to the field, through anonymous members
	Funcs    []*Function
	scope    *Scope    // of a namespace
	Template *Template // also of the name of an instance within itself
	Pack     []*Entity
}

// IsVariable reports whether e has storage.
func (e *Entity) IsVariable() bool {
	return e.Kind == LocalEntity || e.Kind == GlobalEntity || e.Kind == FieldEntity
}

func (e *Entity) isTypeOrConstant() bool { return e.Kind == TypeEntity || e.Kind == ConstantEntity }

func (e *Entity) isDependent() bool { return e != nil && e.Type != nil && e.Type.Dependent }

func typeArg(t *types.Type) *Entity { return &Entity{Type: t} }

// A Local is the storage of a variable in a function.
type Local struct {
	Owner *ir.Func
	Index int32
	Size  ir.Operand // of an array whose length is not constant
}

// NoteConstant remembers the value of a const integer, for array lengths and template arguments.
func (e *Entity) NoteConstant(init Operand) {
	if init = init.single(); init.Known && e.Type.Const && e.Type.IsInteger() {
		e.Known, e.Value = true, e.Type.Wrap(init.Value)
	}
}

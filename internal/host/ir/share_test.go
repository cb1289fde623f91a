package ir

import (
	"reflect"
	"testing"
)

func loading(size int64) *Unit {
	instrs := []Instr{{Op: Load, Dst: 2, A: R(1), Type: &Type{Kind: Int, Name: "word", Size: size}}, {Op: Return}}
	return &Unit{Funcs: []*Func{{Name: "get", Blocks: []Block{{Instrs: instrs}}}}}
}

func TestOnlyEqualCodeIsShared(t *testing.T) {
	var pool CodePool
	first, equal, wider := loading(4), loading(4), loading(8)
	for _, unit := range []*Unit{first, equal, wider} {
		pool.Share(unit)
	}
	if &equal.Funcs[0].Blocks[0] != &first.Funcs[0].Blocks[0] {
		t.Error("equal functions have a copy each")
	}
	if !reflect.DeepEqual(wider, loading(8)) {
		t.Errorf("a function that differs in a type became\n%v", wider)
	}
}

func TestSharingComparesEveryField(t *testing.T) {
	for value, compared := range map[any]int{new(Instr): 14, new(Call): 9, new(Result): 2} {
		if kind := reflect.TypeOf(value).Elem(); kind.NumField() != compared {
			t.Errorf("%v has %d fields, but the comparer knows %d", kind, kind.NumField(), compared)
		}
	}
}

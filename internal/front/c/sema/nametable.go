package sema

import "slices"

// fewNames is the most names that are searched one by one.
const fewNames = 8

// A nameTable maps names to entities. Most scopes have too few to pay for a map.
type nameTable struct {
	few  []binding
	many map[string]*Entity // replaces few
}

type binding struct {
	name   string
	entity *Entity
}

func (t *nameTable) get(name string) *Entity {
	if t.many != nil {
		return t.many[name]
	}
	for _, b := range t.few {
		if b.name == name {
			return b.entity
		}
	}
	return nil
}

func (t *nameTable) set(name string, e *Entity) {
	switch at := slices.IndexFunc(t.few, func(b binding) bool { return b.name == name }); {
	case t.many != nil:
		t.many[name] = e
	case at >= 0:
		t.few[at].entity = e
	case len(t.few) < fewNames:
		t.few = append(t.few, binding{name: name, entity: e})
	default:
		t.many = map[string]*Entity{name: e}
		for _, b := range t.few {
			t.many[b.name] = b.entity
		}
		t.few = nil
	}
}

package pmap

import (
	"maps"
	"testing"

	"pgregory.net/rapid"
)

func TestForksBehaveAsSeparateMaps(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		forks, models := []*Map[int]{{}}, []map[int]*int{{}}
		for range 60 {
			i, key := rapid.IntRange(0, len(forks)-1).Draw(t, "map"), rapid.IntRange(0, 5000).Draw(t, "key")
			switch rapid.IntRange(0, 5).Draw(t, "action") {
			case 0:
				fork := forks[i].Fork()
				forks, models = append(forks, &fork), append(models, maps.Clone(models[i]))
			case 1:
				forks[i].Set(key, nil)
				delete(models[i], key)
			default:
				forks[i].Set(key, &key)
				models[i][key] = &key
			}
		}
		for i, fork := range forks {
			if got := maps.Collect(fork.All()); !maps.Equal(got, models[i]) {
				t.Fatalf("map %d is %v, want %v", i, got, models[i])
			}
			patched := maps.Clone(models[0])
			for key, pair := range Diff(forks[0], fork) {
				if patched[key] = pair[1]; pair[1] == nil {
					delete(patched, key)
				}
				if pair[0] == pair[1] || pair[1] != fork.Get(key) {
					t.Fatalf("key %d is no difference", key)
				}
			}
			if !maps.Equal(patched, models[i]) {
				t.Fatalf("the difference from map 0 does not give map %d", i)
			}
		}
	})
}

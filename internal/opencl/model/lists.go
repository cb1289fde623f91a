package model

import "slices"

// appendBounded returns a new list that ends in item, without the oldest items beyond the limit.
func appendBounded[T any](list []T, item T, limit int) []T {
	return append(slices.Clip(list[max(0, len(list)+1-limit):]), item)
}

// without returns the list less the items that match, and leaves the original alone.
func without[T any](list []T, match func(T) bool) []T {
	if !slices.ContainsFunc(list, match) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), match)
}

// withoutItem returns the list less item i, and leaves the original alone.
func withoutItem[T any](list []T, i int) []T { return slices.Concat(list[:i], list[i+1:]) }

// edited returns the list with the items that match edited, and leaves the original alone.
func edited[T any](list []T, match func(T) bool, edit func(*T)) []T {
	if !slices.ContainsFunc(list, match) {
		return list
	}
	list = slices.Clone(list)
	for i := range list {
		if match(list[i]) {
			edit(&list[i])
		}
	}
	return list
}

// Package thin is a dependency of which inlining leaves no function.
package thin

func Do(f func()) { f() }

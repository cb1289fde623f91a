// Package stress takes damaged, extreme and oddly saved projects through a whole check.
// It holds tests only; docs/robustness.md has their commands and results.
package stress

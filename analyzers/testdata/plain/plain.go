// Package plain has no OpenCL in reach, and so gets no fact.
package plain

func Twice(n int) int { return 2 * n }

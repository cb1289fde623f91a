// Package util has nothing to do with devices.
package util

func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

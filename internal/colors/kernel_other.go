//go:build !(amd64 || arm64) || purego

package colors

func vectorKernels() []Kernel { return nil }

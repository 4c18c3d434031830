//go:build !amd64 || purego

package lanes

func vectorKernels() []Kernel { return nil }

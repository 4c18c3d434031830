//go:build !(darwin || dragonfly || freebsd || linux || netbsd || openbsd || windows)

package atomicfile

func lock(string) (func(), error) { return func() {}, nil }

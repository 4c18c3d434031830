// Package docs has no code, only the manual and the tests that keep it true.
package docs

//go:generate go test . -update

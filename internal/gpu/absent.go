//go:build !opencl || !cgo

package gpu

import (
	"context"

	"github.com/backtrack/backtrack/internal/colors"
)

type deviceID struct{}

func listDevices() ([]Device, error) { return nil, ErrNotBuilt }

func (Device) run(context.Context, *colors.Board, int, Worker) error { return ErrNotBuilt }

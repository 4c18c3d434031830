package halt

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestAwaitTakesAResultThatComesWithinItsPatience(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	got, err := Await(ctx, time.Hour, func() (int, error) {
		time.Sleep(10 * time.Millisecond)
		return 7, errors.ErrUnsupported
	})
	if got != 7 || !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("got %d, %v", got, err)
	}
}

package gpu

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/backtrack/backtrack/internal/halt"
)

func TestNamesOfDevices(t *testing.T) {
	t.Parallel()
	all := []Device{{Name: "Card A", IsGPU: true}, {Name: "Card B", IsGPU: true}, {Name: "A gpu emulator"}}
	for name, want := range map[string]string{
		"gpu":    "[Card A Card B] <nil>",
		"card b": "[Card B] <nil>",
		"EMU":    "[A gpu emulator] <nil>",
		"Card C": `[] there is no device "Card C"; OpenCL offers "Card A", "Card B", "A gpu emulator"`,
	} {
		found, err := match(all, name)
		var names []string
		for _, device := range found {
			names = append(names, device.Name)
		}
		if got := fmt.Sprint(names, err); got != want {
			t.Errorf("%s: got %s", name, got)
		}
	}
	if _, err := match(nil, "gpu"); !errors.Is(err, ErrNoDevice) || !strings.Contains(err.Error(), "driver") {
		t.Errorf("without a driver: got %v", err)
	}
}

func TestACardThatTwoDriversOfferIsFoundOnce(t *testing.T) {
	t.Parallel()
	all := []Device{
		{Name: "first", Vendor: 1}, {Name: "its twin", Vendor: 1}, {Name: "the first again", Vendor: 1, Driver: 1},
		{Name: "second", Vendor: 2, Driver: 1, Address: "a"},
		{Name: "the second again", Vendor: 3, Driver: 2, Address: "a"},
		{Name: "third", Vendor: 2, Driver: 2, Address: "b"},
	}
	found, _ := match(all, "")
	var names []string
	for _, device := range found {
		names = append(names, device.Name)
	}
	if got := strings.Join(names, ", "); got != "first, its twin, second, third" {
		t.Errorf("got %s", got)
	}
	if found, _ := match(all, "first again"); len(found) != 1 {
		t.Errorf("by its name the other driver gives %v", found)
	}
}

func TestACancelDoesNotWaitForAHungDriver(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	_, err := halt.Await(ctx, patience, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 0, nil
	})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

package draw

import (
	"fmt"
	"strings"
)

// A track is where one part of an animation is at each tick at which it changes course.
type track struct {
	ticks  []int
	places []string
}

func (t *track) at(tick int, x, y float64) {
	t.ticks, t.places = append(t.ticks, tick), append(t.places, fmt.Sprintf("%.0f %.0f", x, y))
}

// jumps makes an animation go from place to place without gliding.
const jumps = ` calcMode="discrete"`

// animation returns the element that moves its parent along the track, in a
// loop that ends at the given tick.
func (t *track) animation(end int, secondsPerTick float64, mode string) string {
	times := make([]string, len(t.ticks))
	for i, tick := range t.ticks {
		times[i] = fmt.Sprintf("%.5g", float64(tick)/float64(end))
	}
	return fmt.Sprintf(`<animateTransform attributeName="transform" type="translate"%s dur="%.1fs" repeatCount="indefinite" keyTimes="%s" values="%s"/>`,
		mode, float64(end)*secondsPerTick, strings.Join(times, ";"), strings.Join(t.places, ";"))
}

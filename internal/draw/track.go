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
	t.ticks = append(t.ticks, tick)
	t.places = append(t.places, fmt.Sprintf("%.0f %.0f", x, y))
}

// jump is at, but replaces a place that the track already has for this tick.
func (t *track) jump(tick int, x, y float64) {
	last := len(t.ticks) - 1
	if last >= 0 && t.ticks[last] == tick {
		t.ticks = t.ticks[:last]
		t.places = t.places[:last]
	}
	t.at(tick, x, y)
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
	timing := fmt.Sprintf(`dur="%.1fs" repeatCount="indefinite"`, float64(end)*secondsPerTick)
	course := fmt.Sprintf(`keyTimes="%s" values="%s"`, strings.Join(times, ";"), strings.Join(t.places, ";"))
	return fmt.Sprintf(`<animateTransform attributeName="transform" type="translate"%s %s %s/>`, mode, timing, course)
}

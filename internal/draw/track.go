package draw

import (
	"fmt"
	"strings"
)

// A track is the path of one moving shape in an animation. It lists the ticks (units of time) at
// which the shape changes course, and the shape's position at each of those ticks.
type track struct {
	ticks  []int
	places []string
}

// at adds a position to the track. It replaces the last position if that position has the same tick.
func (t *track) at(tick int, x, y float64) {
	last := len(t.ticks) - 1
	if last >= 0 && t.ticks[last] == tick {
		t.ticks = t.ticks[:last]
		t.places = t.places[:last]
	}
	t.ticks = append(t.ticks, tick)
	t.places = append(t.places, fmt.Sprintf("%.0f %.0f", x, y))
}

// jumps is the mode that makes a shape jump between positions instead of gliding.
const jumps = ` calcMode="discrete"`

// animation returns an SVG element that moves its parent element along the track. The motion
// repeats, and each loop ends at the tick end.
func (t *track) animation(end int, secondsPerTick float64, mode string) string {
	times := make([]string, len(t.ticks))
	for i, tick := range t.ticks {
		times[i] = fmt.Sprintf("%.5g", float64(tick)/float64(end))
	}
	timing := fmt.Sprintf(`dur="%.1fs" repeatCount="indefinite"`, float64(end)*secondsPerTick)
	course := fmt.Sprintf(`keyTimes="%s" values="%s"`, strings.Join(times, ";"), strings.Join(t.places, ";"))
	return fmt.Sprintf(`<animateTransform attributeName="transform" type="translate"%s %s %s/>`, mode, timing, course)
}

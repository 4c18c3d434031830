package main

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/backtrack/backtrack"
)

// A pace is how fast this run of a count finishes its tasks.
type pace struct {
	began      time.Time
	elapsed    time.Duration
	doneBefore uint64 // when the count was resumed
	done, all  uint64
}

func (p *pace) note(tally backtrack.Tally, now time.Time) {
	p.done, p.all = tally.Tasks()
	if p.began.IsZero() {
		p.began = now
		p.doneBefore = p.done
	}
	p.elapsed = now.Sub(p.began)
}

func (p pace) isKnown() bool { return p.done > p.doneBefore }

// timeFor words how long so many tasks would take.
func (p pace) timeFor(tasks float64) string {
	return roughly(p.elapsed.Seconds() * tasks / float64(p.done-p.doneBefore))
}

func (p pace) timeLeft() string { return p.timeFor(float64(p.all - p.done)) }

// forecast words how long the rest of this part will take, and a whole count of so many.
func (p pace) forecast(parts int) string {
	const fewTasks = 10 // they differ severalfold, and those that were cut short count for nothing
	gained := p.done - p.doneBefore
	if !p.isKnown() {
		return "no task finished in this run, so its pace is not known"
	}
	forecast := "at this run's pace the rest takes about " + p.timeLeft()
	if parts > 1 {
		forecast += fmt.Sprintf(", and all %d parts about %s", parts, p.timeFor(float64(p.all)*float64(parts)))
	}
	if gained < fewTasks {
		forecast += ", judging by only " + plural(gained, "task")
	}
	return forecast
}

// roughly words a time in the largest unit of which it has two.
func roughly(seconds float64) string {
	const minute, hour, day, year = 60, 3600, 24 * 3600, 365.25 * 24 * 3600
	for _, unit := range []struct {
		name    string
		seconds float64
	}{{"years", year}, {"days", day}, {"hours", hour}, {"minutes", minute}} {
		amount := seconds / unit.seconds
		switch {
		case amount >= 10:
			return fmt.Sprintf("%.0f %s", amount, unit.name)
		case amount >= 2:
			return fmt.Sprintf("%.1f %s", amount, unit.name)
		}
	}
	return plural(uint64(math.Ceil(seconds)), "second")
}

// A progressBar draws one line on a terminal, and nothing elsewhere.
type progressBar struct {
	console
	drawn int // the length of the line on the screen
}

func (p *progressBar) show(done float64, pace pace) {
	// A count that is over in a moment needs no bar.
	if p.logWidth == nil || pace.elapsed <= 250*time.Millisecond {
		return
	}
	left := ""
	if pace.isKnown() {
		left = "  " + pace.timeLeft() + " left"
	}
	room := p.logWidth() - 1 // some terminals wrap on reaching the last column
	line := progressLine(done, left, room)
	p.drawn = min(room, max(p.drawn, len(line)))
	p.logf("\r%-*s", p.drawn, line)
}

func (p *progressBar) erase() {
	if p.drawn > 0 {
		p.logf("\r%*s\r", min(p.drawn, p.logWidth()-1), "")
	}
}

// progressLine fits the room by a shorter bar, then by none, and then without the time left.
func progressLine(done float64, left string, room int) string {
	const shortestBar, longestBar = 5, 30
	share := fmt.Sprintf("%5.1f%%", 100*done)
	text := share + left
	width := min(longestBar, room-len("[] ")-len(text))
	switch {
	case width >= shortestBar:
		bar := strings.Repeat("#", int(done*float64(width)))
		return fmt.Sprintf("[%-*s] %s", width, bar, text)
	case len(text) <= room:
		return text
	}
	return share[:min(len(share), room)]
}

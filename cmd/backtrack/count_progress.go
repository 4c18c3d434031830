package main

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/backtrack/backtrack"
)

// A pace measures how fast this run of a count finishes its tasks, which are the pieces of work
// that the count is divided into.
type pace struct {
	began      time.Time
	elapsed    time.Duration
	doneBefore uint64 // This many tasks were already done when this run began.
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

// timeFor returns, in words, how long the given number of tasks would take at this pace.
func (p pace) timeFor(tasks float64) string {
	return roughly(p.elapsed.Seconds() * tasks / float64(p.done-p.doneBefore))
}

func (p pace) timeLeft() string { return p.timeFor(float64(p.all - p.done)) }

// forecast returns a sentence that estimates the time left in this part of the count. If the count
// has several parts, the sentence also estimates the time for all of them.
func (p pace) forecast(parts int) string {
	// An estimate from fewer tasks than this is unreliable: some tasks take several times as long
	// as others, and the work on an unfinished task is not counted.
	const fewTasks = 10
	gained := p.done - p.doneBefore
	if !p.isKnown() {
		return "no task finished in this run, so the time left is not known"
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

// roughly formats a duration in the largest unit that gives a number of at least 2.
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

// A progressBar shows progress on one line of standard error. It draws nothing unless
// standard error is a terminal.
type progressBar struct {
	console
	drawn int // drawn is the length of the line that is on the screen.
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
	p.draw(progressLine(done, left, p.logWidth()-1))
}

func (p *progressBar) draw(line string) {
	if p.logWidth != nil {
		room := p.logWidth() - 1 // Some terminals wrap on reaching the last column.
		p.drawn = min(room, max(p.drawn, len(line)))
		p.logf("\r%-*.*s", p.drawn, room, line)
	}
}

func (p *progressBar) erase() {
	if p.drawn > 0 {
		p.logf("\r%*s\r", min(p.drawn, p.logWidth()-1), "")
	}
}

// progressLine returns a line of at most room characters. To make the line fit, it first shortens
// the bar, then drops the bar, and then drops the time left.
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

package main

import (
	"fmt"
	"strings"
	"time"
)

// A progressBar draws one line on a terminal, and nothing elsewhere.
type progressBar struct {
	console
	began   time.Time
	beganAt float64 // the share that was done before the count was resumed
	drawn   int     // the length of the line on the screen
}

func (p *progressBar) show(done float64) {
	if p.began.IsZero() {
		p.began = time.Now()
		p.beganAt = done
	}
	elapsed := time.Since(p.began)
	// A count that is over in a moment needs no bar.
	if p.logWidth == nil || elapsed <= 250*time.Millisecond {
		return
	}
	room := p.logWidth() - 1 // some terminals wrap on reaching the last column
	line := progressLine(done, timeLeft(done, done-p.beganAt, elapsed), room)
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

// timeLeft estimates it from the share gained in the time elapsed.
func timeLeft(done, gained float64, elapsed time.Duration) string {
	if gained <= 0 {
		return ""
	}
	const day = 24 * 3600 // in seconds
	const year = 365.25 * day
	seconds := elapsed.Seconds() * (1 - done) / gained
	switch {
	case seconds > 2*year:
		return fmt.Sprintf("  %.0f years left", seconds/year)
	case seconds > 2*day:
		return fmt.Sprintf("  %.0f days left", seconds/day)
	default:
		return fmt.Sprintf("  %v left", time.Duration(seconds+0.5)*time.Second)
	}
}

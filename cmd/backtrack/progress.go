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
	beganAt float64 // the share that an earlier sitting did
	drawn   int     // the length of the line on the screen
}

func (p *progressBar) show(done float64) {
	if p.began.IsZero() {
		p.began, p.beganAt = time.Now(), done
	}
	// A count that is over in a moment needs no bar.
	if elapsed := time.Since(p.began); p.logIsScreen && elapsed > 250*time.Millisecond {
		line := progressLine(done, done-p.beganAt, elapsed)
		p.logf("\r%-*s", p.drawn, line)
		p.drawn = max(p.drawn, len(line))
	}
}

func (p *progressBar) erase() {
	if p.drawn > 0 {
		p.logf("\r%*s\r", p.drawn, "")
	}
}

// progressLine foretells the time left from the share gained in the time elapsed.
func progressLine(done, gained float64, elapsed time.Duration) string {
	const width = 30
	line := fmt.Sprintf("[%-*s] %5.1f%%", width, strings.Repeat("#", int(done*width)), 100*done)
	if gained <= 0 {
		return line
	}
	const day, year = 24 * 3600, 365.25 * 24 * 3600
	switch seconds := elapsed.Seconds() * (1 - done) / gained; {
	case seconds > 2*year:
		return line + fmt.Sprintf("  %.0f years left", seconds/year)
	case seconds > 2*day:
		return line + fmt.Sprintf("  %.0f days left", seconds/day)
	default:
		return line + fmt.Sprintf("  %v left", time.Duration(seconds+0.5)*time.Second)
	}
}

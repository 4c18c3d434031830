package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Panel is one plot of node counts against the board size N.
type Panel struct {
	Title string
	Nodes [][]Count // Nodes has a list for each strategy, starting at N=1.
}

const (
	plotWidth, plotHeight = 340.0, 280.0
	axisWidth             = 64.0
)

// Chart returns the SVG of panels side by side, with a line for each name.
func Chart(title string, names []string, panels []Panel) string {
	var c canvas
	const top = header + 24
	for i, panel := range panels {
		c.add(`<g transform="translate(%.0f %d)">`, margin+axisWidth+float64(i)*(plotWidth+axisWidth+margin), top)
		c.panel(panel)
		c.add(`</g>`)
	}
	width := margin + float64(max(len(panels), 1))*(plotWidth+axisWidth+margin)
	x, y := margin+axisWidth, top+plotHeight+60
	for i, name := range names {
		fits := x+textWidth(name, 12)+40 <= width
		if !fits && x > margin+axisWidth {
			x = margin + axisWidth
			y += 20
		}
		x = c.key(x, y, `<path d="M-11 0H11" `+lineStyle(i)+`/>`+marker(i, 0, 0), name)
	}
	return c.finish(title, width, y+margin)
}

func (c *canvas) panel(p Panel) {
	scale := newLogScale(slices.Concat(p.Nodes...))
	sizes := 2 // The axis spans at least two sizes, so that its length is not zero.
	for _, nodes := range p.Nodes {
		sizes = max(sizes, len(nodes))
	}
	x := func(size int) float64 { return plotWidth * float64(size-1) / float64(sizes-1) }
	y := func(place float64) float64 { return plotHeight * (1 - place) }

	c.text(plotWidth/2, -12, "middle", ink, p.Title)
	scale.ticks(func(place float64, label string) {
		c.add(`<path d="M0 %.1fH%.0f" stroke="%s"/>`, y(place), plotWidth, faint)
		c.text(-8, y(place)+4, "end", muted, label)
	})
	every := max(1+(sizes-1)/14, labelStep(sizes, x(2)))
	for size := 1; size <= sizes; size++ {
		if size%every == 0 {
			c.text(x(size), plotHeight+18, "middle", muted, strconv.Itoa(size))
		}
	}
	c.text(plotWidth/2, plotHeight+36, "middle", muted, "N")
	c.add(`<g transform="rotate(-90)">`)
	c.text(-plotHeight/2, 12-axisWidth, "middle", muted, "nodes (log scale)")
	c.add(`</g>`)

	for i, nodes := range p.Nodes {
		var points, markers strings.Builder
		endLine := func() {
			if points.Len()+markers.Len() > 0 {
				c.add(`<polyline points="%s" fill="none" %s/>%s`, points.String(), lineStyle(i), markers.String())
			}
			points.Reset()
			markers.Reset()
		}
		for j, n := range nodes {
			px, py := x(j+1), y(scale.place(n))
			if !n.Missing && (sizes <= 60 || n.Capped) {
				markers.WriteString(marker(i, px, py))
			}
			if n.Capped || n.Missing { // The count is unknown, so the line must not pass through it.
				endLine()
			} else {
				fmt.Fprintf(&points, "%.1f,%.1f ", px, py)
			}
		}
		endLine()
	}
}

// lineStyle returns the style of line number i. Lines often coincide, so they differ in their
// dashes and markers as well as in color.
func lineStyle(i int) string {
	patterns := [...]string{"none", "6 3", "2 3"}
	color := palette[i%len(palette)]
	pattern := patterns[i%len(patterns)]
	return fmt.Sprintf(`stroke="%s" stroke-width="2" stroke-linejoin="round" stroke-dasharray="%s"`, color, pattern)
}

func marker(i int, x, y float64) string {
	shapes := [...]string{"m-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0", "m-2.5-2.5h5v5h-5z", "m0-3.5l3.5 6h-7z"}
	return fmt.Sprintf(`<path d="M%.1f %.1f%s" fill="%s"/>`, x, y, shapes[i%len(shapes)], palette[i%len(palette)])
}

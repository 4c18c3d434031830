package draw

import (
	"fmt"
	"slices"
)

// A Box is the distribution of one strategy's node counts on one board.
type Box struct {
	Group, Name string   // Group names the board, and Name names the strategy.
	Quartiles   [5]Count // These are the minimum, the three quartiles and the maximum.
	Remark      string
}

// BoxPlot returns the SVG of a box plot with one horizontal box on each line. Consecutive boxes
// with the same Group share a label.
func BoxPlot(title string, boxes []Box) string {
	const (
		leastStep  = 42.0 // A step of the axis has room for "100M" beside "capped".
		lineHeight = 18.0
		groupGap   = 8.0
	)
	var counts []Count
	var names []string
	var groupWidth, nameWidth, remarkWidth float64
	for _, box := range boxes {
		counts = append(counts, box.Quartiles[:]...)
		if !slices.Contains(names, box.Name) {
			names = append(names, box.Name)
		}
		groupWidth = max(groupWidth, textWidth(box.Group, 12))
		nameWidth = max(nameWidth, textWidth(box.Name, 12))
		remarkWidth = max(remarkWidth, textWidth(box.Remark, 12))
	}
	scale := newLogScale(counts)
	width := max(440, leastStep*float64(scale.steps()))
	left := 2*margin + groupWidth + nameWidth
	top := header + 24.0
	x := func(n Count) float64 { return left + width*scale.place(n) }

	var rows canvas
	y := top
	for i, box := range boxes {
		if i == 0 || box.Group != boxes[i-1].Group {
			y += groupGap
			rows.text(margin, y+13, "start", ink, box.Group)
		}
		color := palette[slices.Index(names, box.Name)%len(palette)]
		rows.text(left-12, y+13, "end", color, box.Name)
		rows.boxAndWhiskers(box.Quartiles, x, y, color)
		if box.Remark != "" {
			rows.text(left+width+12, y+13, "start", muted, box.Remark)
		}
		y += lineHeight
	}
	y += groupGap

	var c canvas
	scale.ticks(func(place float64, label string) {
		c.add(`<path d="M%.1f %.0fV%.0f" stroke="%s"/>`, left+width*place, top, y, faint)
		c.text(left+width*place, top-6, "middle", muted, label)
		c.text(left+width*place, y+16, "middle", muted, label)
	})
	c.text(left+width/2, y+34, "middle", muted, "nodes (log scale)")
	c.WriteString(rows.String())
	return c.finish(title, left+width+12+remarkWidth+margin, y+34+margin)
}

// boxAndWhiskers draws the range, the middle half and the median.
func (c *canvas) boxAndWhiskers(q [5]Count, x func(Count) float64, y float64, color string) {
	least, lower, median, upper, most := q[0], q[1], q[2], q[3], q[4]
	c.add(`<path d="M%.1f %.0fH%.1f" stroke="%s" stroke-dasharray="%s"/>`, x(least), y+9, x(most), color, dashes(most))
	outline := fmt.Sprintf("M%.1f %.0fH%.1fv10H%.1[1]fz", x(lower), y+4, x(upper))
	c.add(`<path d="%s" fill="%s" fill-opacity=".3" stroke="%[2]s" stroke-dasharray="%s"/>`,
		outline, color, dashes(upper))
	c.add(`<path d="M%.1f %.0fv14" stroke="%s" stroke-width="3"/>`, x(median), y+2, color)
}

// dashes returns the dash pattern for a shape that ends at the given count. The shape is dashed if
// that search hit the node limit, since the shape's true length is then unknown.
func dashes(end Count) string {
	if end.Capped {
		return "2 3"
	}
	return "none"
}

package draw

import "slices"

// A Box is the spread of one strategy's nodes on one board.
type Box struct {
	Group, Name string   // the board and the strategy
	Quartiles   [5]Count // from the least to the most
	Remark      string
}

// BoxPlot returns the SVG of one box to a line, with those of a group together.
func BoxPlot(title string, boxes []Box) string {
	const width, lineHeight, groupGap = 440.0, 18.0, 8.0
	var counts []Count
	var names []string
	var groupWidth, nameWidth, remarkWidth float64
	for _, box := range boxes {
		if counts = append(counts, box.Quartiles[:]...); !slices.Contains(names, box.Name) {
			names = append(names, box.Name)
		}
		groupWidth, nameWidth = max(groupWidth, textWidth(box.Group, 12)), max(nameWidth, textWidth(box.Name, 12))
		remarkWidth = max(remarkWidth, textWidth(box.Remark, 12))
	}
	scale := newLogScale(counts)
	left, top := 2*margin+groupWidth+nameWidth, header+24.0
	x := func(n Count) float64 { return left + width*scale.place(n) }

	var rows canvas
	y := top
	for i, box := range boxes {
		if i == 0 || box.Group != boxes[i-1].Group {
			y += groupGap
			rows.text(margin, y+13, "start", ink, box.Group)
		}
		color, q := palette[slices.Index(names, box.Name)%len(palette)], box.Quartiles
		rows.text(left-12, y+13, "end", color, box.Name)
		dashes := map[bool]string{false: "none", true: "2 3"} // a shape that ends in the cap has no known length
		rows.add(`<path d="M%.1f %.0fH%.1f" stroke="%s" stroke-dasharray="%s"/>`, x(q[0]), y+9, x(q[4]), color, dashes[q[4].Capped])
		rows.add(`<path d="M%.1f %.0fH%.1fv10H%.1[1]fz" fill="%[4]s" fill-opacity=".3" stroke="%[4]s" stroke-dasharray="%s"/>`, x(q[1]), y+4, x(q[3]), color, dashes[q[3].Capped])
		rows.add(`<path d="M%.1f %.0fv14" stroke="%s" stroke-width="3"/>`, x(q[2]), y+2, color)
		if box.Remark != "" {
			rows.text(left+width+12, y+13, "start", muted, box.Remark)
		}
		y += lineHeight
	}
	y += groupGap

	var c canvas
	for place, label := range scale.ticks() {
		c.add(`<path d="M%.1f %.0fV%.0f" stroke="%s"/>`, left+width*place, top, y, faint)
		c.text(left+width*place, top-6, "middle", muted, label)
		c.text(left+width*place, y+16, "middle", muted, label)
	}
	c.text(left+width/2, y+34, "middle", muted, "nodes (log scale)")
	c.WriteString(rows.String())
	return c.finish(title, left+width+12+remarkWidth+margin, y+34+margin)
}

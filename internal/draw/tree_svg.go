package draw

import (
	"fmt"
	"slices"
)

const (
	levelHeight = 44
	nodeHeight  = 20
	foldHeight  = 18 // This is the height of the triangle that stands for a hidden subtree.
)

// SVG returns the tree with its root on top, and each parent centered on its children. Several
// roots stand side by side.
func (t Tree) SVG() string {
	nodeWidth := 0.0
	deepest := 0
	for _, node := range t.Nodes {
		nodeWidth = max(nodeWidth, textWidth(node.label(), 11)+2, textWidth(fmt.Sprint(node.Folded.Nodes), 12))
		deepest = max(deepest, node.Depth)
	}
	parents := t.parents()
	slots, leaves := t.slots(parents)
	const minWidth = 330 // The legend needs this much width.
	pitch := max(nodeWidth+4, minWidth/leaves)
	place := func(i int) (x, y float64) {
		return margin + (slots[i]+0.5)*pitch, float64(header + nodeHeight/2 + t.Nodes[i].Depth*levelHeight)
	}

	var c canvas
	for i, parent := range parents {
		if i == parent {
			continue
		}
		x1, y1 := place(parent)
		x2, y2 := place(i)
		style := `stroke="#8c959f"`
		if t.Nodes[i].isRefused() {
			style = `stroke="` + purple + `" stroke-dasharray="2 3"`
		}
		c.add(`<path d="M%.1f %.0fL%.1f %.0f" %s/>`, x1, y1+nodeHeight/2, x2, y2-nodeHeight/2, style)
	}
	for i, node := range t.Nodes {
		x, y := place(i)
		c.add(`<g transform="translate(%.1f %.0f)">`, x, y)
		c.node(node, nodeWidth)
		c.add(`</g>`)
	}

	x, y := t.legend(&c, float64(header+(deepest+1)*levelHeight+4))
	c.text(margin, y+24, "start", muted, t.Notice)
	return c.finish(t.Title, max(x, 2*margin+leaves*pitch, 2*margin+textWidth(t.Notice, 12)), y+24+margin)
}

// node draws a node centered on the origin.
func (c *canvas) node(n Node, width float64) {
	labelColors := [...]string{Inner: ink, DeadEnd: red, Solution: paper, Refused: purple}
	c.add("%s", n.Fate.box(width, nodeHeight))
	c.text(0, 4, "middle", labelColors[n.Fate], n.label())
	if !n.isFolded() {
		return
	}
	const below = nodeHeight/2 + foldHeight
	c.add("%s", triangle(nodeHeight/2, foldHeight))
	c.text(0, below+14, "middle", ink, fmt.Sprint(n.Folded.Nodes))
	solutionColor := green
	if n.Folded.Solutions == 0 {
		solutionColor = muted
	}
	c.text(0, below+28, "middle", solutionColor, fmt.Sprint(n.Folded.Solutions))
}

func triangle(top, height int) string {
	return fmt.Sprintf(`<path d="M0 %dl%d %dh-%[3]dz" fill="%s" stroke="%s"/>`, top, height/2, height, faint, muted)
}

// legend draws the legend at y, or one level lower if the tree has hidden subtrees. It returns the
// legend's right and bottom edges.
func (t Tree) legend(c *canvas, y float64) (right, bottom float64) {
	isFolded := slices.ContainsFunc(t.Nodes, Node.isFolded)
	if isFolded {
		y += levelHeight
	}
	right = margin
	for fate, name := range fateNames {
		if Fate(fate) != Refused || slices.ContainsFunc(t.Nodes, Node.isRefused) {
			right = c.key(right, y, Fate(fate).box(20, 14), name)
		}
	}
	if isFolded {
		y += 22
		right = max(right, c.key(margin, y, triangle(-7, 14), "a subtree: its nodes, and under them its solutions"))
	}
	return right, y
}

// slots returns each node's horizontal position, and the number of leaves. Each leaf has a column
// of its own, and each parent is centered over its children.
func (t Tree) slots(parents []int) (slots []float64, leaves float64) {
	slots = make([]float64, len(t.Nodes))
	lastChild := make([]int, len(t.Nodes))
	for i, parent := range parents {
		if i != parent {
			lastChild[parent] = i
		}
	}
	for i := range slots {
		if i > 0 && i == parents[i] {
			leaves++ // An empty column sets the next root's tree apart.
		}
		if lastChild[i] == 0 {
			slots[i] = leaves
			leaves++
		}
	}
	for i := len(slots) - 1; i >= 0; i-- {
		if lastChild[i] != 0 {
			slots[i] = (slots[i+1] + slots[lastChild[i]]) / 2
		}
	}
	return slots, leaves
}

func (f Fate) box(width, height float64) string {
	styles := [...]string{
		Inner:    `fill="#f3f5f7" stroke="` + muted + `"`,
		DeadEnd:  `fill="#fff1ea" stroke="` + red + `" stroke-dasharray="3 2"`,
		Solution: `fill="` + green + `" stroke="` + green + `"`,
		Refused:  `fill="#f4edfc"`,
	}
	x, y := -width/2, -height/2
	box := fmt.Sprintf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="5" %s/>`, x, y, width, height, styles[f])
	if f == Refused { // A refused square is struck through.
		box += fmt.Sprintf(`<path d="M%.1f %.1fL%.1f %.1f" stroke="%s" opacity=".6"/>`, x+2, -y-2, -x-2, y+2, purple)
	}
	return box
}

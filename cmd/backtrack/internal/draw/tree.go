package draw

import (
	"fmt"
	"strings"
	"unicode"
)

// A Fate is how a node of a search tree turned out.
type Fate int

// The fates.
const (
	Inner Fate = iota
	DeadEnd
	Solution
)

var fateNames = [...]string{Inner: "queen at row,column", DeadEnd: "dead end", Solution: "solution"}

// A Node is one placement, or the root at depth 0.
type Node struct {
	Depth int
	Label string
	Fate  Fate
}

// A Tree is a search tree.
type Tree struct {
	Title  string
	Nodes  []Node // in the order visited, the root first
	Notice string // the line under the tree
}

// parents returns the index of each node's parent. The root is its own.
func (t Tree) parents() []int {
	parents := make([]int, len(t.Nodes))
	var path []int
	for i, node := range t.Nodes {
		path = append(path[:node.Depth], i)
		parents[i] = path[max(node.Depth-1, 0)]
	}
	return parents
}

// Text returns a line for each node, indented by its depth.
func (t Tree) Text() string {
	var text canvas
	for _, node := range t.Nodes {
		fate := ""
		if node.Fate != Inner {
			fate = "  " + fateNames[node.Fate]
		}
		text.add("%s%s%s", strings.Repeat("  ", node.Depth), node.Label, fate)
	}
	text.add("%s", t.Notice)
	return text.String()
}

// DOT returns the tree for Graphviz.
func (t Tree) DOT() string {
	styles := [...]string{
		DeadEnd:  fmt.Sprintf(`, color=%q, fontcolor=%[1]q, style=dashed, tooltip="dead end"`, red),
		Solution: fmt.Sprintf(`, style=filled, fillcolor=%q, fontcolor=white, tooltip="solution"`, green),
	}
	var dot canvas
	dot.add("digraph search {\n\tlabel=%s;\n\tordering=out;", quoteDOT(t.Title+"\n"+t.Notice))
	dot.add("\tnode [shape=box, style=rounded, height=0.3, width=0.5];")
	for i, parent := range t.parents() {
		dot.add("\tn%d [label=%s%s];", i, quoteDOT(t.Nodes[i].Label), styles[t.Nodes[i].Fate])
		if i > 0 {
			dot.add("\tn%d -> n%d;", parent, i)
		}
	}
	dot.add("}")
	return dot.String()
}

// quoteDOT spells a label. Graphviz gives a meaning to \ and to &, and has no escape for a control character.
func quoteDOT(text string) string {
	text = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text)
	if strings.Contains(text, ";") { // an entity may end there
		text = strings.ReplaceAll(text, "&", "&amp;")
	}
	text = strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return unicode.ReplacementChar
		}
		return c
	}, text)
	return `"` + text + `"`
}

// SVG returns the tree with its root on top, and each parent centered on its children.
func (t Tree) SVG() string {
	const levelHeight = 44
	const nodeHeight = 20
	nodeWidth := 0.0
	deepest := 0
	for _, node := range t.Nodes {
		nodeWidth = max(nodeWidth, textWidth(node.Label, 11)+2)
		deepest = max(deepest, node.Depth)
	}
	parents := t.parents()
	slots, leaves := t.slots(parents)
	const minWidth = 330 // that of the legend
	pitch := max(nodeWidth+4, minWidth/leaves)
	place := func(i int) (x, y float64) {
		return margin + (slots[i]+0.5)*pitch, float64(header + nodeHeight/2 + t.Nodes[i].Depth*levelHeight)
	}

	var c canvas
	for i := 1; i < len(t.Nodes); i++ {
		x1, y1 := place(parents[i])
		x2, y2 := place(i)
		c.add(`<path d="M%.1f %.0fL%.1f %.0f" stroke="#8c959f"/>`, x1, y1+nodeHeight/2, x2, y2-nodeHeight/2)
	}
	labelColors := [...]string{Inner: ink, DeadEnd: red, Solution: paper}
	for i, node := range t.Nodes {
		x, y := place(i)
		c.add(`<g transform="translate(%.1f %.0f)">%s`, x, y, node.Fate.box(nodeWidth, nodeHeight))
		c.text(0, 4, "middle", labelColors[node.Fate], node.Label)
		c.add(`</g>`)
	}
	x, y := float64(margin), float64(header+(deepest+1)*levelHeight+4)
	for fate, name := range fateNames {
		x = c.key(x, y, Fate(fate).box(20, 14), name)
	}
	c.text(margin, y+24, "start", muted, t.Notice)
	return c.finish(t.Title, max(x, 2*margin+leaves*pitch, 2*margin+textWidth(t.Notice, 12)), y+24+margin)
}

// slots gives each leaf a column of its own, and each parent the middle of its children.
func (t Tree) slots(parents []int) (slots []float64, leaves float64) {
	slots = make([]float64, len(t.Nodes))
	lastChild := make([]int, len(t.Nodes))
	for i, parent := range parents {
		lastChild[parent] = i
	}
	for i := range slots {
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
	}
	x, y := -width/2, -height/2
	return fmt.Sprintf(`<rect x="%.1f" y="%.1f" width="%.1f" height="%.1f" rx="5" %s/>`, x, y, width, height, styles[f])
}

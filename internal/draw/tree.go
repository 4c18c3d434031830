package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Fate is how a node of a search tree turned out.
type Fate int

// These are the possible fates. An Inner node is neither a dead end nor a solution.
const (
	Inner Fate = iota
	DeadEnd
	Solution
	Refused // The constraint refused the square, so the search does not count it as a node.
)

var fateNames = [...]string{Inner: "queen at row,column", DeadEnd: "dead end", Solution: "solution", Refused: "refused"}

// A Node is the placement of one queen, or a root, which has depth 0.
type Node struct {
	Name   string // Name labels a root, if the tree has one root for each run or round of a search.
	Depth  int
	Square Square
	Fate   Fate
	Folded Counts // Folded counts the nodes below this one, if they are not shown.
}

// Counts holds the totals for a part of a tree.
type Counts struct {
	Nodes     uint64 `json:"nodes"`
	DeadEnds  uint64 `json:"dead_ends"`
	Solutions uint64 `json:"solutions"`
}

func (c Counts) String() string {
	return Plural(c.Nodes, "node") + ", " + Plural(c.DeadEnds, "dead end") + ", " + Plural(c.Solutions, "solution")
}

func (n Node) label() string {
	if n.Depth == 0 {
		return cmp.Or(n.Name, "start")
	}
	return fmt.Sprintf("%d,%d", n.Square.Row, n.Square.Col)
}

func (n Node) isFolded() bool  { return n.Folded.Nodes > 0 }
func (n Node) isRefused() bool { return n.Fate == Refused }

// A Tree is a search tree.
type Tree struct {
	Title  string
	Nodes  []Node // The nodes are in the order visited, starting with a root.
	Notice string // Notice is the line of text under the tree.
}

func (t Tree) withoutRefused() Tree {
	t.Nodes = slices.DeleteFunc(slices.Clone(t.Nodes), Node.isRefused)
	return t
}

// parents returns the index of each node's parent. A root is its own parent.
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
	for _, node := range t.withoutRefused().Nodes {
		fate := ""
		if node.Fate != Inner {
			fate = "  " + fateNames[node.Fate]
		} else if node.isFolded() {
			fate = "  + " + node.Folded.String()
		}
		text.add("%s%s%s", strings.Repeat("  ", node.Depth), node.label(), fate)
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
	t = t.withoutRefused()
	var dot canvas
	dot.add("digraph search {\n\tlabel=%s;\n\tordering=out;", quoteDOT(t.Title+"\n"+t.Notice))
	dot.add("\tnode [shape=box, style=rounded, height=0.3, width=0.5];")
	for i, parent := range t.parents() {
		node := t.Nodes[i]
		label := node.label()
		if node.isFolded() {
			label += "\n+ " + strings.ReplaceAll(node.Folded.String(), ", ", "\n")
		}
		dot.add("\tn%d [label=%s%s];", i, quoteDOT(label), styles[node.Fate])
		if i != parent {
			dot.add("\tn%d -> n%d;", parent, i)
		}
	}
	dot.add("}")
	return dot.String()
}

// quoteDOT quotes text as a Graphviz label. Graphviz treats \ and & specially, so they are escaped.
// It has no escape for control characters, so they are replaced.
func quoteDOT(text string) string {
	text = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text)
	if strings.Contains(text, ";") { // An & is special only in an entity, which ends with a semicolon.
		text = strings.ReplaceAll(text, "&", "&amp;")
	}
	return `"` + printable(text) + `"`
}

// A Branch is a node with its children, for JSON.
type Branch struct {
	Name     string    `json:"name,omitempty"`
	Square   []int     `json:"square,omitempty"`
	DeadEnd  bool      `json:"dead_end,omitempty"`
	Solution bool      `json:"solution,omitempty"`
	Refused  [][]int   `json:"refused,omitempty"`
	Folded   Counts    `json:"folded,omitzero"`
	Children []*Branch `json:"children,omitempty"`
}

// Roots converts the tree to nested branches, and returns the roots.
func (t Tree) Roots() (roots []*Branch) {
	branches := make([]Branch, len(t.Nodes))
	for i, parent := range t.parents() {
		node := t.Nodes[i]
		square := []int{node.Square.Row, node.Square.Col}
		branches[i] = Branch{DeadEnd: node.Fate == DeadEnd, Solution: node.Fate == Solution, Folded: node.Folded}
		switch {
		case i == parent:
			branches[i].Name = node.Name
			roots = append(roots, &branches[i])
		case node.isRefused():
			branches[parent].Refused = append(branches[parent].Refused, square)
		default:
			branches[i].Square = square
			branches[parent].Children = append(branches[parent].Children, &branches[i])
		}
	}
	return roots
}

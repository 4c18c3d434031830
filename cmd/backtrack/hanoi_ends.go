package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/backtrack/backtrack"
)

// positions returns the start and the goal. The numbers of disks and pegs can come from DISKS and
// -pegs, or from a position in -from or -to. If a number is given in several ways, they must agree.
func (f hanoiFlags) positions(others []string) (start, goal *backtrack.Position, _ error) {
	start, startErr := f.position("from", *f.from)
	goal, goalErr := f.position("to", *f.to)
	disks, pegs, sizeErr := f.size(others, cmp.Or(start, goal))
	if err := cmp.Or(startErr, goalErr, sizeErr); err != nil {
		return nil, nil, err
	}
	if start == nil {
		start, startErr = f.towerOn(*f.from, 0, disks, pegs)
	}
	if goal == nil {
		goal, goalErr = f.towerOn(*f.to, backtrack.Peg(pegs-1), disks, pegs)
	}
	if err := cmp.Or(startErr, goalErr); err != nil {
		return nil, nil, err
	}
	return start, goal, f.name(start)
}

func (f hanoiFlags) size(others []string, given *backtrack.Position) (disks, pegs int, err error) {
	if len(others) > 1 || (len(others) == 0 && given == nil) {
		return 0, 0, f.usageError("give one number of DISKS, or a POSITION with -from or -to")
	}
	disks = given.NumDisks()
	if len(others) == 1 {
		disks, err = strconv.Atoi(others[0])
		if err != nil {
			return 0, 0, f.usageError("DISKS is %q; it must be a number from 0 to %d", others[0], backtrack.MaxDisks)
		}
	}
	switch {
	case given == nil:
		return disks, *f.pegs, nil
	case disks != given.NumDisks():
		return 0, 0, f.usageError("DISKS is %d, but the position has %d", disks, given.NumDisks())
	case f.isSet("pegs") && *f.pegs != given.NumPegs():
		return 0, 0, f.usageError("-pegs is %d, but the position has %d", *f.pegs, given.NumPegs())
	}
	return disks, given.NumPegs(), nil
}

// position parses the value of -from or -to. It returns nil if the flag is not set, or if the value
// is the name of a peg.
func (f hanoiFlags) position(name, text string) (*backtrack.Position, error) {
	if !f.isSet(name) || f.isPegName(text) {
		return nil, nil
	}
	position, err := backtrack.ParsePosition(text)
	if err != nil {
		return nil, fmt.Errorf("-%s: %w", name, err)
	}
	return position, nil
}

// isPegName reports whether text is meant as the name of a peg and not as a list of disks, even if
// no peg has that name.
func (f hanoiFlags) isPegName(text string) bool {
	if len(text) == 1 {
		return true
	}
	if !f.isSet("names") || text == "" {
		return false
	}
	hasBrackets := strings.ContainsAny(text, "[(")
	return !hasBrackets || findPeg(f.givenNames(), text) >= 0
}

// towerOn returns the tower on the named peg, or on fallback if there is no name.
func (f hanoiFlags) towerOn(name string, fallback backtrack.Peg, disks, pegs int) (*backtrack.Position, error) {
	tower, err := backtrack.NewTower(disks, pegs, fallback)
	if err != nil || name == "" {
		return tower, err
	}
	if err := f.name(tower); err != nil {
		return nil, err
	}
	if peg := findPeg(pegNames(tower), name); peg >= 0 {
		return backtrack.NewTower(disks, pegs, backtrack.Peg(peg))
	}
	const format = "there is no peg %s: the pegs are %s, and -names gives them other names, as in -names A,B,C"
	return nil, badInput(format, name, strings.Join(pegNames(tower), ", "))
}

func (f hanoiFlags) givenNames() (names []string) {
	for name := range strings.SplitSeq(*f.names, ",") {
		names = append(names, strings.TrimSpace(name))
	}
	return names
}

// name gives p's pegs the names in -names, if that flag is set.
func (f hanoiFlags) name(p *backtrack.Position) error {
	// If -from or -to is C, the user means the middle peg of L, C and R. Setting the names
	// explicitly stops a list of moves from being read as A, B and C, where C is the last peg.
	if !f.isSet("names") && (strings.EqualFold(*f.from, "C") || strings.EqualFold(*f.to, "C")) {
		return p.SetPegNames(pegNames(p)...)
	}
	if !f.isSet("names") {
		return nil
	}
	if err := p.SetPegNames(f.givenNames()...); err != nil {
		return f.usageError("-names: %v", err)
	}
	return nil
}

// findPeg returns the index of name in names, or -1. It prefers an exact match, and otherwise
// ignores case.
func findPeg(names []string, name string) int {
	if peg := slices.Index(names, name); peg >= 0 {
		return peg
	}
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}

func pegNames(position *backtrack.Position) []string {
	names := make([]string, position.NumPegs())
	for peg := range names {
		names[peg] = position.PegName(backtrack.Peg(peg))
	}
	return names
}

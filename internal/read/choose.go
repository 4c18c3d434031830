package read

// This is the only place that chooses between readings. Every form is tried on a passage.
// Those that fit must agree, unless an option speaks for just one of them. The order of the
// table never decides a board: it only picks the error to show when no form fits.

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
)

// A form is one way to write a board.
type form struct {
	name    string
	cut     func(lines []line, o *Options) pieces // It returns nil if the passage is not in this form.
	read    func(lines []line, o *Options) (Board, error)
	options optionGroup // Giving one of these options chooses this form over another that fits.
}

type optionGroup uint8

const (
	noOptions optionGroup = iota
	listOptions
	gridOptions
)

func (g optionGroup) areGiven(o *Options) bool {
	return g == listOptions && (o.hasBase() || o.ByColumn) || g == gridOptions && o.marks() != ""
}

var forms = [...]form{
	{"JSON", cutJSON, readJSON, noOptions},
	{"a CSPLib file", cutCSPLib, readCSPLib, noOptions},
	{"facts", cutFacts, readFacts, noOptions},
	{"a dictionary", cutDictionaries, readDictionary, listOptions},
	{"FEN", cutFEN, readFEN, noOptions},
	{"algebraic squares", cutAlgebraic, readAlgebraic, noOptions},
	{"pairs", cutPairs, readPairs, noOptions},
	{"a size", cutSizeAlone, readSize, noOptions},
	{"a digit for each row", cutDigitStrings, readDigits, listOptions},
	{"a list", cutLists, readList, listOptions},
	{"a flat grid", cutFlatGrids, readFlatGrid, gridOptions},
	{"a grid", cutGrids, readGrid, gridOptions},
}

// An attempt is what one form makes of a passage. It fits if it has no faults.
// It keeps no boards, since there may be millions, but it can read them again.
type attempt struct {
	form
	o      *Options
	pieces pieces

	boards, size int
}

// choose yields each board of a passage, or at least one error.
func choose(lines []line, o *Options) iter.Seq[Reading] {
	var attempts []*attempt
	for _, f := range forms {
		if pieces := f.cut(lines, o); pieces != nil {
			attempts = append(attempts, &attempt{form: f, o: o, pieces: pieces})
		}
	}
	switch len(attempts) {
	case 0:
		return slices.Values([]Reading{refused(cmp.Or(unlikeTheOneAbove(lines), unknownForm(lines[0])))})
	case 1:
		return attempts[0].readings
	}
	fits := slices.DeleteFunc(slices.Clone(attempts), (*attempt).hasFaults)
	if len(fits) == 0 {
		return slices.MaxFunc(attempts, func(a, b *attempt) int { return a.boards - b.boards }).readings
	}
	isUnspoken := func(a *attempt) bool { return !a.options.areGiven(o) }
	if spoken := slices.DeleteFunc(slices.Clone(fits), isUnspoken); len(spoken) > 0 {
		fits = spoken
	}
	first := fits[0]
	for _, other := range fits[1:] {
		if first.boards != other.boards ||
			!slices.EqualFunc(slices.Collect(first.readings), slices.Collect(other.readings), sameBoard) {
			err := refuse(lines[0].number, "starts either %v, or %v", first, other)
			err.Remedies = append(first.remedy(other), other.remedy(first)...)
			return slices.Values([]Reading{refused(err)})
		}
	}
	return first.readings
}

// unlikeTheOneAbove names the first line that has another number of cells than the line above it. It
// returns nil if there is none.
func unlikeTheOneAbove(lines []line) *Error {
	for i, l := range lines[1:] {
		if countCells(l.text) != countCells(lines[i].text) || startsWithBracket(l) != startsWithBracket(lines[i]) {
			return refuse(l.number, "is unlike the line above it: %s", quote(l.text))
		}
	}
	return nil
}

func (a *attempt) readings(yield func(Reading) bool) {
	for piece := range a.pieces {
		r := Reading{Line: int(piece[0].number), piece: piece, lastLine: piece[len(piece)-1].number}
		if r.Board, r.Err = a.read(piece, a.o); r.Err == nil {
			r.Err = r.checkQueens(a.options, a.o)
		}
		if !yield(r) {
			return
		}
	}
}

// hasFaults counts the boards, and reports whether any piece is refused.
func (a *attempt) hasFaults() (hasFault bool) {
	for r := range a.readings {
		if r.Err == nil || errors.Is(r.Err, ErrNoBoard) {
			a.boards, a.size = a.boards+1, r.Size
		} else {
			hasFault = true
		}
	}
	return hasFault
}

func (a *attempt) String() string {
	if a.boards > 1 {
		return fmt.Sprintf("%d boards of size %d, each %s", a.boards, a.size, a.name)
	}
	return fmt.Sprintf("a board of size %d, written as %s", a.size, a.name)
}

// remedy returns the option that would choose this attempt over another, if there is one.
func (a *attempt) remedy(other *attempt) []Remedy {
	switch {
	case a.size != other.size:
		return []Remedy{sizeOf(a.size)}
	case a.options == listOptions && other.options != listOptions:
		return eitherBase()
	case a.options == gridOptions && other.options != gridOptions:
		return []Remedy{{setQueen, "1"}}
	}
	return nil
}

// checkQueens refuses a board of the wrong size, or with a queen that is off it.
func (r *Reading) checkQueens(options optionGroup, o *Options) error {
	if o.Size != 0 && r.Size != o.Size {
		return refuse(r.Line, "starts a board of %d rows, but the size is given as %d", r.Size, o.Size)
	}
	isInColumn0 := func(s Square) bool { return s.Col == 0 }
	for i, queen := range r.Queens {
		const format = "has a queen whose %s %d is off a board of size %d"
		switch {
		case r.has(queen):
		case !r.has(Square{Row: queen.Row}):
			return refuse(r.Lines[i], format, "row", queen.Row, r.Size)
		case options != listOptions || queen.Col < 0:
			return refuse(r.Lines[i], format, "column", queen.Col, r.Size)
		case !o.FromOne && int(queen.Col) == r.Size && (r.Size > 3 || !slices.ContainsFunc(r.Queens, isInColumn0)):
			err := refuse(r.Lines[i], format+", unless the numbers count from 1", "column", queen.Col, r.Size)
			return err.settledBy(eitherBase()[1])
		default:
			return refuse(r.Lines[i], format+": write _ for each open row", "column", queen.Col, r.Size)
		}
	}
	return nil
}

package read

import (
	"slices"
	"strings"
)

// A form is one way to write a board. Only match and read are needed.
type form struct {
	// match reports whether a board of this form starts a sample of lines.
	match func(sample []line, s settings) bool

	// read reads the lines of one board.
	read func(r *reader, lines []line) error

	// extent returns how many of the lines are the first board. Without it, one is.
	extent func(lines []line, s settings) int

	// claims reports whether a line is of this form as it stands, though it has
	// words or marks that could be taken for prose, a label or a comment.
	claims func(text string, s settings) bool

	// parts returns the boards that the lines hold side by side, if they do.
	parts func(lines []line, s settings) []line

	isPartial bool // it names some squares, and does not show them all
	isGrid    bool // a line of delimiters alone is one of its rows
	keepsTabs bool // it has a use for tabs at the ends of lines
}

// forms are tried in this order. The last matches anything.
func forms() [12]form {
	return [...]form{
		{match: isJSON, read: (*reader).readJSON, extent: closedExtent, claims: claimsJSON, parts: jsonParts},
		{match: isLabelledTable, read: (*reader).readGrid, extent: gridExtent, keepsTabs: true, isGrid: true},
		{match: isCSPLib, read: (*reader).readCSPLib, extent: csplibExtent, claims: claimsCSPLib, isPartial: true},
		{match: isFacts, read: (*reader).readFacts, extent: factsExtent, claims: claimsFacts},
		{match: isSeveralLists, read: (*reader).readList, extent: closedExtent, parts: listParts},
		{match: isDictionary, read: (*reader).readDictionary, extent: dictionaryExtent, claims: claimsEntry},
		{match: isPairs, read: (*reader).readPairs, extent: pairsExtent},
		{match: isFEN, read: (*reader).readFEN, extent: fenExtent, claims: claimsFEN},
		{
			match: isAlgebraic, read: (*reader).readAlgebraic, extent: algebraicExtent,
			parts: algebraicParts, isPartial: true,
		},
		{match: isFlatGrid, read: (*reader).readFlatGrid},
		{match: isList, read: (*reader).readList, extent: listExtent, keepsTabs: true},
		{
			match: isAnything, read: (*reader).readGrid, extent: gridExtent,
			claims: claimsRow, keepsTabs: true, isGrid: true,
		},
	}
}

func isAnything([]line, settings) bool { return true }

func closedExtent(lines []line, _ settings) int { return untilClosed(lines) }

func isClaimed(text string, s settings) bool {
	for _, f := range forms() {
		if f.claims != nil && f.claims(text, s) {
			return true
		}
	}
	return false
}

// formOf returns the form of the board that lines start with.
func formOf(lines []line, s settings) form {
	all := forms()
	sample := sampleOf(lines)
	if len(sample) == 0 {
		return all[len(all)-1]
	}
	return all[slices.IndexFunc(all[:], func(f form) bool { return f.match(sample, s) })]
}

const (
	maxSampleLines = 32
	maxSampleBytes = 1 << 15
)

// sampleOf returns enough of lines to tell their form: the first few, up to a gap.
func sampleOf(lines []line) []line {
	lines = lines[:min(len(lines), maxSampleLines)]
	room := maxSampleBytes
	for i, l := range lines {
		if i > 1 && l.afterGap {
			return filled(lines[:i])
		}
		if len(l.text) > room {
			l.text = strings.TrimRightFunc(l.text[:room], func(c rune) bool { return !isSeparator(c) })
			l.text = max(l.text, lines[i].text[:min(room, 1)]) // an item may be all of it
			return filled(append(slices.Clone(lines[:i]), l))
		}
		room -= len(l.text)
	}
	return filled(lines)
}

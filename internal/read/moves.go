package read

// A list of moves may be longer than memory, so it is read as a stream:
//
//	moves.go        the stream to lines, and what is skipped
//	moves_word.go   a line to words
//	moves_line.go   words to moves
//	moves_table.go  the columns under a header
//	moves_json.go   JSON to moves
//	moves_doubt.go  when a line or a verdict may rest on a misreading

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxPegName is the most bytes in a peg's name.
const MaxPegName = 100

const (
	pieceSize = 1 << 14 // a longer line is read in pieces
	mostKnown = 1000    // the lines, or moves in JSON, whose reading is remembered
)

// A Move is between two pegs, counted from 0. Its Disk is 0 unless the text gives it.
type Move struct{ Disk, From, To int }

// A Game receives moves as they are read.
type Game struct {
	Disks int
	Names [][]string // the ways to name the pegs; the first move settles which is meant
	Top   func(peg int) int
	Play  func(m Move, names []string) error
}

// A moveReader is the state of one list.
type moveReader struct {
	Game
	moveDoubts
	source   *bufio.Reader
	spelling []spelling // one for each of Names, until a move settles it
	parser   moveParser
	header   tableHeader
	words    []moveWord

	knownLines map[string]knownLine // a long list has few different lines, so each is parsed once

	number    int    // of the current line
	carried   string // text that the next piece goes on with
	inList    bool   // the last line opened a bracket
	inComment bool
	total     int // the moves that were read
	afterJSON bool
	skipped   []line // the first few, and the last
	skips     int
	renamed   []string // a note, if the names are not the usual ones
}

type knownLine struct {
	moves   []lineMove
	wording wording
}

// Moves plays a list of moves in constant memory, until one fails. A text that is
// no such list gives an *Error. Other errors are those of source and of game.Play.
func Moves(source io.Reader, game Game) (notes []string, err error) {
	r := moveReader{Game: game, number: 1, knownLines: map[string]knownLine{}}
	r.source = bufio.NewReaderSize(&squeezer{source: source}, pieceSize)
	for _, names := range game.Names {
		r.spelling = append(r.spelling, newSpelling(names))
	}
	for err == nil {
		err = r.readBlock()
	}
	if errors.Is(err, io.EOF) {
		err = r.conclude()
	}
	return append(noteSkipped(r.skipped, r.skips), r.renamed...), err
}

// A squeezer shortens each run of spaces to more than a name can hold.
type squeezer struct {
	source io.Reader
	run    int
}

func (s *squeezer) Read(p []byte) (int, error) {
	for {
		n, err := s.source.Read(p)
		kept := 0
		for _, c := range p[:n] {
			if c == ' ' || c == '\t' {
				s.run++
			} else {
				s.run = 0
			}
			if s.run <= MaxPegName {
				p[kept] = c
				kept++
			}
		}
		if kept > 0 || n == 0 || err != nil {
			return kept, err
		}
	}
}

// readBlock reads some lines, or a piece of a long one. It returns io.EOF after the last.
func (r *moveReader) readBlock() error {
	window, err := r.source.Peek(pieceSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	mayBeJSON := r.total == 0 && r.carried == "" || r.afterJSON
	if mayBeJSON && !r.inComment && r.startsJSON(window) {
		return r.readJSON()
	}
	if r.total == 0 && r.spelling[0].isAmbiguous {
		const text = "pegs named %q cannot be told from each other and the marks between them, except in JSON"
		return &Error{Text: fmt.Sprintf(text, r.Names[0])}
	}
	length := blockLength(window, mayBeJSON)
	text := plain(string(window[:length]), r.spelling[0].keep)
	_, _ = r.source.Discard(length) // those bytes are in the buffer
	if len(window) == 0 {
		r.inList = false
		text = "\n"
	}
	for piece := range strings.Lines(text) {
		if err := r.readPiece(piece); err != nil {
			return err
		}
	}
	if len(window) == 0 {
		return io.EOF
	}
	return nil
}

// blockLength ends a block after a line, or else splits no character, color or \r\n.
func blockLength(window []byte, oneLine bool) int {
	end := bytes.IndexByte(window, '\n')
	if !oneLine {
		end = bytes.LastIndexByte(window, '\n')
	}
	if end >= 0 {
		return end + 1
	}
	if len(window) < pieceSize {
		return len(window)
	}
	const reach = 32
	end = len(window) - reach
	if color := bytes.IndexByte(window[end:], '\x1b'); color >= 0 {
		return end + color
	}
	end = len(window) - 1
	for end > len(window)-utf8.UTFMax && !utf8.RuneStart(window[end]) {
		end--
	}
	return end
}

// readPiece takes a line, or as much of one as has come.
func (r *moveReader) readPiece(piece string) (err error) {
	text, isWhole := strings.CutSuffix(piece, "\n")
	isLoneValue := r.inList && countItems(text) == 1 && countKind(text, opening)+countKind(text, closing) == 0
	text = r.carried + text
	r.carried = ""
	switch {
	case r.inComment:
		r.inComment = !isWhole
	case !isWhole && len(text) < pieceSize:
		r.carried = text
	case !isWhole:
		err = r.readStart(text)
	case isLoneValue && len(text) < maxProse:
		r.carried = text + " " // an indented list has a line for each value
	default:
		r.inList = strings.HasSuffix(strings.TrimSpace(text), "[")
		err = r.readLine(text)
	}
	if isWhole {
		r.number++
	}
	return err
}

// readStart plays the start of a long line, and carries what the rest may yet change.
func (r *moveReader) readStart(text string) error {
	comment := r.parse(text)
	if comment != "" {
		r.inComment = true
		return r.readLine(text)
	}
	moves := r.parser.moves
	for len(moves) > 0 && moves[len(moves)-1].end > len(text)-maxProse {
		moves = moves[:len(moves)-1]
	}
	if len(moves) > 0 && !r.parser.isTitle {
		r.carried = text[moves[len(moves)-1].end:]
		return r.playLine(moves)
	}
	if len(r.words) > 0 {
		return r.refuse(text)
	}
	return nil
}

// parse tries each way to name the pegs, and leaves the reading that finds the most.
func (r *moveReader) parse(text string) (comment string) {
	best, most := 0, 0
	if len(r.spelling) > 1 {
		for i := range r.spelling {
			r.parseAs(i, head(text))
			score := countPegs(r.words)
			if slices.ContainsFunc(r.words, func(w moveWord) bool { return w.isGlued }) {
				score++
			}
			if len(r.parser.moves) > 0 {
				score += len(text)
			}
			if score > most {
				best, most = i, score
			}
		}
	}
	return r.parseAs(best, text)
}

func (r *moveReader) parseAs(spelling int, text string) (comment string) {
	r.words, comment = r.spelling[spelling].appendWords(r.words[:0], text)
	labelled, fits := r.header.label(r.words)
	r.parser.parse(labelled, r.layout)
	r.parser.isSound = r.parser.isSound && fits
	r.parser.spelling = spelling
	return comment
}

func (r *moveReader) readLine(text string) error {
	if text == "" {
		return nil
	}
	if known, ok := r.knownLines[text]; ok && !r.afterJSON {
		r.noteWording(known.wording)
		return r.playAll(known.moves)
	}
	remark := r.parse(text)
	if remark != "" {
		r.skip(comment, remark)
		r.readCommentedHeader(remark)
	}
	p := &r.parser
	if !p.isSound || len(p.moves) == 0 || p.isTitle {
		return r.readOther(strings.TrimSuffix(text, remark))
	}
	skipsNothing := remark == "" && !p.hasCount
	if skipsNothing && len(r.knownLines) < mostKnown && len(text) < maxProse {
		r.knownLines[strings.Clone(text)] = knownLine{slices.Clone(p.moves), r.wordingOfLine()}
	}
	return r.playLine(p.moves)
}

// readCommentedHeader takes "# from to disk" at its word, since its rows would be misread without it.
func (r *moveReader) readCommentedHeader(remark string) {
	if r.total > 0 || len(r.words) > 0 {
		return
	}
	words, _ := r.spelling[0].appendWords(nil, strings.TrimLeft(head(remark), "#/%"))
	if header := headerOf(words); header.hasPegs && !header.isUsual {
		r.header = header
	}
}

// readOther takes a line that is no move.
func (r *moveReader) readOther(text string) error {
	p := &r.parser
	header := headerOf(r.words)
	switch {
	case header.columns != nil && (r.total == 0 || header.hasPegs):
		r.header = header
		clear(r.knownLines)
		return nil
	case namesTargetFirst(r.words):
		return r.fail("names the target before the source; put the names of the columns alone on a line")
	case p.isSound && !p.hasWords:
		return nil
	case len(r.words) == 1 && r.words[0].number >= 0:
		return r.readCount(text)
	case isFence(text) || !r.mayBeMove(text):
		r.skip(prose, text)
		r.noteProse()
		return nil
	}
	return r.refuse(text)
}

func (r *moveReader) playLine(moves []lineMove) error {
	if r.afterJSON {
		return r.fail("has a move, but the text goes on after its JSON")
	}
	r.settle(r.parser.spelling)
	r.layout = r.parser.layout
	r.noteWording(r.wordingOfLine())
	if r.parser.hasCount {
		r.skip(label, r.words[0].text)
	}
	return r.playAll(moves)
}

func (r *moveReader) playAll(moves []lineMove) error {
	for _, m := range moves {
		if err := r.play(m); err != nil {
			return err
		}
	}
	return nil
}

func (r *moveReader) settle(spelling int) {
	r.spelling = r.spelling[spelling : spelling+1]
	if spelling > 0 {
		r.renamed = []string{"the pegs are read as " + r.pegs() + ", from first to last"}
	}
}

func (r *moveReader) pegs() string { return strings.Join(r.spelling[0].given, ", ") }

func (r *moveReader) here() line { return line{number: int32(min(r.number, math.MaxInt32))} }

func (r *moveReader) fail(format string, args ...any) error { return r.here().fail(format, args...) }

const keptSkips = 5

func (r *moveReader) skip(role role, text string) {
	r.skips++
	r.skipped = append(r.skipped[:min(len(r.skipped), keptSkips-1)], r.here().with(role, text))
}

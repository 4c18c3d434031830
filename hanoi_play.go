package backtrack

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/backtrack/backtrack/internal/hanoi"
	"github.com/backtrack/backtrack/internal/read"
)

// Play referees a list of moves. It applies them as it reads, in memory that does
// not grow with their number, and returns how many it has made. At the first that the rules forbid
// it stops, with an [ErrIllegal] that gives its number. A text that is no list
// of moves is [ErrInvalid].
//
// It reads every [Notation], the command's JSON, and lines such as
// "3. Move disk 1 from R to C". Names may be in any case.
func (p *Position) Play(r io.Reader) (moves uint64, err error) {
	switch {
	case p.NumPegs() == 0:
		return 0, errNoPosition()
	case r == nil:
		return 0, errorf(ErrInvalid, "the reader is nil")
	}
	text, err := inUTF8(r)
	if err != nil {
		return 0, err
	}
	names := make([]string, p.NumPegs())
	for peg := range names {
		names[peg] = p.PegName(Peg(peg))
	}
	err = hanoi.Scan(text, names, func(m hanoi.Move[int]) error {
		if err := p.Apply(Move{m.Disk, Peg(m.From), Peg(m.To)}); err != nil {
			return fmt.Errorf("move %d, %s -> %s, is illegal: %w", moves+1, names[m.From], names[m.To], err)
		}
		moves++
		return nil
	})
	if errors.As(err, new(hanoi.SyntaxError)) {
		err = errorf(ErrInvalid, "%v", err)
	}
	return moves, err
}

// inUTF8 passes on a stream as it is. What PowerShell saved as UTF-16 is read whole, as a board is.
func inUTF8(r io.Reader) (*bufio.Reader, error) {
	text := bufio.NewReaderSize(r, 1<<15)
	mark, err := text.Peek(2)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if string(mark) != "\xff\xfe" && string(mark) != "\xfe\xff" {
		return text, nil
	}
	whole, err := io.ReadAll(io.LimitReader(text, MaxInputBytes+1))
	return bufio.NewReader(strings.NewReader(read.Decode(string(whole)))), cmp.Or(err, checkInputLength(string(whole)))
}

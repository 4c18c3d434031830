package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"

	"github.com/backtrack/backtrack"
)

// A sheet prints the faults that check finds as they come, since there may be billions, and then the verdict.
type sheet struct {
	console console
	out     *bufio.Writer // which keeps its first error
	format  string
	picture backtrack.Picture
	faults  uint64
	missing *uint64 // solutions, if all were asked for
}

// newSheet refuses boards that are too many or too large for a picture, before any work.
func (f checkFlags) newSheet(title string, puzzle *backtrack.Board, answers iter.Seq[backtrack.Answer]) (*sheet, error) {
	s := &sheet{console: f.console, out: bufio.NewWriter(f.console.out), format: *f.format}
	switch s.format {
	case "svg":
		s.picture = backtrack.Picture{Title: title, Puzzle: puzzle}
		for answer := range answers {
			if len(s.picture.Answers) == backtrack.MaxPictureBoards {
				return nil, badInput("there are too many boards for a picture; the limit is %d", backtrack.MaxPictureBoards)
			}
			s.picture.Answers = append(s.picture.Answers, answer)
			if answer.Board.Size() > backtrack.MaxPictureSize {
				break // The picture is refused below.
			}
		}
		return s, s.picture.WriteSVG(io.Discard)
	case "json":
		s.print(`{"faults":[`)
	}
	return s, nil
}

func (s *sheet) print(text string) (ok bool) {
	_, err := s.out.WriteString(text)
	return err == nil
}

// add reports whether the output still works.
func (s *sheet) add(fault string) (ok bool) {
	s.faults++
	switch s.format {
	case "text":
		return s.print(fault + "\n")
	case "json":
		if s.faults > 1 {
			s.print(",")
		}
		quoted, _ := json.Marshal(fault) // a string never fails
		return s.print(string(quoted))
	}
	const mostNamed = 10 // beside a picture, which cannot show a repeat or a wrong size
	if s.faults <= mostNamed {
		s.console.say(fault)
	}
	return true
}

func (s *sheet) addMissing(solutions uint64) {
	s.missing = &solutions
	if solutions == 1 {
		s.add("1 solution is missing")
	} else if solutions > 1 {
		s.add(fmt.Sprint(solutions, " solutions are missing"))
	}
}

// finish takes the verdict if there was no fault, and the complaint if there was.
func (s *sheet) finish(status, complaint string) error {
	if s.faults > 0 {
		return cmp.Or(s.end(wrong), error(verdict(complaint+": it has "+plural(s.faults, "fault"))))
	}
	if s.format == "text" {
		s.print(status + "\n")
	}
	return s.end(status)
}

func (s *sheet) cutOff(err error) error {
	return cmp.Or(s.end(backtrack.Canceled.String()), explainStop(err, "so the list is cut off"))
}

func (s *sheet) end(status string) error {
	switch s.format {
	case "json":
		missing := ""
		if s.missing != nil {
			missing = fmt.Sprintf(`,"missing":%d`, *s.missing)
		}
		s.print(fmt.Sprintf(`]%s,"status":%q}`+"\n", missing, status))
	case "svg":
		if status == wrong {
			status = plural(s.faults, "fault")
		}
		s.picture.Title += ": " + status
		if err := s.picture.WriteSVG(s.out); err != nil {
			return err
		}
	}
	return s.out.Flush()
}

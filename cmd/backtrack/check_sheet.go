package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/backtrack/backtrack"
)

// A sheet is the output of check: a list of faults, and then the verdict. Each fault is printed as
// soon as it is found, since there may be billions.
type sheet struct {
	console console
	out     *bufio.Writer // It remembers its first error, so not every write is checked.
	format  string
	picture backtrack.Picture
	faults  uint64
	details []string // In JSON, these are the first faults as data. They wait until all the texts are printed.
	missing *uint64  // With -all, this is the number of solutions that the list lacks.
}

// newSheet starts the output. If the format is svg, newSheet returns an error for boards that are
// too many or too large to draw, before any time is spent on grading them.
func (f checkFlags) newSheet(
	title string, puzzle *backtrack.Board, answers iter.Seq[backtrack.Answer],
) (*sheet, error) {
	s := &sheet{console: f.console, out: bufio.NewWriter(f.console.out), format: *f.format}
	switch s.format {
	case "svg":
		s.picture = backtrack.Picture{Title: title, Puzzle: puzzle}
		for answer := range answers {
			if len(s.picture.Answers) == backtrack.MaxPictureBoards {
				const tooMany = "there are too many boards for a picture; the limit is %d"
				return nil, badInput(tooMany, backtrack.MaxPictureBoards)
			}
			s.picture.Answers = append(s.picture.Answers, answer)
			if answer.Board.Size() > backtrack.MaxPictureSize {
				break // WriteSVG returns the error below.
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

// addFault is add for a fault of an answer. In a list, the answer has a number from 1 and starts
// on a line. The number of a lone answer is 0.
func (s *sheet) addFault(fault error, number, line int) (ok bool) {
	if s.format == "json" && len(s.details) < maxKeptFaults {
		data, _ := json.Marshal(fault) // Marshaling a Fault or an Attack never fails.
		if number > 0 {
			data = fmt.Appendf(nil, `{"board":%d,"line":%d,%s`, number, line, data[1:])
		}
		s.details = append(s.details, string(data))
	}
	if number > 0 {
		return s.add(fmt.Sprintf("board %d, line %d: %v", number, line, fault))
	}
	return s.add(fault.Error())
}

// add counts and prints a fault. It reports whether the output can still be written.
func (s *sheet) add(fault string) (ok bool) {
	s.faults++
	switch s.format {
	case "text":
		return s.print(fault + "\n")
	case "json":
		if s.faults > 1 {
			s.print(",")
		}
		quoted, _ := json.Marshal(fault) // Marshaling a string never fails.
		return s.print(string(quoted))
	}
	// A picture cannot show a repeated board or a wrong size, so the first few faults are also
	// printed on standard error.
	const mostNamed = 10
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

// finish ends the output. If there was no fault, it prints status as the verdict. Otherwise it
// returns an error that starts with the complaint.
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
	return cmp.Or(s.end(backtrack.Canceled.String()), explainStop(err, "so the list of faults is incomplete"))
}

func (s *sheet) end(status string) error {
	switch s.format {
	case "json":
		missing := ""
		if s.missing != nil {
			missing = fmt.Sprintf(`,"missing":%d`, *s.missing)
		}
		s.print(fmt.Sprintf(`],"details":[%s]%s,"status":%q}`+"\n", strings.Join(s.details, ","), missing, status))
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

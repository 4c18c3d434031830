package main

import (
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
	format  string
	picture backtrack.Picture
	faults  uint64
	details []string // In JSON, these are the first faults as data. They wait until all the texts are printed.
	missing string   // With -all, this is the JSON field that counts the solutions that the list lacks.
}

// newSheet starts the output. If the format is svg, newSheet returns an error for boards that are
// too many or too large to draw, before any time is spent on grading them.
func (f *checkFlags) newSheet(title string, answers iter.Seq[backtrack.Answer]) (*sheet, error) {
	s := &sheet{console: f.console, format: *f.format}
	switch s.format {
	case "svg":
		s.picture = backtrack.Picture{Title: title, Puzzle: f.puzzle}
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
		s.console.printf(`{"faults":[`)
	}
	return s, nil
}

// addFault is add for a fault of an answer. In a list, the answer has a number from 1 and starts
// on a line. The number of a lone answer is 0.
func (s *sheet) addFault(fault error, number, line int) {
	if s.format == "json" && len(s.details) < maxKeptFaults {
		data, _ := json.Marshal(fault) // Marshaling a Fault or an Attack never fails.
		if number > 0 {
			data = fmt.Appendf(nil, `{"board":%d,"line":%d,%s`, number, line, data[1:])
		}
		s.details = append(s.details, string(data))
	}
	if number > 0 {
		fault = fmt.Errorf("board %d, line %d: %w", number, line, fault)
	}
	s.add(fault.Error())
}

// add counts and prints a fault.
func (s *sheet) add(fault string) {
	const mostNamed = 10
	s.faults++
	switch {
	case s.format == "text":
		s.console.printf("%s\n", fault)
	case s.format == "json":
		if s.faults > 1 {
			s.console.printf(",")
		}
		quoted, _ := json.Marshal(fault) // Marshaling a string never fails.
		s.console.printf("%s", quoted)
	case s.faults <= mostNamed:
		// A picture cannot show a repeated board or a wrong size, so the first few faults are also
		// printed on standard error.
		s.console.say(fault)
	}
}

func (s *sheet) addMissing(solutions uint64) {
	s.missing = fmt.Sprintf(`,"missing":%d`, solutions)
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
		s.console.printf("%s\n", status)
	}
	return s.end(status)
}

func (s *sheet) cutOff(err error) error {
	return cmp.Or(s.end(backtrack.Canceled.String()), explainStop(err, "so the list of faults is incomplete"))
}

func (s *sheet) end(status string) error {
	switch s.format {
	case "json":
		s.console.printf(`],"details":[%s]%s,"status":%q}`+"\n", strings.Join(s.details, ","), s.missing, status)
	case "svg":
		if status == wrong {
			status = plural(s.faults, "fault")
		}
		s.picture.Title += ": " + status
		return s.picture.WriteSVG(s.console.out)
	}
	return nil
}

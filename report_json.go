package backtrack

import (
	"encoding/json"
	"io"
)

// WriteJSON writes the report as one line of JSON: an object with "series", or with "samples"
// if the report has Samples. The figures of a search that did not finish are null.
// The page docs/report.md lists the fields.
func (r Report) WriteJSON(w io.Writer) error {
	if err := checkWriter(w); err != nil {
		return err
	}
	if r.Samples != nil {
		samples := []sampleJSON{}
		for _, s := range r.Samples {
			samples = append(samples, s.forJSON(r.Timed))
		}
		return json.NewEncoder(w).Encode(map[string][]sampleJSON{"samples": samples})
	}
	series := []seriesJSON{}
	for _, s := range r.Series {
		series = append(series, s.forJSON(r.Timed))
	}
	return json.NewEncoder(w).Encode(map[string][]seriesJSON{"series": series})
}

// known returns a figure if ok is true, and otherwise nil, which JSON writes as null.
func known[T uint64 | float64](figure T, ok bool) *T {
	if !ok {
		return nil
	}
	return &figure
}

type seriesJSON struct {
	Strategy string     `json:"strategy"`
	Rows     []sizeJSON `json:"rows"`
	Sums     sumsJSON   `json:"sums"`
}

type sizeJSON struct {
	N             int      `json:"n"`
	Solutions     *uint64  `json:"solutions"`
	NodesAll      *uint64  `json:"nodes_all"`
	NodesFirst    *uint64  `json:"nodes_first"`
	FirstSolution []int    `json:"first_solution"`
	Capped        []string `json:"capped,omitempty"` // Capped lists "all", "first" or both.
	*secondsJSON
}

type sumsJSON struct {
	NodesAll   *uint64 `json:"nodes_all"`
	NodesFirst *uint64 `json:"nodes_first"`
	Solutions  *uint64 `json:"solutions"`
	*secondsJSON
}

type secondsJSON struct {
	All   *float64 `json:"seconds_all"`
	First *float64 `json:"seconds_first"`
}

func (s Series) forJSON(isTimed bool) seriesJSON {
	series := seriesJSON{Strategy: s.Name, Rows: []sizeJSON{}}
	for size := 1; size <= max(len(s.All), len(s.First)); size++ {
		all, first := s.at(size)
		if all.Status.wasMade() || first.Status.wasMade() {
			series.Rows = append(series.Rows, newSizeJSON(size, all, first, isTimed))
		}
	}
	all, first := s.sums()
	sums := newSizeJSON(0, all, first, isTimed)
	series.Sums = sumsJSON{sums.NodesAll, sums.NodesFirst, sums.Solutions, sums.secondsJSON}
	return series
}

func newSizeJSON(size int, all, first timedResult, isTimed bool) sizeJSON {
	hasAll, hasFirst := all.Status.isFinished(), first.Status.isFinished()
	row := sizeJSON{
		N:          size,
		Solutions:  known(all.Solutions, hasAll),
		NodesAll:   known(all.Nodes, hasAll),
		NodesFirst: known(first.Nodes, hasFirst),
	}
	if first.Solution != nil {
		row.FirstSolution = first.Solution.Columns()
	}
	if all.Status == Stopped {
		row.Capped = append(row.Capped, "all")
	}
	if first.Status == Stopped {
		row.Capped = append(row.Capped, "first")
	}
	if isTimed {
		row.secondsJSON = &secondsJSON{known(all.took.Seconds(), hasAll), known(first.took.Seconds(), hasFirst)}
	}
	return row
}

type sampleJSON struct {
	Board    string    `json:"board"`
	Goal     string    `json:"goal"`
	Strategy string    `json:"strategy"`
	Trials   int       `json:"trials"`
	Finished int       `json:"finished"`
	Capped   int       `json:"capped"`
	Solved   int       `json:"solved"`
	Min      *uint64   `json:"min"`
	P25      *uint64   `json:"p25"`
	Median   *uint64   `json:"median"`
	P75      *uint64   `json:"p75"`
	P95      *uint64   `json:"p95"`
	Max      *uint64   `json:"max"`
	Nodes    []*uint64 `json:"nodes"`
	Boards   int       `json:"boards,omitempty"`
	Share    *float64  `json:"share,omitempty"`
	*trialSecondsJSON
}

type trialSecondsJSON struct {
	Median *float64  `json:"median_seconds"`
	Total  float64   `json:"total_seconds"`
	Each   []float64 `json:"seconds"`
}

func (s Sample) forJSON(isTimed bool) sampleJSON {
	row := sampleJSON{
		Board:    s.Name,
		Goal:     s.goal(),
		Strategy: s.Contender,
		Trials:   len(s.Trials),
		Finished: s.Finished(),
		Capped:   len(s.Trials) - s.Finished(),
		Solved:   s.Solved(),
		Min:      known(s.Percentile(0)),
		P25:      known(s.Percentile(25)),
		Median:   known(s.Percentile(50)),
		P75:      known(s.Percentile(75)),
		P95:      known(s.Percentile(95)),
		Max:      known(s.Percentile(100)),
		Boards:   s.Pooled,
		Share:    known(s.ShareSolved(), s.Pooled > 0),
	}
	for _, trial := range s.Trials {
		row.Nodes = append(row.Nodes, known(trial.Nodes, trial.Status.isFinished()))
	}
	if isTimed {
		median, ok := s.medianTime()
		row.trialSecondsJSON = &trialSecondsJSON{
			Median: known(median.Seconds(), ok),
			Total:  sum(s.Times).Seconds(),
		}
		for _, took := range s.Times {
			row.Each = append(row.Each, took.Seconds())
		}
	}
	return row
}

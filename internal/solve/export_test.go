package solve

// SearchDensely runs the dense search on its own, a few nodes at a time.
func SearchDensely(b Board) (Work, Outcome) {
	m := newMeter(b)
	search := newDenseSearch(b, m, func(int, int) float64 { return 0 })
	outcome := Undecided
	for outcome == Undecided {
		outcome = search.run(3)
	}
	return m.Work, outcome
}

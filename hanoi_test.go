package backtrack_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

func between(start, goal *backtrack.Position) (*backtrack.Hanoi, error) {
	return backtrack.NewHanoiBetween(ctx, start, goal)
}

// A state holds the peg of each disk as a digit in base 3, the smallest disk lowest.
type state int

func stateOf(l layout) (s state) {
	for _, peg := range slices.Backward(l.pegOf) {
		s = 3*s + state(peg)
	}
	return s
}

func (s state) stacks(disks int) [][]int {
	stacks := make([][]int, 3)
	for disk := 1; disk <= disks; disk, s = disk+1, s/3 {
		stacks[s%3] = slices.Insert(stacks[s%3], 0, disk)
	}
	return stacks
}

func (s state) position(disks int) *backtrack.Position {
	return must(backtrack.NewPosition(s.stacks(disks)))
}

// distances is a breadth-first search from start.
func distances(start state, disks int) map[state]uint64 {
	distance := map[state]uint64{start: 0}
	for queue := []state{start}; len(queue) > 0; queue = queue[1:] {
		s, covered := queue[0], [3]bool{}
		for disk, weight := 0, state(1); disk < disks; disk, weight = disk+1, weight*3 {
			from := s / weight % 3
			for to := range state(3) {
				next := s + (to-from)*weight
				if _, seen := distance[next]; !seen && !covered[from] && !covered[to] {
					distance[next] = distance[s] + 1
					queue = append(queue, next)
				}
			}
			covered[from] = true
		}
	}
	return distance
}

func numStates(disks int) int { return int(math.Round(math.Pow(3, float64(disks)))) }

func TestShortestBetweenAllPairs(t *testing.T) {
	t.Parallel()
	most := byEffort(3, 4, 5)
	for disks := range most + 1 {
		for start := range state(numStates(disks)) {
			for goal, distance := range distances(start, disks) {
				if fault := play(start.position(disks), goal.position(disks), distance); fault != "" {
					t.Fatal(fault)
				}
			}
		}
	}
}

func TestShortestBetweenRandomPairs(t *testing.T) {
	t.Parallel()
	journeys := generator(journey.simpler, func(random *rand.Rand) journey {
		return randomJourney(random, 6+random.IntN(3))
	})
	forEach(t, costly(150), journeys, func(j journey, _ *rand.Rand) string {
		distance := distances(stateOf(j.start), len(j.start.pegOf))[stateOf(j.goal)]
		return play(j.start.position(), j.goal.position(), distance)
	})
}

// plainDistance is a breadth-first search over Positions.
func plainDistance(start, goal *backtrack.Position) uint64 {
	distance := map[string]uint64{start.String(): 0}
	for queue := []*backtrack.Position{start}; !queue[0].Equal(goal); queue = queue[1:] {
		steps := distance[queue[0].String()] + 1
		for _, move := range queue[0].LegalMoves() {
			next := queue[0].Clone()
			check(next.Apply(move))
			if _, seen := distance[next.String()]; !seen {
				distance[next.String()] = steps
				queue = append(queue, next)
			}
		}
	}
	return distance[goal.String()]
}

func TestShortestOnMorePegs(t *testing.T) {
	t.Parallel()
	journeys := generator(journey.simpler, func(random *rand.Rand) journey {
		size := pick(random, [][2]int{{6, 3}, {3, 4}, {5, 4}, {6, 4}, {4, 5}, {5, 5}, {4, 6}, {5, 6}, {2, 26}, {3, 16}})
		return journey{randomLayout(random, size[0], size[1]), randomLayout(random, size[0], size[1])}
	})
	forEach(t, costly(80), journeys, func(j journey, _ *rand.Rand) string {
		return play(j.start.position(), j.goal.position(), plainDistance(j.start.position(), j.goal.position()))
	})

	// The largest disks are in place, so they do not count toward the limit.
	start, goal := layout{4, make([]int, 1000)}, layout{4, make([]int, 1000)}
	start.pegOf[1], goal.pegOf[0] = 1, 2
	expect(t, "fault", "", play(start.position(), goal.position(), 2))
}

func TestNearPositionsOfManyDisks(t *testing.T) {
	t.Parallel()
	forAll(t, 30, func(random *rand.Rand) string {
		// The small disks are on one peg, so that the large ones can move.
		l := randomLayout(random, 14+random.IntN(300), 4+random.IntN(3))
		clear(l.pegOf[:len(l.pegOf)-8])
		start, goal := l.position(), l.position()
		for range 5 {
			check(goal.Apply(pick(random, goal.LegalMoves())))
		}
		if len(l.pegOf) > 40 {
			return diff("at most 5 moves", true, must(between(start, goal)).Len() <= 5)
		}
		return play(start, goal, plainDistance(start, goal))
	})
}

func TestAnySparePegMayBeUsedAlongTheWay(t *testing.T) {
	t.Parallel()
	forAll(t, 30, func(random *rand.Rand) string {
		disks, pegs := 16+random.IntN(20), 4+random.IntN(3)
		start, goal := towerLayout(disks, pegs, 0).position(), towerLayout(disks, pegs, pegs-1).position()
		way := must(between(start, goal))
		renamed := append(append([]int{-1}, random.Perm(pegs-2)...), pegs-2)
		made := random.Uint64N(way.Len())
		for move := range way.Moves() {
			if made == 0 {
				break
			}
			move.From, move.To = backtrack.Peg(renamed[move.From]+1), backtrack.Peg(renamed[move.To]+1)
			check(start.Apply(move))
			made--
		}
		rest := must(between(start, goal)).Len()
		return cmp.Or(diff("at most the whole way", true, rest <= way.Len()), play(start, goal, rest))
	})
}

func TestFewDisksOnManyPegs(t *testing.T) {
	t.Parallel()
	forAll(t, 4, func(random *rand.Rand) string {
		disks := 5 + random.IntN(2)
		start, goal := towerLayout(disks, 26, 0), towerLayout(disks, 26, 0)
		for disk := range disks {
			start.pegOf[disk] = disk / 2
			goal.pegOf[disk] = 25 - disk%2
		}
		way := must(between(start.position(), goal.position()))
		return cmp.Or(diff("under two moves a disk", true, way.Len() < uint64(2*disks)),
			play(start.position(), goal.position(), way.Len()))
	})
}

// Each way takes a move for each misplaced disk, and one for each of two spare pegs. With one spare
// peg it is a move longer. The search uses all of 8 pegs, and leaves out most of 26.
func TestASecondSparePegIsUsedIfItSavesOneMove(t *testing.T) {
	t.Parallel()
	for moves, ends := range map[uint64][2][]int{
		7: {{2, 2, 1, 0, 0, 2}, {0, 1, 0, 1, 0, 1}},
		8: {{0, 3, 3, 3, 0, 3}, {1, 0, 1, 2, 2, 2}},
	} {
		for _, pegs := range []int{8, 26} {
			start, goal := layout{pegs, ends[0]}.position(), layout{pegs, ends[1]}.position()
			expect(t, fmt.Sprint(ends, " on ", pegs, " pegs"), "", play(start, goal, moves))
		}
	}
}

func TestTheWayToANearPositionNamesItsLargeDisks(t *testing.T) {
	t.Parallel()
	forAll(t, 30, func(random *rand.Rand) string {
		// The two largest disks lie alone, and each goes to an empty peg.
		disks := 3 + random.IntN(100)
		l := towerLayout(disks, 5, 0)
		l.pegOf[disks-2], l.pegOf[disks-1] = 1, 2
		start := l.position()
		l.pegOf[disks-2], l.pegOf[disks-1] = 3, 4
		return play(start, l.position(), 2)
	})
}

func TestPublishedInstancesOnFourPegs(t *testing.T) {
	t.Parallel()
	for _, row := range dataRows(t, "reference/four-pegs.tsv") {
		start, goal := must(backtrack.ParsePosition(row[2])), must(backtrack.ParsePosition(row[3]))
		expect(t, row[0], "", play(start, goal, must(strconv.ParseUint(row[1], 10, 64))))
	}
}

func TestAPlayerWhoFollowsTheHintsIsNeverRefused(t *testing.T) {
	t.Parallel()
	journeys := generator(journey.simpler, func(random *rand.Rand) journey {
		return towerJourney(random, random.IntN(36), 4+random.IntN(6))
	})
	forEach(t, 30, journeys, func(j journey, _ *rand.Rand) string {
		position, goal := j.start.position(), j.goal.position()
		for left := must(between(position, goal)).Len(); left > 0; left-- {
			h := must(between(position, goal))
			if h.Len() != left || h.IsShortest() != (j.start.pegs == 4) {
				return fmt.Sprint(position, " has ", h.Len(), " moves left, and not ", left)
			}
			check(position.Apply(must(h.Move(1))))
		}
		return diff("the end", goal, position)
	})
	start, goal := towers(backtrack.MaxDisks, backtrack.MaxPegs, 3, 1)
	h := must(between(start, goal))
	rest := must(between(must(h.After(h.Len()/3*2)), goal))
	expect(t, "the rest for a million disks", h.Len()-h.Len()/3*2, rest.Len())
}

func TestANearGoalTakesLittleMemory(t *testing.T) {
	start := must(backtrack.ParsePosition("[[13],[12,11,10,9,8,7,6,5,4,3,2,1],[],[]]"))
	goal := must(backtrack.ParsePosition("[[],[12,11,10,9,8,7,6,5,4,3,2],[1],[13]]"))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	expect(t, "moves", 2, must(between(start, goal)).Len())
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
		t.Errorf("the search took %d bytes", used)
	}
}

func TestEveryPositionOnAShortestWayOf64DisksIsThatFarAlong(t *testing.T) {
	t.Parallel()
	journeys := generator(journey.simpler, func(random *rand.Rand) journey {
		if random.IntN(2) == 0 {
			return towerJourney(random, 64, 3)
		}
		return randomJourney(random, 64)
	}).SuchThat(func(j journey) bool { return !slices.Equal(j.start.pegOf, j.goal.pegOf) })
	forEach(t, 200, journeys, func(j journey, random *rand.Rand) string {
		start, goal := j.start.position(), j.goal.position()
		h := must(between(start, goal))
		k := pick(random, []uint64{1, 1 + random.Uint64N(h.Len()), h.Len()})
		position := must(h.After(k - 1))
		check(position.Apply(must(h.Move(k))))
		before := must(between(start, position))
		after := must(between(position, goal))
		return cmp.Or(
			diff("position", position, must(h.After(k))),
			diff("moves before", k, before.Len()),
			diff("moves after", h.Len()-k, after.Len()),
		)
	})
}

func TestSixtyFourDisks(t *testing.T) {
	t.Parallel()
	h := must(backtrack.NewHanoi(64))
	expect(t, "length", math.MaxUint64, h.Len())
	expect(t, "middle", backtrack.Move{Disk: 64, From: backtrack.Left, To: backtrack.Right}, must(h.Move(1<<63)))
	last := backtrack.Move{Disk: 1, From: backtrack.Center, To: backtrack.Right}
	expect(t, "last", last, must(h.Move(math.MaxUint64)))
	k := uint64(0)
	for move := range h.Moves() {
		k++
		if k == 1000 {
			break
		}
		expect(t, "move", must(h.Move(k)), move)
	}
	wantError(t, errOf(h.List()), backtrack.ErrTooLarge, "moves to list")
}

func TestAPuzzleKeepsItsOwnStart(t *testing.T) {
	t.Parallel()
	start, goal := towers(2, 3, backtrack.Center, backtrack.Left)
	h := must(between(start, goal))
	check(start.Apply(must(h.Move(1))))
	check(must(h.After(0)).Apply(must(h.Move(1))))
	expect(t, "start", "[[],[2,1],[]]", must(h.After(0)).String())
}

func TestFrameStewart(t *testing.T) {
	t.Parallel()
	// OEIS A007664, A007665 and A182058, from 1 disk.
	for pegs, lengths := range map[int][]uint64{
		4: {
			1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 129, 161, 193, 225, 257, 289,
			321, 385, 449, 513, 577, 641, 705, 769, 897, 1025, 1153, 1281, 1409, 1537, 1665, 1793,
			2049, 2305, 2561, 2817, 3073, 3329, 3585, 3841, 4097, 4609, 5121, 5633,
		},
		5: {
			1, 3, 5, 7, 11, 15, 19, 23, 27, 31, 39, 47, 55, 63, 71, 79, 87, 95, 103, 111,
			127, 143, 159, 175, 191, 207, 223, 239, 255, 271, 287, 303, 319, 335, 351,
			383, 415, 447, 479, 511, 543, 575, 607, 639, 671, 703, 735, 767, 799,
		},
		6: {1, 3, 5, 7, 9, 13, 17, 21, 25, 29, 33, 37, 41, 45, 49, 57, 65, 73, 81, 89},
	} {
		for i, length := range lengths {
			start, goal := towers(i+1, pegs, 0, backtrack.Peg(pegs-1))
			// Backwards from the first move the goal is no tower, so the search must find the way.
			next := must(must(between(start, goal)).After(1))
			if i+pegs < byEffort(0, 14, 16) {
				expect(t, "fault", "", play(goal, next, length-1))
			}
			expect(t, "fault", "", play(start, goal, length))
		}
	}
}

func TestFrameStewartMeetsItsRecurrence(t *testing.T) {
	t.Parallel()
	const most = 200
	var best [backtrack.MaxPegs + 1][most + 1]float64
	for disks := 1; disks <= most; disks++ {
		best[3][disks] = 2*best[3][disks-1] + 1
		for pegs := 4; pegs <= backtrack.MaxPegs; pegs++ {
			best[pegs][disks] = best[pegs-1][disks]
			for top := 1; top < disks; top++ {
				best[pegs][disks] = min(best[pegs][disks], 2*best[pegs][top]+best[pegs-1][disks-top])
			}
		}
	}
	journeys := generator(journey.simpler, func(random *rand.Rand) journey {
		return towerJourney(random, random.IntN(most+1), 6+random.IntN(21))
	})
	forEach(t, 100, journeys, func(j journey, _ *rand.Rand) string {
		return play(j.start.position(), j.goal.position(), uint64(best[j.start.pegs][len(j.start.pegOf)]))
	})
	start, goal := towers(backtrack.MaxDisks, backtrack.MaxPegs, 0, 1)
	h := must(between(start, goal))
	expect(t, "the end of a million disks", true, goal.Equal(must(h.After(h.Len()))))
}

func TestHanoiRefusals(t *testing.T) {
	t.Parallel()
	for text, words := range map[string]string{
		"[[3,1],[],[]]":       "disk 2 is missing",
		"[[2,1],[1],[]]":      "disk 1 appears twice",
		"[[1,0],[],[]]":       "no disk 0",
		"[[1],[]]":            "number of pegs is 2",
		"null":                "number of pegs is 0",
		"3,2,1":               "is not a position",
		"[[2,1.5],[],[]]":     "is not a position",
		"[[2,1],[],[]] extra": "is not a position",
	} {
		wantError(t, errOf(backtrack.ParsePosition(text)), backtrack.ErrInvalid, words)
	}
	wantError(t, errOf(backtrack.ParsePosition("[[1,2,3],[],[]]")), backtrack.ErrIllegal, "bottom disk first")
	_, err := backtrack.ParsePosition("[[],[3,1,2],[]]")
	wantError(t, err, backtrack.ErrIllegal, "disk 2 lies on the smaller disk 1 on peg C")

	p := must(backtrack.ParsePosition("[[3,2],[1],[]]"))
	for words, move := range map[string]backtrack.Move{
		"peg R has no disk":                       {From: 2},
		"top disk of peg L is 2, not 3":           {Disk: 3, To: 2},
		"on peg L already":                        {},
		"disk 2 cannot lie on the smaller disk 1": {To: 1},
	} {
		wantError(t, p.Apply(move), backtrack.ErrIllegal, words)
	}
	wantError(t, p.Apply(backtrack.Move{To: 3}), backtrack.ErrInvalid, "no peg 3")
	wantError(t, p.UnmarshalText([]byte("[[2],[],[]]")), backtrack.ErrInvalid, "disk 1 is missing")
	expect(t, "position", "[[3,2],[1],[]]", p.String())

	tower := func(disks, pegs int) *backtrack.Position { return must(backtrack.NewTower(disks, pegs, 0)) }
	wantError(t, errOf(backtrack.NewHanoi(-1)), backtrack.ErrInvalid, "disks is -1")
	wantError(t, errOf(backtrack.NewHanoi(65)), backtrack.ErrTooLarge, "64 bits")
	wantError(t, errOf(between(towers(2000, 4, 0, 1))), backtrack.ErrTooLarge, "64 bits")
	wantError(t, errOf(backtrack.NewTower(3, 27, 0)), backtrack.ErrTooLarge, "limit is 26")
	wantError(t, errOf(between(p, nil)), backtrack.ErrInvalid, "nil")
	wantError(t, errOf(between(p, tower(4, 3))), backtrack.ErrInvalid, "3 disks and the goal has 4")
	wantError(t, errOf(between(p, tower(3, 4))), backtrack.ErrInvalid, "3 pegs and the goal has 4")
	largestAway := layout{4, append(make([]int, 99_999), 1)}.position()
	wantError(t, errOf(between(largestAway, tower(100_000, 4))), backtrack.ErrTooLarge, "limit of 67108864 positions")
	h := must(backtrack.NewHanoi(3))
	wantError(t, errOf(h.Move(0)), backtrack.ErrInvalid, "no move 0")
	wantError(t, errOf(h.Move(8)), backtrack.ErrInvalid, "no move 8")
	wantError(t, errOf(h.After(8)), backtrack.ErrInvalid, "only 7")
	wantError(t, h.Write(io.Discard, 9), backtrack.ErrInvalid, "no notation")
}

// printedByRecursion is the classic program that prints as it goes.
func printedByRecursion(disks int, from, to, via string) string {
	if disks == 1 {
		return from + " -> " + to + "\n"
	}
	before := printedByRecursion(disks-1, from, via, to)
	after := printedByRecursion(disks-1, via, to, from)
	return before + from + " -> " + to + ", " + after
}

func TestNotations(t *testing.T) {
	t.Parallel()
	written := func(h *backtrack.Hanoi, n backtrack.Notation) string {
		var text strings.Builder
		check(h.Write(&text, n))
		return text.String()
	}
	for _, disks := range []int{0, 1, 2, 3, 13, 14, 15} {
		h := must(backtrack.NewHanoi(disks))
		var lines strings.Builder
		var pairs []string
		for m := range h.Moves() {
			fmt.Fprintf(&lines, "%c -> %c\n", "LCR"[m.From], "LCR"[m.To])
			pairs = append(pairs, fmt.Sprintf("(%c %c)", "LCR"[m.From], "LCR"[m.To]))
		}
		expect(t, "lines", lines.String(), written(h, backtrack.NotationLines))
		expect(t, "list", "("+strings.Join(pairs, " ")+")\n", written(h, backtrack.NotationList))
		if disks > 0 {
			expect(t, "printed", printedByRecursion(disks, "L", "R", "C"), written(h, backtrack.NotationPrinted))
		}
	}
	reader, writer := io.Pipe()
	check(reader.Close())
	if err := must(backtrack.NewHanoi(64)).Write(writer, backtrack.NotationLines); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestMovesDoNotAllocate(t *testing.T) {
	for pegs, disks := range map[int]int{3: 16, 5: 150} {
		h := must(between(towers(disks, pegs, 0, 1)))
		allocations := testing.AllocsPerRun(1, func() {
			for range h.Moves() {
				continue
			}
		})
		if allocations > 10 {
			t.Errorf("%d moves made %v allocations", h.Len(), allocations)
		}
	}
}

func TestTheRefereeReadsWhatIsWritten(t *testing.T) {
	t.Parallel()
	for _, names := range [][]string{
		{"L", "C", "R"},
		{"a", "A", "aa"},
		{"ab", "c", "de"},
		{"tower", "tower-2", "tower-3"},
		{"1", "2", "10"},
		{"left peg", "<b>&", `"é"`, "peg 4"},
		{"from", "to", "disk"},
		{"{", "x,", strings.Repeat("y", 100)},
	} {
		start, goal := towers(13, len(names), 0, 2)
		check(start.SetPegNames(names...))
		h := must(between(start, goal))
		for notation := range backtrack.NotationPrinted + 1 {
			var text strings.Builder
			check(h.Write(&text, notation))
			position := start.Clone()
			moves, err := position.Play(strings.NewReader(text.String()))
			if moves != h.Len() || err != nil || !position.Equal(goal) {
				t.Errorf("%q, notation %d: %d moves, %v", names, notation, moves, err)
			}
		}
	}
}

func TestTheReferee(t *testing.T) {
	t.Parallel()
	for text, c := range map[string]struct {
		moves uint64
		kind  error
		words string
	}{
		"":                                   {0, nil, ""},
		"\ufeffl->c\r\n\r\nL → R;C to R\r\n": {3, nil, ""},
		"[('L', 'C'), ('L', 'R')]":           {2, nil, ""},
		"1. Move disk 1 from peg L to peg C.\n2) disc 2: L => R":                 {2, nil, ""},
		`{"count": "1", "moves": [{"disk": 1, "from": "L", "to": "C"}], "a": 1}`: {1, nil, ""},
		` [ {"from": "L", "to": "C"}]`:                                           {1, nil, ""},
		"\xff\xfeL\x00 \x00C\x00":                                                {1, nil, ""},

		"L -> C\nL -> C\nL -> R\nL -> X": {
			1, backtrack.ErrIllegal, "move 2, L -> C, is illegal: disk 2 cannot lie on the smaller disk 1",
		},
		"C -> R": {
			0, backtrack.ErrIllegal, "move 1, C -> R, is illegal: peg C has no disk",
		},
		"A -> C\nB -> C": {
			1, backtrack.ErrIllegal, "move 2, B -> C, is illegal: peg B has no disk",
		},
		"Move disk 2 from L to C":                 {0, backtrack.ErrIllegal, "is 1, not 2"},
		`[{"disk": 2, "from": "L", "to": "C"}]`:   {0, backtrack.ErrIllegal, "is 1, not 2"},
		"L -> C\r\nL -> X":                        {0, backtrack.ErrInvalid, "line 2 is not one move"},
		"R from L":                                {0, backtrack.ErrInvalid, "not one move"},
		"(L, C, R)":                               {0, backtrack.ErrInvalid, "not one move"},
		"L C\ndisk 2":                             {0, backtrack.ErrInvalid, "line 2"},
		"disk 0 L C":                              {0, backtrack.ErrInvalid, "not one move"},
		"disk 2 disk 1 L C":                       {0, backtrack.ErrInvalid, "line 1"},
		"disk 0000000012 L C":                     {0, backtrack.ErrIllegal, "not 12"},
		"- L C\n* L R":                            {2, nil, ""},
		`[{"disk": 0, "from": "L", "to": "C"}]`:   {0, backtrack.ErrInvalid, "not one move"},
		`[{"disc": 2, "from": "L", "to": "C"}]`:   {0, backtrack.ErrIllegal, "not 2"},
		`{"moves": [["L", "C"]]}`:                 {1, nil, ""},
		`{"moves": [["L"]]}`:                      {0, backtrack.ErrInvalid, "not one move"},
		"L -> C -> R -> L":                        {0, backtrack.ErrInvalid, "line 1 is not one move"},
		"C <- L":                                  {0, backtrack.ErrInvalid, "line 1 has"},
		"LC":                                      {0, backtrack.ErrInvalid, "line 1 is not a move"},
		"L\nC":                                    {0, backtrack.ErrInvalid, "is not a move"},
		"L -> C\nL ->":                            {0, backtrack.ErrInvalid, "line 2 is not one move"},
		`{"moves": [{"from": "L", "to": "C"}`:     {0, backtrack.ErrInvalid, "JSON"},
		`{"moves": [{"from": "L", "to": "C R"}]}`: {0, backtrack.ErrInvalid, "L, C, R; use Position.SetPegNames"},
		`{"count": "3"}`:                          {0, backtrack.ErrInvalid, "not one move"},
		`{"moves": [], "moves": []}`:              {0, backtrack.ErrInvalid, ""},
		`{"moves": 3}`:                            {0, backtrack.ErrInvalid, ""},
		`{"moves": []} L -> C`:                    {0, backtrack.ErrInvalid, "after the end of the JSON"},
	} {
		moves, err := must(backtrack.NewTower(3, 3, 0)).Play(strings.NewReader(text))
		expect(t, text, c.moves, moves)
		if c.kind != nil {
			wantError(t, err, c.kind, c.words)
		} else if err != nil {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestTheRefereeKeepsNoMoves(t *testing.T) {
	var text strings.Builder
	check(must(backtrack.NewHanoi(16)).Write(&text, backtrack.NotationList))
	allocations := testing.AllocsPerRun(1, func() {
		tower := must(backtrack.NewTower(16, 3, 0))
		must(tower.Play(strings.NewReader(text.String())))
	})
	if allocations > 150 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestPegNamesThatAreRefused(t *testing.T) {
	t.Parallel()
	p := must(backtrack.NewTower(1, 3, 0))
	for names, words := range map[string]string{
		"a,b":      "number of names is 2",
		"a,,c":     "name 2 is empty",
		"a,b,a":    "repeated",
		"a,b,c\nd": "one line",
		"a,b,\xff": "UTF-8",
	} {
		wantError(t, p.SetPegNames(strings.Split(names, ",")...), backtrack.ErrInvalid, words)
	}
	wantError(t, p.SetPegNames("a", "b", strings.Repeat("c", 101)), backtrack.ErrTooLarge, "limit is 100")
	expect(t, "name", "L", p.PegName(0))
	names := []string{"a", "b", "a b"}
	check(p.SetPegNames(names...))
	names[2] = "c"
	wantError(t, errOf(p.Play(strings.NewReader("a b"))), backtrack.ErrInvalid, "cannot be told from")
}

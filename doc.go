// Package backtrack solves, searches and counts N-Queens boards, and moves the
// Tower of Hanoi.
//
// Five types are enough to begin with:
//
//   - a [Board] holds queens and blocked squares;
//   - a [Square] is a place on it;
//   - a [Search] backtracks over it;
//   - a [Strategy] chooses the row or column to fill next;
//   - a [Result] says what was found, and with how much work.
//
// The last section lists the others by purpose.
//
// # One solution
//
//	board, err := backtrack.NewBoard(8)
//	result, err := backtrack.Solve(ctx, board)
//	fmt.Println(result.Solution) // 1, 3, 5, 7, 2, 0, 6, 4
//
// A [Board] may have given queens and blocked squares, and [ParseBoard] reads
// one as people write it. If there is no solution, Solution is nil and so is the
// error. Work that was stopped early always returns an error.
//
// # How many
//
//	total, err := backtrack.Count(ctx, board) // 92
//
// [Count] uses every core and the processor's vector instructions. A [Counter]
// also reports progress, goes on from a saved [Tally], and cuts a long count
// into parts for [Merge].
//
// # How a search goes
//
//	result, err := backtrack.Search{Strategy: backtrack.MRV{}}.Run(ctx, board)
//	fmt.Println(result.Solutions, result.Nodes) // 92 1360
//
// A [Search] is plain backtracking. Its [Strategy] chooses a row or a column,
// its [Order] ranks that line's legal squares, and it tries each in turn. Either
// may be your own, and neither can lose or repeat a solution. A node is one queen
// placed. Callbacks see every step, [Search.Start] yields the solutions one at
// a time, and [Run.Save] keeps a stopped search for later. [Search.Trace] draws
// its tree or animates it, [Search.Estimate] sizes a tree that is too large to
// walk, and a [Comparison] sets strategies side by side.
//
// # Stopping
//
// Long work ends with its context. Under js/wasm, JavaScript gets no turn during
// a call, so a cancel from its timers or events never arrives. Use a deadline
// there, or a Worker that you can terminate.
//
// # The Tower of Hanoi
//
//	h, err := backtrack.NewHanoi(3)
//	for move := range h.Moves() {
//		fmt.Println(h.PegName(move.From), "->", h.PegName(move.To))
//	}
//
// A [Position] enforces the rules for a game and referees a list of moves, and
// [NewHanoiBetween] finds the way from any position to any other, on up to 26 pegs.
//
// # The other types
//
//   - Boards: [Line], [Attack].
//   - Reading them: [Parser], [Reading], [ParseError], [Remedy].
//   - Grading and drawing them: [Answer], [Picture].
//   - Strategies: [RowOrder], [MRV], [MRVLines], [RightToLeft], [StrategyFunc].
//   - Orders: [Order], [Ascending], [Descending], [CenterOut],
//     [LeastConstraining], [Shuffled], [OrderFunc].
//   - Constraints: [Constraint], [ForwardChecking], [ArcConsistency],
//     [Unique], [ConstraintFunc]; [AllOf] joins them.
//   - Watching a search: [Event], [Stats], [Status], [Trace], [Estimate].
//   - Stopping it and going on: [Run], [SavedSearch].
//   - Comparing searches: [Comparison], [Contender], [Report], [Series],
//     [Sample].
//   - Solving and counting with options: [Solver], [Counter], [Tally].
//   - Local search: [MinConflicts], [Step].
//   - The tower: [Hanoi], [Position], [Move], [Peg], [Notation].
package backtrack

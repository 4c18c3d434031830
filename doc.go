// Package backtrack is backtracking search on N-Queens boards, with strategies that you can plug
// in. It also solves and counts boards fast, and moves the Tower of Hanoi.
//
// A [Search] backtracks over a [Board], and its [Strategy] chooses the line (a row or a column) to
// fill next. The [Result] says what was found, and counts the work in nodes. One node is one queen
// placed.
//
//	board, err := backtrack.NewBoard(8)
//	result, err := backtrack.Search{Strategy: backtrack.MRV{}}.Run(ctx, board)
//	fmt.Println(result.Solutions, result.Nodes) // 92 1360
//
// A search has four hooks, and each may be your own code:
//
//   - the [Strategy] chooses the line;
//   - an [Order] ranks the legal squares of that line;
//   - a [Constraint] may refuse a [Square] before a queen is placed;
//   - an [Inference] may strike out squares after a queen is placed, as
//     [ArcConsistency] does.
//
// Callbacks see every step, [Search.Start] yields the solutions one at a time,
// and [Run.Save] keeps a stopped search for later. The field Workers spreads a
// search over several cores, with the same result as on one. [Restarts] and
// [LimitedDiscrepancy] reach a first solution where a depth-first search gets stuck.
//
// # One solution
//
//	result, err := backtrack.Solve(ctx, board)
//	fmt.Println(result.Solution) // 1, 3, 5, 7, 2, 0, 6, 4
//
// A [Board] may have given queens and blocked squares, and [ParseBoard] reads
// one from a list, a grid or another common form. If the board has no solution,
// both result.Solution and the error are nil. Work that a node limit or the context
// cuts short returns an error, except that a [Comparison] records a capped search and goes on.
//
// # How many
//
//	total, err := backtrack.Count(ctx, board) // 92
//
// [Count] uses every core and the processor's vector instructions. For a long
// count, a [Counter] reports progress, goes on from a saved [Tally], and cuts
// the count into parts, which [Merge] adds up.
//
// # Experiments
//
// [Search.Trace] draws or animates the tree of a search, and [Search.Estimate]
// estimates the size of a tree that is too large to walk. A [Generator] makes
// random boards, and a [Comparison] runs any algorithms on them and reports the
// nodes and the time of each.
//
// # Games
//
// A [Generator] also makes puzzles that have exactly one solution. [Board.Check]
// yields each [Fault] in a player's answer, and [Solver.Blame] says which of the
// player's queens leave a puzzle without a solution. The example "Game" goes from a
// puzzle to a hint.
//
// # Stopping
//
// Every call that may take long has a context, and returns soon after that context
// ends. Under js/wasm, JavaScript cannot run during a call, so a cancel from its
// timers or events never arrives. Use a deadline there, or a Web Worker that you
// can terminate.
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
//   - Boards: [Line].
//   - Reading boards: [Parser], [Reading], [ParseError], [Remedy].
//   - Grading and drawing boards: [Answer], [Fault], [FaultKind], [Attack], [Picture].
//   - Strategies: [RowOrder], [MRV], [MRVLines], [RightToLeft], [StrategyFunc].
//   - Orders: [Ascending], [Descending], [CenterOut], [LeastConstraining],
//     [Shuffled], [OrderFunc].
//   - Constraints and inferences: [ForwardChecking], [ArcConsistency], [Unique],
//     [ConstraintFunc], [InferenceFunc].
//   - Watching a search: [Event], [Stats], [Status], [Trace], [Estimate].
//   - Stopping a search and going on: [Run], [SavedSearch].
//   - Comparing algorithms: [Contender], [Trial], [Report], [Series], [Sample].
//   - Solving and counting with options: [Solver], [Counter], [Tally].
//   - Local search: [MinConflicts], [Step].
//   - The tower: [Hanoi], [Position], [Move], [Peg], [Notation].
package backtrack

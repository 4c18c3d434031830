package main

import (
	"context"
	"encoding/json"

	"github.com/backtrack/backtrack"
)

const generateHelp = `Usage: backtrack generate [flags] N

Generate prints random boards of size N as JSON, one on each line. The commands
"solve -each" and "report -pool" read this format. The same flags give the same
boards on every platform. The first board is made from the seed given by -seed,
and the seed goes up by 1 for each later board.

Examples:
  backtrack generate -queens 40 -count 1000 60 > boards.jsonl
  backtrack generate -blocked 500 -seed 7 28
  backtrack generate -unique 8 | backtrack solve -format grid -
`

func defineGenerate(f *flags) action {
	var generator backtrack.Generator
	f.IntVar(&generator.Queens, "queens", 0, "place `K` queens, each on a legal square chosen uniformly at random")
	const aboutBlocked = "block `K` squares, chosen uniformly at random from those without a queen"
	f.IntVar(&generator.Blocked, "blocked", 0, aboutBlocked)
	const aboutUnique = "make a puzzle that has exactly one solution, and that would have more\n" +
		"if any of its queens were removed"
	f.BoolVar(&generator.Unique, "unique", false, aboutUnique)
	f.Uint64Var(&generator.Seed, "seed", 0, "use `S` as the seed of the first board")
	count := f.Uint64("count", 1, "print `M` boards")
	f.defineTimeout()
	return func(ctx context.Context, sizes []string) error {
		switch {
		case len(sizes) != 1 || !isNumber(sizes[0]):
			return f.usageError("give one number N, the size of the boards")
		case *count == 0:
			return f.usageError("-count is 0; it must be at least 1")
		}
		empty, err := emptyBoard(sizes[0])
		if err != nil {
			return err
		}
		for made := range *count {
			board, err := generator.Board(ctx, empty.Size())
			if err != nil {
				return explainStop(err, "after "+plural(made, "board"))
			}
			if err := json.NewEncoder(f.console.out).Encode(board); err != nil {
				return err
			}
			generator.Seed++
		}
		return nil
	}
}

package main

import (
	"cmp"
	"context"
	"encoding/json"
)

const estimateHelp = `Usage: backtrack estimate [flags] BOARD

Estimate prints the approximate number of nodes in the whole search tree, in
total and at each depth, and the approximate number of solutions. It uses
Knuth's method: each probe follows one random path down from the root. This
works on boards that are far too large to count.

The number after each ± is a standard error. To halve it, use four times as many
probes. A figure that is based on too few probes has no standard error, and is
marked as rough. The -order flag does not change the size of a whole tree. After
a timeout or a signal, estimate prints the figures from the probes made so far,
and exits with status 3.

` + aboutBoard + `
Examples:
  backtrack estimate 16
  backtrack estimate -strategy mrv -probes 300000 27
`

func defineEstimate(f *flags) action {
	search := f.defineHooks(strategies.names()...)
	f.defineTimeout()
	f.defineFormat("text", "json")
	probes := f.Int("probes", 10_000, "follow `N` random paths down the tree")
	return func(ctx context.Context, boards []string) error {
		board, err := f.board(ctx, boards[0])
		if err != nil {
			return err
		}
		estimate, err := search.hooks(search.seed).Estimate(ctx, board, *probes, search.seed)
		if err != nil && !isStop(err) {
			return err
		}
		stopped := explainStop(err, "after "+plural(uint64(estimate.Probes), "probe"))
		if *f.format == "json" {
			return cmp.Or(json.NewEncoder(f.console.out).Encode(estimate), stopped)
		}
		return cmp.Or(f.console.print(estimate.String()+"\n"), stopped)
	}
}

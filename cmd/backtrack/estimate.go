package main

import (
	"cmp"
	"encoding/json"
)

const estimateHelp = `Usage: backtrack estimate [flags] BOARD

Estimate says about how many nodes the whole search tree has, at each depth too,
and about how many solutions. It uses Knuth's random probes, so it works far past
any count. Each ± is a standard error, and halving it takes four times the probes.
A figure that rests on too few probes has no error, and is marked as rough. The
order of squares does not change a whole tree. On a timeout or a signal, estimate
prints the figures from the probes so far, and exits with 3.

` + aboutBoard + `
Examples:
  backtrack estimate 16
  backtrack estimate -strategy mrv -probes 300000 27
`

func (c console) estimate(args []string) error {
	f := c.newFlags("estimate", estimateHelp).heuristics(strategyNames()...)
	in := f.input()
	timeout := f.timeout()
	format := f.format("text", "json")
	probes := f.Int("probes", 10_000, "send this `many` down the tree")
	arg, err := in.parseOne(args)
	if err != nil {
		return err
	}
	if *probes < 1 {
		return f.usageError("-probes is %d; it must be at least 1", *probes)
	}
	ctx, stop := c.interruptible(*timeout)
	defer stop()
	board, err := in.board(ctx, arg)
	if err != nil {
		return err
	}
	estimate, err := f.wholeSearch().Estimate(ctx, board, *probes, *f.seed)
	if _, isStop := stopCause(err); err != nil && !isStop {
		return err
	}
	stopped := explainStop(err, "after "+plural(uint64(estimate.Probes), "probe"))
	if *format == "json" {
		return cmp.Or(json.NewEncoder(c.out).Encode(estimate), stopped)
	}
	return cmp.Or(c.print(estimate.String()+"\n"), stopped)
}

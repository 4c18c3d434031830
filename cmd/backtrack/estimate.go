package main

import (
	"cmp"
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

func (c console) estimate(args []string) error {
	f := c.newFlags("estimate", estimateHelp).hookFlags(strategies.names()...)
	in := f.input()
	timeout := f.timeout()
	format := f.format("text", "json")
	probes := f.Int("probes", 10_000, "follow `N` random paths down the tree")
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
	estimate, err := f.hooks(*f.seed).Estimate(ctx, board, *probes, *f.seed)
	if _, isStop := stopCause(err); err != nil && !isStop {
		return err
	}
	stopped := explainStop(err, "after "+plural(uint64(estimate.Probes), "probe"))
	if *format == "json" {
		return cmp.Or(json.NewEncoder(c.out).Encode(estimate), stopped)
	}
	return cmp.Or(c.print(estimate.String()+"\n"), stopped)
}

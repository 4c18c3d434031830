package draw

import "fmt"

// A Move takes the top disk of one peg to another.
type Move struct{ From, To int }

// These constants time an animation, in units called ticks. A move takes one tick each to lift the
// disk, carry it, drop it and pause.
const (
	ticksPerMove   = 4
	restTicks      = 8 // The animation rests this long at its start and at its end.
	secondsPerTick = 0.2
)

// Hanoi returns an SVG that plays the moves in a loop. The stacks list each peg's disks from the
// bottom up, and Hanoi modifies them. A viewer that cannot animate shows the starting position.
func Hanoi(title string, pegs []string, stacks [][]int, moves []Move) string {
	const diskHeight = 18
	disks := 0
	for _, stack := range stacks {
		disks += len(stack)
	}
	diskWidth := func(disk int) float64 { return float64(22 + 16*disk) }
	spacing := max(diskWidth(disks)+16, 90)
	for _, name := range pegs {
		spacing = max(spacing, textWidth(name, 12)+16)
	}
	sky := float64(header)
	floor := sky + float64(disks+2)*diskHeight + 8
	pegX := func(peg int) float64 { return margin + (float64(peg)+0.5)*spacing }
	diskY := func(height int) float64 { return floor - float64(height+1)*diskHeight }

	tracks := make([]track, disks+1)
	stayPut := func(tick int) {
		for peg, stack := range stacks {
			for height, disk := range stack {
				tracks[disk].at(tick, pegX(peg), diskY(height))
			}
		}
	}
	stayPut(0)
	for i, move := range moves {
		tick := restTicks + i*ticksPerMove
		height := len(stacks[move.From]) - 1
		disk := stacks[move.From][height]
		tracks[disk].at(tick, pegX(move.From), diskY(height))
		tracks[disk].at(tick+1, pegX(move.From), sky)
		tracks[disk].at(tick+2, pegX(move.To), sky)
		tracks[disk].at(tick+3, pegX(move.To), diskY(len(stacks[move.To])))
		stacks[move.From] = stacks[move.From][:height]
		stacks[move.To] = append(stacks[move.To], disk)
	}
	end := 2*restTicks + len(moves)*ticksPerMove
	stayPut(end)

	var c canvas
	for peg, name := range pegs {
		const pegStyle = `stroke="#8c959f" stroke-width="6" stroke-linecap="round"`
		c.add(`<path d="M%.0f %.0fV%.0f" %s/>`, pegX(peg), diskY(disks)+8, floor, pegStyle)
		c.text(pegX(peg), floor+24, "middle", ink, name)
	}
	baseWidth := float64(len(pegs)) * spacing
	c.add(`<rect x="%d" y="%.0f" width="%.0f" height="6" rx="3" fill="%s"/>`, margin, floor, baseWidth, muted)
	for disk := 1; disk <= disks; disk++ {
		t := tracks[disk]
		c.add(`<g transform="translate(%s)"><rect x="%.0f" width="%.0f" height="%d" rx="8" fill="%s"/>`,
			t.places[0], -diskWidth(disk)/2, diskWidth(disk), diskHeight-1, palette[(disk-1)%len(palette)])
		c.text(0, 13, "middle", paper, fmt.Sprint(disk))
		c.add(`%s</g>`, t.animation(end, secondsPerTick, ""))
	}
	return c.finish(title, 2*margin+baseWidth, floor+24+margin)
}

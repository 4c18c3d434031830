package read

import (
	"fmt"
	"strings"
	"testing"
)

func BenchmarkBoards(b *testing.B) {
	var column strings.Builder
	for row := range 1_000_000 {
		fmt.Fprintln(&column, row)
	}
	for _, c := range []struct{ form, text string }{
		{"list", strings.ReplaceAll(column.String(), "\n", ", ")},
		{"column", column.String()},
		{"commented-column", strings.ReplaceAll(column.String(), "\n", " # my own choice\n")},
		{"grid", strings.Repeat(strings.Repeat(".#..", 250)+"\n", 1000)},
		{"csv", strings.Repeat(strings.Repeat("0,", 999)+"0\n", 1000)},
		{"small-lists", strings.Repeat("1 3 0 2\n", 100_000)},
		{"small-grids", strings.Repeat(".Q..\n...Q\nQ...\n..Q.\n\n", 100_000)},
		{"titled", strings.Repeat("Solution 12\n1 3 0 2\n", 100_000)},
		{"long-titles", strings.Repeat("# Puzzle 12 (easy)\n1 3 0 2\n", 100_000)},
		{"labelled", strings.Repeat("Solution 12: 1, 3, 0, 2\n", 100_000)},
		{"small-json", strings.Repeat(`{"size":4,"queens":[[0,1]]}`+"\n", 100_000)},
	} {
		b.Run("form="+c.form, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			b.ReportAllocs()
			for b.Loop() {
				for reading := range All(c.text, Options{}) {
					if reading.Err != nil {
						b.Fatal(reading.Err)
					}
				}
			}
		})
	}
}

func BenchmarkMoves(b *testing.B) {
	game := Game{Names: [][]string{{"L", "C", "R"}}, Play: func(Move, []string) error { return nil }}
	game.Largest = func() int { return 0 }
	for _, c := range []struct{ form, text string }{
		{"lines", strings.Repeat("L -> C\nC -> R\n", 500_000)},
		{"list", "(" + strings.Repeat("(L C) (C R) ", 500_000) + ")"},
	} {
		b.Run("form="+c.form, func(b *testing.B) {
			b.SetBytes(int64(len(c.text)))
			for b.Loop() {
				if err := Moves(strings.NewReader(c.text), game); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

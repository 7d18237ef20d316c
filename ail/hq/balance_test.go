package hq_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/goail/goail/ail/hq"
	_ "github.com/goail/goail/internal/seeded"
)

func TestBalanceAgreesWithTheEngine(t *testing.T) {
	table, err := os.ReadFile("testdata/balance.tsv")
	if err != nil {
		t.Fatal(err)
	}
	rows := strings.Split(strings.TrimSpace(string(table)), "\n")[1:]
	equal(t, "rows", len(rows), 200)
	for _, row := range rows {
		var view hq.View
		var x, y, distance, pan, volume int
		var heard bool
		if _, err := fmt.Sscan(row, &view.Width, &view.Height, &view.Outdoors, &x, &y, &distance, &heard, &pan, &volume); err != nil {
			t.Fatal(err)
		}
		equal(t, row, fmt.Sprint(view.Balance(x, y, distance)), fmt.Sprint(pan, volume, heard))
	}
}

func TestBalanceStaysInRangeAndInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.OneOf(rapid.IntRange(-2, 8), rapid.IntRange(0, 8000))
		view := hq.View{Width: size.Draw(t, "width"), Height: size.Draw(t, "height"), Outdoors: rapid.Bool().Draw(t, "outdoors")}
		x, distance := rapid.IntRange(-9000, 15000).Draw(t, "x"), int(rapid.Int32Max(1<<30).Draw(t, "distance"))
		pan, volume, heard := view.Balance(x, 0, distance)
		if pan < 0 || pan > 127 || volume < 0 || volume > 127 || !heard && pan+volume != 0 {
			t.Fatalf("pan %d, volume %d, heard %v", pan, volume, heard)
		}
		if nextPan, nextVolume, ok := view.Balance(x+1, 0, distance+1); heard && ok && (nextPan < pan || nextVolume > volume) {
			t.Fatalf("a step right and away takes pan %d and volume %d to %d and %d", pan, volume, nextPan, nextVolume)
		}
	})
}

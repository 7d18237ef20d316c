package main

import (
	"fmt"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/goail/goail/ail/hq"
)

const (
	masterRow = iota
	effectsRow
	voiceRow
	musicRow
	rows
)

// A menu has a slider for each of the player's volumes.
type menu struct {
	open    bool
	row     int
	volumes hq.Volumes
}

func (m *menu) slider(row int) *int {
	return [rows]*int{&m.volumes.Master, &m.volumes.Effects, &m.volumes.Voice, &m.volumes.Music}[row]
}

func (m *menu) update(s *sound) {
	if step := direction(inpututil.IsKeyJustPressed, ebiten.KeyUp, ebiten.KeyDown); step != 0 {
		m.row = (m.row + rows + step) % rows
		s.selectRow(m.row)
	}
	if step := direction(ebiten.IsKeyPressed, ebiten.KeyLeft, ebiten.KeyRight); step != 0 {
		volume := m.slider(m.row)
		*volume = min(max(*volume+step, 0), 127)
		s.setVolumes(m.volumes)
	}
}

// direction returns -1 or 1 for the one of two keys that is pressed, and otherwise 0.
func direction(pressed func(ebiten.Key) bool, back, forward ebiten.Key) (step int) {
	if pressed(back) {
		step--
	}
	if pressed(forward) {
		step++
	}
	return step
}

func (m *menu) draw(screen *ebiten.Image) {
	const left, top, rowHeight = 140, 160, 40
	ebitenutil.DebugPrint(screen, "Up and Down choose a volume, and Left and Right change it.\nEsc goes back to the game, and its music goes on where it was.")
	ebitenutil.DebugPrintAt(screen, ">", left-16, top+m.row*rowHeight)
	for row, name := range [rows]string{"Master", "Effects", "Voice", "Music"} {
		y, volume := top+row*rowHeight, *m.slider(row)
		ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%-8s %3d", name, volume), left, y)
		vector.DrawFilledRect(screen, left+100, float32(y), float32(2*volume), 16, color.RGBA{0x70, 0xa8, 0xff, 0xff}, false)
	}
}

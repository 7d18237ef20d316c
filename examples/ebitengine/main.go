// Ebitengine is a small playable scene that gets all its sound from goail. Walk past a running
// buggy in the rain, talk, set the volumes, and switch to another window. It needs no game data.
//
//	go run . [-game DIR]
//
// This file has the window, the keys and the picture. Every line about sound is in sound.go.
package main

import (
	"embed"
	"flag"
	"fmt"
	"image/color"
	"io/fs"
	"log"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/ebitenutil"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/hajimehoshi/ebiten/v2/vector"

	"github.com/goail/goail/ail/hq"
)

// standIn is laid out like an install of the game, but holds synthetic sounds.
//
//go:generate go run makestandin.go
//go:embed standin
var standIn embed.FS

const (
	width, height = 640, 480
	ground        = height / 2
	walkSpeed     = 5 // pixels a frame
	// The world is a line with the buggy at 0. Its ends are out of earshot of the buggy.
	worldEnd = 800
)

// The rows of the volume menu.
const masterRow, effectsRow, voiceRow, rows = 0, 1, 2, 4

type game struct {
	sound   *sound
	hero    int // where the hero is in the world. The camera keeps the hero in the middle of the screen.
	inMenu  bool
	row     int // the row of the menu that is selected
	volumes hq.Volumes
}

// buggyX returns where the buggy is on the screen.
func (g *game) buggyX() int { return width/2 - g.hero }

func (g *game) Update() error {
	switch {
	case inpututil.IsKeyJustPressed(ebiten.KeyQ):
		return ebiten.Termination
	case inpututil.IsKeyJustPressed(ebiten.KeyEscape):
		g.inMenu, g.row = !g.inMenu, masterRow
		g.sound.setMenu(g.inMenu)
	case g.inMenu:
		g.updateMenu()
	case inpututil.IsKeyJustPressed(ebiten.KeySpace):
		g.sound.talk()
	default:
		g.hero += walkSpeed * direction(ebiten.IsKeyPressed, ebiten.KeyLeft, ebiten.KeyRight)
		g.hero = min(max(g.hero, -worldEnd), worldEnd)
	}
	g.sound.update(g.buggyX(), ebiten.IsFocused())
	return nil
}

func (g *game) slider(row int) *int {
	return [rows]*int{&g.volumes.Master, &g.volumes.Effects, &g.volumes.Voice, &g.volumes.Music}[row]
}

func (g *game) updateMenu() {
	if step := direction(inpututil.IsKeyJustPressed, ebiten.KeyUp, ebiten.KeyDown); step != 0 {
		g.row = (g.row + rows + step) % rows
		g.sound.selectRow(g.row)
	}
	if step := direction(ebiten.IsKeyPressed, ebiten.KeyLeft, ebiten.KeyRight); step != 0 {
		volume := g.slider(g.row)
		*volume = min(max(*volume+step, 0), 127)
		g.sound.setVolumes(g.volumes, g.row)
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

func (g *game) drawMenu(screen *ebiten.Image) {
	const left, top, rowHeight = 140, 160, 40
	ebitenutil.DebugPrint(screen, "Up and Down choose a volume, and Left and Right change it.\nEsc goes back to the game, and its music goes on where it was.")
	ebitenutil.DebugPrintAt(screen, ">", left-16, top+g.row*rowHeight)
	for row, name := range [rows]string{"Master", "Effects", "Voice", "Music"} {
		y, volume := top+row*rowHeight, *g.slider(row)
		ebitenutil.DebugPrintAt(screen, fmt.Sprintf("%-8s %3d", name, volume), left, y)
		vector.DrawFilledRect(screen, left+100, float32(y), float32(2*volume), 16, color.RGBA{0x70, 0xa8, 0xff, 0xff}, false)
	}
}

func (g *game) Draw(screen *ebiten.Image) {
	if g.inMenu {
		g.drawMenu(screen)
		return
	}
	screen.Fill(color.RGBA{0x30, 0x40, 0x58, 0xff})
	vector.DrawFilledRect(screen, 0, ground, width, height-ground, color.RGBA{0x38, 0x58, 0x38, 0xff}, false)
	const postGap = 100
	for x := g.buggyX() % postGap; x < width; x += postGap {
		vector.DrawFilledRect(screen, float32(x), ground-12, 3, 12, color.Gray{0x90}, false)
	}
	vector.DrawFilledRect(screen, float32(g.buggyX()-30), ground-28, 60, 28, color.RGBA{0xe0, 0x60, 0x30, 0xff}, false)
	vector.DrawFilledRect(screen, width/2-7, ground-30, 14, 40, color.RGBA{0x70, 0xa8, 0xff, 0xff}, false)
	ebitenutil.DebugPrint(screen, "Left and Right walk past the buggy. Space talks, Esc opens the volume menu, and Q quits.\nSwitch to another window to silence the game.")
	if g.sound.talking() {
		vector.DrawFilledRect(screen, 40, height-120, width-80, 80, color.Black, false)
		ebitenutil.DebugPrintAt(screen, "What weather! Somebody has left that buggy running.", 60, height-88)
	}
}

func (*game) Layout(int, int) (int, int) { return width, height }

func main() {
	gameDir := flag.String("game", "", "take the sounds from the install of the game in this folder")
	flag.Parse()
	var files fs.FS // Nil means the operating system's files.
	if *gameDir == "" {
		files, *gameDir = standIn, "standin"
	}
	volumes := hq.NewGameVolumes()
	s, err := openSound(files, *gameDir, volumes)
	if err == nil {
		ebiten.SetWindowTitle("goail example")
		err = ebiten.RunGame(&game{sound: s, hero: -worldEnd, volumes: volumes})
		s.close()
	}
	if err != nil {
		log.Fatal(err)
	}
}

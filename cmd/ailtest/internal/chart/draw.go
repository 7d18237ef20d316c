package chart

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/goail/goail/ail"
	"github.com/goail/goail/ail/sample"
	"github.com/goail/goail/cmd/ailtest/internal/text"
)

// The picture is drawn at one pixel to the point.
const (
	width, height = 1200, 860
	leftMargin    = 84
	rightMargin   = 20
	floorDB       = -90 // the level that the spectrogram shows as black
)

var (
	ink         = color.RGBA{40, 44, 52, 255}
	grey        = color.RGBA{150, 155, 165, 255}
	stripe      = color.RGBA{244, 245, 248, 255}
	white       = color.RGBA{255, 255, 255, 255}
	waveColour  = color.RGBA{43, 92, 150, 255}
	musicColour = color.RGBA{120, 86, 170, 255}
	stealColour = color.RGBA{214, 30, 40, 255}

	classColours = [...]color.RGBA{
		sample.Flavour: {122, 128, 140, 255}, sample.Ambience: {36, 140, 112, 255},
		sample.Effect: {56, 120, 196, 255}, sample.Critical: {214, 126, 20, 255},
	}
	// heat has the spectrogram's colours, from floorDB up to full scale.
	heat = moreland.ExtendedBlackBody().Palette(40).Colors()
)

// pale mixes a colour with white.
func pale(c color.RGBA) color.RGBA {
	return color.RGBA{c.R/3 + 170, c.G/3 + 170, c.B/3 + 170, 255}
}

// WritePNG draws the chart. It must be called only once, after the whole mix has been recorded.
func (c *Chart) WritePNG(w io.Writer, title string) error {
	c.finish()
	picture := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(72))
	page := draw.New(picture)
	page.FillText(style(ink, 17, draw.XLeft), vg.Point{X: leftMargin, Y: height - 20}, text.Printable(title))
	drawLegend(page, height-20)

	pixels := c.pixels()
	drawWave(panel(page, 620, 780), pixels)
	drawSpectrogram(panel(page, 385, 605), pixels)
	c.drawLanes(panel(page, 30, 371))
	c.drawTimeAxis(page, 30)
	c.drawCaptions(page, 780)
	return png.Encode(w, picture.Image())
}

// seconds returns the length of the mix, without the silence that the analyser adds at its end.
func (c *Chart) seconds() float64 {
	return float64(max(c.frames-fftSize/2, 1)) / ail.SampleRate
}

// x returns the horizontal position of a time, which is the same in every panel.
func (c *Chart) x(seconds float64) vg.Length {
	return leftMargin + (width-leftMargin-rightMargin)*vg.Length(min(seconds/c.seconds(), 1))
}

// panel returns the part of the page between two heights, inside the margins.
func panel(page draw.Canvas, bottom, top vg.Length) draw.Canvas {
	return draw.Crop(page, leftMargin, -rightMargin, bottom, top-height)
}

// drawTick labels a height in a panel, from 0 at its bottom to 1 at its top.
func drawTick(area draw.Canvas, at float64, label string) {
	box(area, grey, leftMargin-5, leftMargin, area.Y(at)-0.5, area.Y(at)+0.5)
	area.FillText(style(ink, 13, draw.XRight), vg.Point{X: leftMargin - 9, Y: area.Y(at)}, label)
}

// drawTimeAxis draws up to 17 labels below a height. The step between them is 1, 2 or 5 times a power of ten seconds.
func (c *Chart) drawTimeAxis(page draw.Canvas, top vg.Length) {
	power := math.Pow(10, math.Floor(math.Log10(c.seconds()/16)))
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	step := steps[slices.IndexFunc(steps, func(step float64) bool { return 16.5*step >= c.seconds() })]
	box(page, grey, leftMargin, width-rightMargin, top-1, top)
	for n := math.Ceil(c.start / step); n*step <= c.start+c.seconds(); n++ {
		x := c.x(n*step - c.start)
		box(page, grey, x, x+1, top-6, top)
		page.FillText(style(ink, 13, draw.XCenter), vg.Point{X: x, Y: top - 15}, fmt.Sprintf("%.6g s", n*step))
	}
}

// pixels merges the analyser's columns, so that there is one for each column of pixels.
func (c *Chart) pixels() []column {
	pixels := make([]column, width-leftMargin-rightMargin)
	perPixel := c.seconds() * ail.SampleRate / float64(c.columnFrames*len(pixels))
	for x := range pixels {
		from := int(float64(x) * perPixel)
		for i := from; i < min(max(int(float64(x+1)*perPixel), from+1), len(c.columns)); i++ {
			pixels[x].merge(c.columns[i])
		}
	}
	return pixels
}

// drawWave draws the left channel above the centre line and the right channel below it. The peak is pale, and the RMS is dark.
func drawWave(area draw.Canvas, pixels []column) {
	for i, label := range []string{"1", "right  0.5", "0", "left  0.5", "1"} {
		drawTick(area, float64(i)/4, label)
	}
	box(area, stripe, area.Min.X, area.Max.X, area.Min.Y, area.Max.Y)
	for x, p := range pixels {
		bar := func(colour color.Color, left, right float64) {
			box(area, colour, leftMargin+vg.Length(x), leftMargin+vg.Length(x+1), area.Y(0.5-right/2), area.Y(0.5+left/2))
		}
		bar(pale(waveColour), p.peak[0], p.peak[1])
		frames := float64(max(p.frames, 1))
		bar(waveColour, math.Sqrt(p.energy[0]/frames), math.Sqrt(p.energy[1]/frames))
	}
}

func drawSpectrogram(area draw.Canvas, pixels []column) {
	for label, hz := range map[string]float64{"100 Hz": 100, "300 Hz": 300, "1 kHz": 1e3, "3 kHz": 3e3, "10 kHz": 1e4} {
		drawTick(area, math.Log(hz/lowestHz)/math.Log(highestHz/lowestHz), label)
	}
	rows := int(area.Size().Y + 0.5)
	picture := image.NewPaletted(image.Rect(0, 0, len(pixels), rows), heat)
	for x, p := range pixels {
		for y := range rows {
			power := float64(p.power[(rows-1-y)*bands/rows]) / float64(max(p.spectra, 1))
			loudness := 1 - 10*math.Log10(power)/floorDB
			picture.SetColorIndex(x, y, uint8(min(max(loudness, 0), 1)*float64(len(heat)-1)))
		}
	}
	corner := vg.Point{X: leftMargin, Y: round(area.Min.Y)}
	area.DrawImage(vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: vg.Length(len(pixels)), Y: vg.Length(rows)})}, picture)
}

func (c *Chart) drawLanes(area draw.Canvas) {
	x := func(column int) vg.Length { return c.x(float64(column) * float64(c.columnFrames) / ail.SampleRate) }
	names := map[int]string{musicLane: "music", videoLane: "video", waitingLane: "waiting"}
	for lane := range lanes {
		middle := 1 - (float64(lane)+0.5)/lanes
		y := area.Y(middle)
		drawTick(area, middle, cmp.Or(names[lane], fmt.Sprint("voice ", lane-firstVoice)))
		box(area, stripe, area.Min.X, area.Max.X, y-9, y+9)
		first := 0 // the first column of a run that shows one state
		for i, column := range c.columns {
			if i+1 == len(c.columns) || c.columns[i+1].lanes[lane] != column.lanes[lane] {
				drawState(area, column.lanes[lane], x(first), x(i+1), y)
				first = i + 1
			}
		}
		for i, column := range c.columns {
			if column.stolen[lane] {
				drawSteal(area, x(i), y)
			}
		}
	}
}

// drawState draws a bar in a lane, with its label if that fits. The empty state's colour is transparent.
func drawState(area draw.Canvas, s state, from, to, y vg.Length) {
	fill, label := s.colour, style(white, 12, draw.XLeft)
	if s.paused {
		fill, label.Color = pale(fill), ink
	}
	box(area, fill, from, max(to-1, from+1), y-9, y+9)
	if name := text.Printable(s.label); to-from > 11 && label.Width(name)+11 <= to-from {
		area.FillText(label, vg.Point{X: from + 8, Y: y}, name)
	}
}

// drawSteal draws a red diamond with a white border.
func drawSteal(area draw.Canvas, x, y vg.Length) {
	for i, colour := range []color.Color{white, stealColour} {
		r := 8 - 2*vg.Length(i)
		area.FillPolygon(colour, []vg.Point{{X: x - r*0.8, Y: y}, {X: x, Y: y + r*1.2}, {X: x + r*0.8, Y: y}, {X: x, Y: y - r*1.2}})
	}
}

// drawCaptions writes the captions in two rows above the waveform, each beside a line that marks its time.
// It leaves out a caption that neither row has room for.
func (c *Chart) drawCaptions(page draw.Canvas, bottom vg.Length) {
	label := style(ink, 13, draw.XLeft)
	var free [2]vg.Length // the position from which each row is still empty
	for i, caption := range c.captions {
		words := []rune(text.Printable(caption.text))
		if len(words) > 80 {
			words = append(words[:79], '…')
		}
		x, size := c.x(caption.at), label.Width(string(words))+10
		from := x
		if x+size > width { // Near the right edge, the text goes on the left of its line.
			from -= size
		}
		row := slices.IndexFunc(free[:], func(room vg.Length) bool { return room <= from })
		if row < 0 {
			continue
		}
		if i+1 < len(c.captions) && c.x(c.captions[i+1].at) < from+size && free[1] <= from {
			row = 1 // The next caption can then go below this one, so that its line crosses no text.
		}
		y := bottom + 11 + 17*vg.Length(row)
		box(page, grey, x, x+1, bottom-8, y+7)
		page.FillText(label, vg.Point{X: from + 5, Y: y}, string(words))
		free[row] = from + size
	}
}

// drawLegend draws the key to the colours. It starts at the right edge and works leftward.
func drawLegend(page draw.Canvas, y vg.Length) {
	x, label := vg.Length(width-rightMargin), style(ink, 13, draw.XRight)
	write := func(name string) {
		page.FillText(label, vg.Point{X: x, Y: y}, name)
		x -= label.Width(name) + 5
	}
	swatch := func(colour color.Color, size vg.Length) {
		box(page, colour, x-size, x, y-6, y+6)
		x -= size
	}
	write("0 dB")
	for _, colour := range slices.Backward(heat) {
		swatch(colour, 2)
	}
	x -= 5
	write(fmt.Sprint(floorDB))
	x -= 20
	write("steal")
	drawSteal(page, x-5, y)
	x -= 26
	write("paused")
	swatch(pale(classColours[sample.Effect]), 12)
	for class, colour := range classColours {
		x -= 14
		write(sample.Priority(class).String())
		swatch(colour, 12)
	}
}

// box fills a rectangle. It rounds to whole pixels, which keeps the edges sharp and the PNG file small.
func box(area draw.Canvas, colour color.Color, left, right, bottom, top vg.Length) {
	area.SetColor(colour)
	area.Fill(vg.Rectangle{Min: vg.Point{X: round(left), Y: round(bottom)}, Max: vg.Point{X: round(right), Y: round(top)}}.Path())
}

func round(l vg.Length) vg.Length { return vg.Length(math.Round(float64(l))) }

func style(colour color.Color, size vg.Length, align draw.XAlignment) draw.TextStyle {
	sans := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	return draw.TextStyle{Color: colour, Font: sans, XAlign: align, YAlign: -0.38, Handler: plot.DefaultTextHandler}
}

package chart

import (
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
	c.sound.finish()
	picture := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(72))
	page := draw.New(picture)
	page.FillText(style(ink, 17, draw.XLeft), vg.Point{X: leftMargin, Y: height - 20}, text.Printable(title))
	drawLegend(page, height-20)

	var laneNames []plot.Tick
	for lane := range lanes {
		name, special := map[int]string{musicLane: "music", videoLane: "video", waitingLane: "waiting"}[lane]
		if !special {
			name = fmt.Sprint("voice ", lane-firstVoice)
		}
		laneNames = append(laneNames, plot.Tick{Value: 1 - (float64(lane)+0.5)/lanes, Label: name})
	}
	var pitches []plot.Tick
	for name, hz := range map[string]float64{"100 Hz": 100, "300 Hz": 300, "1 kHz": 1e3, "3 kHz": 3e3, "10 kHz": 1e4} {
		pitches = append(pitches, plot.Tick{Value: math.Log(hz/lowestHz) / math.Log(highestHz/lowestHz), Label: name})
	}
	levels := []plot.Tick{{Value: 0, Label: "1"}, {Value: 0.25, Label: "right  0.5"}, {Value: 0.5, Label: "0"}, {Value: 0.75, Label: "left  0.5"}, {Value: 1, Label: "1"}}

	c.panel(page, 620, 780, levels, c.drawWave)
	c.panel(page, 385, 605, pitches, c.drawSpectrogram)
	c.panel(page, 0, 371, laneNames, c.drawLanes)
	c.drawCaptions(page, 780)
	return png.Encode(w, picture.Image())
}

// seconds returns the length of the mix, without the silence that the analyser adds at its end.
func (c *Chart) seconds() float64 {
	return float64(max(c.sound.frames-fftSize/2, 1)) / ail.SampleRate
}

// x returns the horizontal position of a time, which is the same in every panel.
func (c *Chart) x(seconds float64) vg.Length {
	return leftMargin + (width-leftMargin-rightMargin)*vg.Length(min(seconds/c.seconds(), 1))
}

// panel draws a pair of axes between two heights, and calls paint to fill the area inside them.
// Only the lowest panel labels its time axis.
func (c *Chart) panel(page draw.Canvas, bottom, top vg.Length, ticks []plot.Tick, paint func(draw.Canvas)) {
	p := plot.New()
	p.BackgroundColor = nil
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Padding, axis.Color, axis.Tick.Color, axis.Tick.Length = 0, grey, grey, 5
		axis.Tick.Label.Font, axis.Tick.Label.Color = sans(13), ink
	}
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, c.seconds(), 0, 1
	p.X.Tick.Marker, p.Y.Tick.Marker = plot.TickerFunc(c.timeTicks), plot.ConstantTicks(ticks)
	if bottom > 0 {
		p.HideX()
	}
	// Package plot takes the room for labels from the data area, but the panels must line up. So the outer area is
	// moved until the data area is in the right place. That takes two rounds, since the last time label needs room too.
	area := draw.Crop(page, 0, 0, max(bottom, 8), top-height)
	for range 2 {
		data := p.DataCanvas(area)
		area = draw.Crop(area, c.x(0)-data.Min.X, c.x(c.seconds())-data.Max.X, 0, 0)
	}
	paint(p.DataCanvas(area))
	p.Draw(area)
}

// timeTicks returns up to 17 labels for the time axis. The step between them is 1, 2 or 5 times a power of ten seconds.
func (c *Chart) timeTicks(_, seconds float64) (ticks []plot.Tick) {
	power := math.Pow(10, math.Floor(math.Log10(seconds/16)))
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	step := steps[slices.IndexFunc(steps, func(step float64) bool { return 16.5*step >= seconds })]
	for n := math.Ceil(c.start / step); n*step <= c.start+seconds; n++ {
		ticks = append(ticks, plot.Tick{Value: n*step - c.start, Label: fmt.Sprintf("%.6g s", n*step)})
	}
	return ticks
}

// pixels merges the analyser's columns, so that there is one for each column of pixels.
func (c *Chart) pixels() []column {
	pixels := make([]column, width-leftMargin-rightMargin)
	columns := c.sound.columns
	perPixel := c.seconds() * ail.SampleRate / float64(c.sound.columnFrames*len(pixels))
	for x := range pixels {
		from := int(float64(x) * perPixel)
		for i := from; i < min(max(int(float64(x+1)*perPixel), from+1), len(columns)); i++ {
			pixels[x].merge(columns[i])
		}
	}
	return pixels
}

// drawWave draws the left channel above the centre line and the right channel below it. The peak is pale, and the RMS is dark.
func (c *Chart) drawWave(area draw.Canvas) {
	box(area, stripe, area.Min.X, area.Max.X, area.Min.Y, area.Max.Y)
	for x, p := range c.pixels() {
		bar := func(colour color.Color, left, right float64) {
			box(area, colour, leftMargin+vg.Length(x), leftMargin+vg.Length(x+1), area.Y(0.5-right/2), area.Y(0.5+left/2))
		}
		bar(pale(waveColour), p.peak[0], p.peak[1])
		frames := float64(max(p.frames, 1))
		bar(waveColour, math.Sqrt(p.energy[0]/frames), math.Sqrt(p.energy[1]/frames))
	}
}

func (c *Chart) drawSpectrogram(area draw.Canvas) {
	pixels := c.pixels()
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
	middle := func(lane int) vg.Length { return area.Y(1 - (float64(lane)+0.5)/lanes) }
	for lane, spans := range c.spans {
		y := middle(lane)
		box(area, stripe, area.Min.X, area.Max.X, y-9, y+9)
		for _, s := range spans {
			if s.state == (state{}) || s.from == s.to {
				continue
			}
			fill, label := s.colour, style(white, 12, draw.XLeft)
			if s.paused {
				fill, label.Color = pale(fill), ink
			}
			from, to := c.x(s.from), c.x(s.to)
			box(area, fill, from, max(to-1, from+1), y-9, y+9)
			if name := text.Printable(s.label); to-from > 11 && label.Width(name)+11 <= to-from {
				area.FillText(label, vg.Point{X: from + 8, Y: y}, name)
			}
		}
	}
	for lane, steals := range c.steals {
		for _, at := range steals {
			drawSteal(area, c.x(at), middle(lane))
		}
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

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func style(colour color.Color, size vg.Length, align draw.XAlignment) draw.TextStyle {
	return draw.TextStyle{Color: colour, Font: sans(size), XAlign: align, YAlign: -0.38, Handler: plot.DefaultTextHandler}
}

package sound

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/goail/goail/adpcm"
)

func chunk(id string, parts ...any) []byte {
	body := pack(parts...)
	return pack(id, uint32(len(body)), body, make([]byte, len(body)%2))
}

func riff(chunks ...[]byte) []byte {
	return chunk("RIFF", "WAVE", slices.Concat(chunks...))
}

func fmtChunk(tag, channels uint16, rate uint32, blockSize, bits uint16, extra ...any) []byte {
	return chunk("fmt ", tag, channels, rate, rate*uint32(blockSize), blockSize, bits, pack(extra...))
}

func monoFmt(tag, bits uint16) []byte { return fmtChunk(tag, 1, 22050, bits/8, bits) }

func extensibleFmt(tag, channels, bits uint16, mask uint32) []byte {
	return fmtChunk(tagExtensible, channels, 22050, channels*bits/8, bits, uint16(22), bits, mask, tag, tagGUID)
}

func adpcmWAV(f adpcm.Format, data []byte, more ...[]byte) []byte {
	format := fmtChunk(tagIMA, uint16(f.Channels), 22050, uint16(f.BlockSize), 4)
	if f.Codec == adpcm.MS {
		format = fmtChunk(tagMS, uint16(f.Channels), 22050, uint16(f.BlockSize), 4,
			uint16(0), uint16(f.BlockFrames()), uint16(len(f.Coefficients)), f.Coefficients)
	}
	return riff(format, chunk("data", data), slices.Concat(more...))
}

// wavSpellings are files that all hold samples, in mono.
func wavSpellings(samples []int16) map[string][]byte {
	format, pcm := monoFmt(tagPCM, 16), pack(samples)
	data := chunk("data", pcm)
	wide := chunk("data", mapped(samples, func(v int16) int32 { return int32(v) << 16 }))
	floats := chunk("data", mapped(samples, func(v int16) float32 { return float32(v) / 32768 }))
	unknown := uint32(unknownSize)
	ds64 := func(riffSize, dataSize int) []byte {
		return pack("RF64", unknown, "WAVE", chunk("ds64", int64(riffSize), int64(dataSize), int64(0), uint32(0)))
	}
	return map[string][]byte{
		"8":                 riff(monoFmt(tagPCM, 8), chunk("data", asUnsigned8(samples))),
		"16":                riff(format, data),
		"12 in 16":          riff(fmtChunk(tagPCM, 1, 22050, 2, 12), data),
		"24":                riff(monoFmt(tagPCM, 24), chunk("data", mapped(samples, func(v int16) [3]byte { return [3]byte{2: byte(v >> 8)} }))),
		"24 in 32":          riff(fmtChunk(tagPCM, 1, 22050, 4, 24), wide),
		"32":                riff(monoFmt(tagPCM, 32), wide),
		"float":             riff(monoFmt(tagFloat, 32), floats),
		"double":            riff(monoFmt(tagFloat, 64), chunk("data", mapped(samples, func(v int16) float64 { return float64(v) / 32768 }))),
		"extensible":        riff(extensibleFmt(tagPCM, 1, 16, 4), data),
		"extensible float":  riff(extensibleFmt(tagFloat, 1, 32, 4), floats),
		"no block size":     riff(fmtChunk(tagPCM, 1, 22050, 0, 16), data),
		"odd chunks":        riff(chunk("JUNK", "abc"), format, chunk("LIST", "INFOx"), data, chunk("id3 ", "x")),
		"unpadded chunk":    riff(format, pack("LIST", uint32(1), "x"), data),
		"fmt after data":    riff(data, format),
		"two data chunks":   riff(format, data, chunk("data", "more")),
		"false fact":        riff(format, chunk("fact", uint32(len(samples)-1)), data),
		"piped":             pack("RIFF", unknown, "WAVE", format, "data", unknown, pcm),
		"never finalised":   pack("RIFF", uint32(36), "WAVE", format, "data", uint32(0), pcm),
		"no sizes":          pack("RIFF", uint32(0), "WAVE", format, "data", uint32(0), pcm),
		"cut in a frame":    pack("RIFF", uint32(1<<30), "WAVE", format, "data", uint32(1<<30), pcm, "x"),
		"bytes after":       pack(riff(format, data), randomBytes(999)),
		"first byte a flag": pack("\x01", riff(format, data)[1:]),
		"tag in front":      pack(id3Tag(100), riff(format, data)),
		"RF64":              pack(ds64(1<<20, len(pcm)), format, "data", unknown, pcm, chunk("LIST", "INFO")),
		"RF64 piped":        pack(ds64(0, 0), format, "data", unknown, pcm),
		"RF64 with no size": pack(ds64(-1, -1), format, "data", unknown, pcm),
	}
}

func TestWAVSpellings(t *testing.T) {
	samples := noise(20001)
	for name, data := range wavSpellings(samples) {
		t.Run(name, func(t *testing.T) { wantSound(t, data, samples) })
	}
}

func TestSampleValues(t *testing.T) {
	inf := math.Inf(1)
	for name, c := range map[string]struct {
		format []byte
		stored any
		want   []int16
	}{
		"float":  {monoFmt(tagFloat, 64), []float64{math.NaN(), inf, -inf, 1e308, -1e308, 1, -1, 0.6 / 32768, -0.4 / 32768}, []int16{0, 0, 0, 32767, -32768, 32767, -32768, 1, 0}},
		"32":     {monoFmt(tagPCM, 32), []int32{math.MaxInt32, math.MinInt32, 0x7FFF, 0x8000, -1}, []int16{32767, -32768, 0, 1, 0}},
		"A-law":  {monoFmt(tagALaw, 8), []byte{0xD5, 0x55, 0xAA, 0x2A}, []int16{8, -8, 32256, -32256}},
		"mu-law": {monoFmt(tagMuLaw, 8), []byte{0xFF, 0xFE, 0x80, 0x00}, []int16{0, 8, 32124, -32124}},
	} {
		t.Run(name, func(t *testing.T) { wantSound(t, riff(c.format, chunk("data", c.stored)), c.want) })
	}
}

var adpcmFormats = []adpcm.Format{
	{Codec: adpcm.IMA, Channels: 1, BlockSize: 4},
	{Codec: adpcm.IMA, Channels: 1, BlockSize: 256},
	{Codec: adpcm.IMA, Channels: 2, BlockSize: 2048},
	{Codec: adpcm.MS, Channels: 1, BlockSize: adpcm.MaxBlockSize},
	{Codec: adpcm.MS, Channels: 2, BlockSize: 300, Coefficients: [][2]int16{{100, -50}, {300, -100}}},
}

func TestADPCMFilesDecodeAsTheirBlocksDo(t *testing.T) {
	data := randomBytes(140_100) // ends in a short block
	for _, f := range adpcmFormats {
		want := make([]int16, int(f.Frames(int64(len(data))))*f.Channels)
		must(f.Decode(want, data))
		wantSound(t, adpcmWAV(f, data), want)
	}
}

func TestFactTrimsOnlyInsideTheLastBlock(t *testing.T) {
	f := adpcm.Format{Codec: adpcm.IMA, Channels: 2, BlockSize: 512} // 505 frames a block
	for _, c := range []struct{ size, fact, stored, want int }{
		{1024, 0, 1010, 1010}, {1024, 505, 1010, 1010}, {1024, 506, 1010, 506}, {1024, 1011, 1010, 1010},
		{1040, 1009, 1019, 1019}, {1040, 1012, 1019, 1012},
	} {
		data := adpcmWAV(f, randomBytes(c.size), chunk("fact", uint32(c.fact)))
		info, _ := decoded(t, data)
		want := Info{"WAV", "IMA ADPCM", 22050, 2, 2, 4, 512, 505, int64(c.want), int64(c.stored)}
		if stored := must(Load(data)).StoredFrames(); info != want || stored != int64(c.stored) {
			t.Errorf("%+v: got %+v with %d stored", c, info, stored)
		}
	}
}

func TestSurroundIsMixedDown(t *testing.T) {
	for _, c := range []struct {
		mask  uint32
		sides string // where each channel is heard: left, right, both or neither
	}{
		{0, "lrb"}, {0, "lrlr"}, {0, "lrblr"}, {0, "lrb-lr"}, {0, "lrb-blr"}, {0, "lrb-lrlr"},
		{0xB, "lr-"}, {0x107, "lrbb"}, {0x60F, "lrb-lr"}, {0x3, "lrb"}, {math.MaxUint32, "lrb-"},
	} {
		// Each channel alone, then all of them at full scale.
		n := len(c.sides)
		frames := make([]int16, n*n)
		for i := range n {
			frames[i*n+i] = 10000
		}
		frames = append(frames, slices.Repeat([]int16{math.MaxInt16}, n)...)
		_, out := decoded(t, riff(extensibleFmt(tagPCM, uint16(n), 16, c.mask), chunk("data", frames)))
		for i, side := range c.sides {
			left, right := out[2*i], out[2*i+1]
			if (left > 1000) != (side == 'l' || side == 'b') || (right > 1000) != (side == 'r' || side == 'b') || side == 'b' && left != right {
				t.Errorf("%+v: channel %d gives %d, %d", c, i, left, right)
			}
		}
		wantClose(t, out[2*n:], []int16{math.MaxInt16, math.MaxInt16}, MaxChannels)
	}
}

func TestWAVRefusals(t *testing.T) {
	format, data := monoFmt(tagPCM, 16), chunk("data", randomBytes(2048))
	otherGUID := bytes.Replace(extensibleFmt(tagPCM, 1, 16, 0), []byte{0x9b}, []byte{0}, 1)
	wantRefusals(t, map[string]refusal{
		"no data":         {riff(format), ErrMalformed, "no data chunk"},
		"no fmt":          {riff(data), ErrMalformed, "no fmt chunk"},
		"short fmt":       {riff(chunk("fmt ", "abcd"), data), ErrMalformed, "4 bytes"},
		"empty data":      {riff(format, chunk("data"), chunk("LIST", "INFO")), ErrMalformed, "no frames"},
		"half a frame":    {riff(format, chunk("data", "x")), ErrMalformed, "no frames"},
		"endless chunk":   {riff(format, pack("JUNK", uint32(0xFFFFFFF8)), data), ErrMalformed, "no data chunk"},
		"too many chunks": {riff(format, bytes.Repeat(chunk("JUNK"), MaxChunks), data), ErrTooLarge, "chunks"},
		"no channels":     {riff(fmtChunk(tagPCM, 0, 22050, 2, 16), data), ErrMalformed, "no channels"},
		"nine channels":   {riff(fmtChunk(tagPCM, 9, 22050, 18, 16), data), ErrUnsupported, "9 channels"},
		"low rate":        {riff(fmtChunk(tagPCM, 1, MinRate-1, 2, 16), data), ErrUnsupported, "999 Hz"},
		"high rate":       {riff(fmtChunk(tagPCM, 1, MaxRate+1, 2, 16), data), ErrUnsupported, "192001 Hz"},
		"64 bits":         {riff(monoFmt(tagPCM, 64), data), ErrUnsupported, "64 bits"},
		"MP3":             {riff(monoFmt(0x55, 0), data), ErrUnsupported, "MP3"},
		"unknown tag":     {riff(monoFmt(0x1234, 0), data), ErrUnsupported, "0x1234"},
		"unknown GUID":    {riff(otherGUID, data), ErrUnsupported, "sub-format"},
		"bare extensible": {riff(monoFmt(tagExtensible, 16), data), ErrMalformed, "16 bytes"},
		"3-bit IMA":       {riff(fmtChunk(tagIMA, 1, 22050, 256, 3), data), ErrUnsupported, "3 bits"},
		"no ADPCM blocks": {riff(fmtChunk(tagIMA, 1, 22050, 0, 4), data), ErrMalformed, "block of 0 bytes"},
		"no ADPCM header": {riff(fmtChunk(tagIMA, 1, 22050, 4000, 4), chunk("data", "ab")), ErrMalformed, "no frames"},
	})
}

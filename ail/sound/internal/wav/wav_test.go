package wav_test

import (
	"bytes"
	"math"
	"slices"
	"testing"

	"github.com/goail/goail/adpcm"
	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/signal"
	st "github.com/goail/goail/internal/soundtest"
)

// These are the format tags of a fmt chunk.
const (
	tagPCM        = 1
	tagMS         = 2
	tagFloat      = 3
	tagALaw       = 6
	tagMuLaw      = 7
	tagIMA        = 17
	tagExtensible = 0xFFFE
)

const guidSuffix = "\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"

func monoFmt(tag, bits uint16) []byte { return st.FmtChunk(tag, 1, 22050, bits/8, bits) }

func extensibleFmt(tag, channels, bits uint16, mask uint32) []byte {
	return st.FmtChunk(tagExtensible, channels, 22050, channels*bits/8, bits, uint16(22), bits, mask, tag, guidSuffix)
}

func adpcmWAV(f adpcm.Format, data []byte, more ...[]byte) []byte {
	format := st.FmtChunk(tagIMA, uint16(f.Channels), 22050, uint16(f.BlockSize), 4)
	if f.Codec == adpcm.MS {
		format = st.FmtChunk(tagMS, uint16(f.Channels), 22050, uint16(f.BlockSize), 4,
			uint16(0), uint16(f.BlockFrames()), uint16(len(f.Coefficients)), f.Coefficients)
	}
	return st.RIFF(format, st.Chunk("data", data), slices.Concat(more...))
}

// variants returns different files that all hold the same mono samples.
func variants(samples []int16) map[string][]byte {
	format, pcm := monoFmt(tagPCM, 16), signal.Bytes(samples)
	data := st.Chunk("data", pcm)
	wide := st.Chunk("data", st.Map(samples, func(v int16) int32 { return int32(v) << 16 }))
	floats := st.Chunk("data", st.Map(samples, func(v int16) float32 { return float32(v) / 32768 }))
	unknown := uint32(math.MaxUint32)
	ds64 := func(riffSize, dataSize int) []byte {
		return signal.Bytes("RF64", unknown, "WAVE", st.Chunk("ds64", int64(riffSize), int64(dataSize), int64(0), uint32(0)))
	}
	return map[string][]byte{
		"8":                 st.RIFF(monoFmt(tagPCM, 8), st.Chunk("data", st.AsUnsigned8(samples))),
		"16":                st.RIFF(format, data),
		"12 in 16":          st.RIFF(st.FmtChunk(tagPCM, 1, 22050, 2, 12), data),
		"24":                st.RIFF(monoFmt(tagPCM, 24), st.Chunk("data", st.Map(samples, func(v int16) [3]byte { return [3]byte{2: byte(v >> 8)} }))),
		"24 in 32":          st.RIFF(st.FmtChunk(tagPCM, 1, 22050, 4, 24), wide),
		"32":                st.RIFF(monoFmt(tagPCM, 32), wide),
		"float":             st.RIFF(monoFmt(tagFloat, 32), floats),
		"double":            st.RIFF(monoFmt(tagFloat, 64), st.Chunk("data", st.Map(samples, func(v int16) float64 { return float64(v) / 32768 }))),
		"extensible":        st.RIFF(extensibleFmt(tagPCM, 1, 16, 4), data),
		"extensible float":  st.RIFF(extensibleFmt(tagFloat, 1, 32, 4), floats),
		"no block size":     st.RIFF(st.FmtChunk(tagPCM, 1, 22050, 0, 16), data),
		"odd chunks":        st.RIFF(st.Chunk("JUNK", "abc"), format, st.Chunk("LIST", "INFOx"), data, st.Chunk("id3 ", "x")),
		"unpadded chunk":    st.RIFF(format, signal.Bytes("LIST", uint32(1), "x"), data),
		"fmt after data":    st.RIFF(data, format),
		"two data chunks":   st.RIFF(format, data, st.Chunk("data", "more")),
		"false fact":        st.RIFF(format, st.Chunk("fact", uint32(len(samples)-1)), data),
		"piped":             signal.Bytes("RIFF", unknown, "WAVE", format, "data", unknown, pcm),
		"never finalised":   signal.Bytes("RIFF", uint32(36), "WAVE", format, "data", uint32(0), pcm),
		"no sizes":          signal.Bytes("RIFF", uint32(0), "WAVE", format, "data", uint32(0), pcm),
		"cut in a frame":    signal.Bytes("RIFF", uint32(1<<30), "WAVE", format, "data", uint32(1<<30), pcm, "x"),
		"bytes after":       signal.Bytes(st.RIFF(format, data), st.RandomBytes(999)),
		"first byte a flag": signal.Bytes("\x01", st.RIFF(format, data)[1:]),
		"tag in front":      signal.Bytes(st.ID3Tag(100), st.RIFF(format, data)),
		"RF64":              signal.Bytes(ds64(1<<20, len(pcm)), format, "data", unknown, pcm, st.Chunk("LIST", "INFO")),
		"RF64 piped":        signal.Bytes(ds64(0, 0), format, "data", unknown, pcm),
		"RF64 with no size": signal.Bytes(ds64(-1, -1), format, "data", unknown, pcm),
	}
}

func TestVariantsGiveTheSameSound(t *testing.T) {
	samples := st.Noise(20001)
	for name, data := range variants(samples) {
		t.Run(name, func(t *testing.T) { st.WantSound(t, data, samples) })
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
		t.Run(name, func(t *testing.T) { st.WantSound(t, st.RIFF(c.format, st.Chunk("data", c.stored)), c.want) })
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
	data := st.RandomBytes(140_100) // ends in a short block
	for _, f := range adpcmFormats {
		want := make([]int16, int(f.Frames(int64(len(data))))*f.Channels)
		signal.Must(f.Decode(want, data))
		st.WantSound(t, adpcmWAV(f, data), want)
	}
}

func TestFactTrimsOnlyInsideTheLastBlock(t *testing.T) {
	f := adpcm.Format{Codec: adpcm.IMA, Channels: 2, BlockSize: 512} // 505 frames a block
	for _, c := range []struct{ size, fact, stored, want int }{
		{1024, 0, 1010, 1010}, {1024, 505, 1010, 1010}, {1024, 506, 1010, 506}, {1024, 1011, 1010, 1010},
		{1040, 1009, 1019, 1019}, {1040, 1012, 1019, 1012},
	} {
		data := adpcmWAV(f, st.RandomBytes(c.size), st.Chunk("fact", uint32(c.fact)))
		info, _ := st.Decode(t, data)
		want := sound.Info{
			Container: "WAV", Codec: "IMA ADPCM", Rate: 22050, Channels: 2, FileChannels: 2, Bits: 4,
			BlockSize: 512, BlockFrames: 505, Frames: int64(c.want), StoredFrames: int64(c.stored),
		}
		if info != want {
			t.Errorf("%+v: got %+v", c, info)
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
		// Each channel sounds alone for one frame, and then all sound at full scale.
		n := len(c.sides)
		frames := make([]int16, n*n)
		for i := range n {
			frames[i*n+i] = 10000
		}
		frames = append(frames, slices.Repeat([]int16{math.MaxInt16}, n)...)
		_, out := st.Decode(t, st.RIFF(extensibleFmt(tagPCM, uint16(n), 16, c.mask), st.Chunk("data", frames)))
		for i, side := range c.sides {
			left, right := out[2*i], out[2*i+1]
			if (left > 1000) != (side == 'l' || side == 'b') || (right > 1000) != (side == 'r' || side == 'b') || side == 'b' && left != right {
				t.Errorf("%+v: channel %d gives %d, %d", c, i, left, right)
			}
		}
		st.WantClose(t, out[2*n:], []int16{math.MaxInt16, math.MaxInt16}, sound.MaxChannels)
	}
}

func TestRefusals(t *testing.T) {
	format, data := monoFmt(tagPCM, 16), st.Chunk("data", st.RandomBytes(2048))
	otherGUID := bytes.Replace(extensibleFmt(tagPCM, 1, 16, 0), []byte{0x9b}, []byte{0}, 1)
	st.WantRefusals(t, map[string]st.Refusal{
		"no data":         st.Malformed(st.RIFF(format), "no data chunk"),
		"no fmt":          st.Malformed(st.RIFF(data), "no fmt chunk"),
		"short fmt":       st.Malformed(st.RIFF(st.Chunk("fmt ", "abcd"), data), "4 bytes"),
		"empty data":      st.Malformed(st.RIFF(format, st.Chunk("data"), st.Chunk("LIST", "INFO")), "no frames"),
		"half a frame":    st.Malformed(st.RIFF(format, st.Chunk("data", "x")), "no frames"),
		"endless chunk":   st.Malformed(st.RIFF(format, signal.Bytes("JUNK", uint32(0xFFFFFFF8)), data), "no data chunk"),
		"too many chunks": st.TooLarge(st.RIFF(format, bytes.Repeat(st.Chunk("JUNK"), sound.MaxChunks), data), "chunks"),
		"no channels":     st.Malformed(st.RIFF(st.FmtChunk(tagPCM, 0, 22050, 2, 16), data), "no channels"),
		"nine channels":   st.Unsupported(st.RIFF(st.FmtChunk(tagPCM, 9, 22050, 18, 16), data), "9 channels"),
		"low rate":        st.Unsupported(st.RIFF(st.FmtChunk(tagPCM, 1, sound.MinRate-1, 2, 16), data), "999 Hz"),
		"high rate":       st.Unsupported(st.RIFF(st.FmtChunk(tagPCM, 1, sound.MaxRate+1, 2, 16), data), "192001 Hz"),
		"64 bits":         st.Unsupported(st.RIFF(monoFmt(tagPCM, 64), data), "64 bits"),
		"MP3":             st.Unsupported(st.RIFF(monoFmt(0x55, 0), data), "MP3"),
		"unknown tag":     st.Unsupported(st.RIFF(monoFmt(0x1234, 0), data), "0x1234"),
		"unknown GUID":    st.Unsupported(st.RIFF(otherGUID, data), "sub-format"),
		"bare extensible": st.Malformed(st.RIFF(monoFmt(tagExtensible, 16), data), "16 bytes"),
		"3-bit IMA":       st.Unsupported(st.RIFF(st.FmtChunk(tagIMA, 1, 22050, 256, 3), data), "3 bits"),
		"no ADPCM blocks": st.Malformed(st.RIFF(st.FmtChunk(tagIMA, 1, 22050, 0, 4), data), "block of 0 bytes"),
		"no ADPCM header": st.Malformed(st.RIFF(st.FmtChunk(tagIMA, 1, 22050, 4000, 4), st.Chunk("data", "ab")), "no frames"),
	})
}

func TestLoopOfASamplerChunk(t *testing.T) {
	sampler := func(loops, first, last uint32) []byte {
		return st.Chunk("smpl", [7]uint32{}, loops, [3]uint32{}, first, last, [2]uint32{})
	}
	for _, c := range []struct {
		chunk      []byte
		start, end int64
	}{{sampler(1, 10, 89), 10, 90}, {sampler(0, 10, 89), 0, 0}, {sampler(1, 10, 9), 0, 0}, {st.Chunk("smpl", "short"), 0, 0}} {
		info, _ := st.Decode(t, st.RIFF(monoFmt(tagPCM, 16), st.Chunk("data", st.Noise(100)), c.chunk))
		if info.LoopStart != c.start || info.LoopEnd != c.end {
			t.Errorf("got a loop from %d to %d, want %d to %d", info.LoopStart, info.LoopEnd, c.start, c.end)
		}
	}
}

func TestAlignmentOf24BitsIn32(t *testing.T) {
	plain := st.FmtChunk(tagPCM, 1, 22050, 4, 24)
	extensible := st.FmtChunk(tagExtensible, 1, 22050, 4, 32, uint16(22), uint16(24), uint32(4), uint16(tagPCM), guidSuffix)
	// The sound starts after more silence than is examined in one piece.
	samples := append(make([]int16, 300_000), st.Noise(50_000)...)
	for name, c := range map[string]struct {
		fmtChunk []byte
		store    func(v int32) int32
	}{
		"low, sign-extended": {plain, func(v int32) int32 { return v<<8 | v>>8&1 }},
		"low, top byte 0":    {plain, func(v int32) int32 { return (v<<8 | v>>8&1) & 0xFFFFFF }},
		"high":               {plain, func(v int32) int32 { return v << 16 }},
		"extensible":         {extensible, func(v int32) int32 { return v<<16 | 1 }},
	} {
		stored := st.Map(samples, func(v int16) int32 { return c.store(int32(v)) })
		t.Run(name, func(t *testing.T) { st.WantSound(t, st.RIFF(c.fmtChunk, st.Chunk("data", stored)), samples) })
	}
}

func TestAlignmentOfAShortSoundInLongSilence(t *testing.T) {
	// The sound lies between the first two places that are examined.
	samples := make([]int16, 600_000)
	copy(samples[20_000:], st.Noise(1000))
	for _, store := range []func(int16) int32{func(v int16) int32 { return int32(v)<<8 | int32(v)>>8&1 }, func(v int16) int32 { return int32(v) << 16 }} {
		st.WantSound(t, st.RIFF(st.FmtChunk(tagPCM, 1, 22050, 4, 24), st.Chunk("data", st.Map(samples, store))), samples)
	}
}

func TestQuietSoundInTheHighBytesStaysQuiet(t *testing.T) {
	quiet := st.Map(st.Noise(600_000), func(v int16) int16 { return v >> 8 })
	withALoudMoment := slices.Clone(quiet)
	withALoudMoment[20_000] = 30_000 // This lies between the first two places that are examined.
	for i, samples := range [][]int16{quiet, withALoudMoment} {
		file := st.RIFF(st.FmtChunk(tagPCM, 1, 22050, 4, 24), st.Chunk("data", st.Map(samples, func(v int16) int32 { return int32(v) << 16 })))
		info, got := st.Decode(t, file)
		st.WantClose(t, got, samples, 0)
		if (info.QuietCause != "") != (i == 0) {
			t.Errorf("file %d: the cause is %q", i, info.QuietCause)
		}
	}
}

func TestSeekFarIntoALargeFile(t *testing.T) {
	samples := st.Noise(2_000_000)
	// The samples come before their format, so the chunk after them is needed.
	file := &st.File{Data: st.RIFF(st.Chunk("data", samples), monoFmt(tagPCM, 16))}
	st.WantSeek(t, signal.Must(file.Open()), samples, 1_500_001, 1000)
	if file.Reads > 3 {
		t.Errorf("opening and seeking took %d reads", file.Reads)
	}
}

func Fuzz(f *testing.F) {
	for _, data := range variants(st.Noise(20)) {
		f.Add(data)
	}
	for _, format := range adpcmFormats {
		f.Add(adpcmWAV(format, st.RandomBytes(700), st.Chunk("fact", uint32(500))))
	}
	f.Add(st.RIFF(extensibleFmt(tagALaw, 6, 8, 0x3F), st.Chunk("data", st.Noise(30))))
	f.Fuzz(st.Fuzz)
}

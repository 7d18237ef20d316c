package voc_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/signal"
	st "github.com/goail/goail/internal/soundtest"
)

// These are the types of block and the codecs that the tests use.
const (
	typeSound        = 1
	typeContinuation = 2
	typeSilence      = 3
	typeExtended     = 8
	typeNewSound     = 9

	codecUnsigned8 = 0
	codecSigned16  = 4
)

func block(kind uint32, parts ...any) []byte {
	body := signal.Bytes(parts...)
	return signal.Bytes(uint32(len(body))<<8|kind, body)
}

func voc(blocks ...[]byte) []byte {
	return signal.Bytes("Creative Voice File\x1a", []uint16{26, 0x010A, 0x1129}, slices.Concat(blocks...), "\x00")
}

// Sound blocks and silent blocks state their rate as one of these divisors.
const at10kHz, at5kHz byte = 256 - 100, 256 - 200

func oldSound(divisor byte, samples []int16) []byte {
	return block(typeSound, divisor, byte(codecUnsigned8), st.AsUnsigned8(samples))
}

func newSound(rate uint32, channels byte, data any) []byte {
	return block(typeNewSound, rate, byte(16), channels, uint16(codecSigned16), uint32(0), data)
}

func silentBlock(divisor byte, frames int) []byte {
	return block(typeSilence, uint16(frames-1), divisor)
}

type vocCase struct {
	data           []byte
	rate, channels int
	want           []int16
}

func vocCases(n int) map[string]vocCase {
	samples := st.Noise(n)
	pcm := signal.Bytes(samples)
	bySox := voc(newSound(8000, 1, pcm))
	copy(bySox[26:], newSound(8000, 1, pcm[8:])[:4])
	return map[string]vocCase{
		"block 1":           {voc(oldSound(at10kHz, samples)), 10000, 1, samples},
		"first byte a flag": {signal.Bytes("W", voc(oldSound(at10kHz, samples))[1:]), 10000, 1, samples},
		"block 8":           {voc(block(typeExtended, uint16(65536-6400), "\x00\x01"), oldSound(0, samples)), 20000, 2, samples},
		"block 9":           {voc(newSound(44100, 2, pcm)), 44100, 2, samples},
		"block 9, no codec": {voc(block(typeNewSound, uint32(8000), "\x10\x01", [6]byte{}, pcm)), 8000, 1, samples},
		"size short by 8":   {bySox, 8000, 1, samples},
		"short text last":   {voc(newSound(8000, 1, pcm), block(5, "abc\x00")), 8000, 1, samples},
		"cut short":         {voc(newSound(8000, 1, signal.Bytes(pcm, "lost")))[:26+16+len(pcm)+1], 8000, 1, samples},
		"after the end":     {signal.Bytes(voc(oldSound(at10kHz, samples)), oldSound(at10kHz, samples)), 10000, 1, samples},
		"frames split between blocks": {
			voc(newSound(8000, 2, pcm[:5]), block(typeContinuation, pcm[5:6]), block(typeContinuation), block(typeContinuation, pcm[6:])),
			8000, 2, samples,
		},
		"other blocks": {
			voc(block(typeContinuation, "stray"), block(5, "text\x00"), block(6, uint16(0xFFFF)), oldSound(at10kHz, samples), block(7)),
			10000, 1, samples,
		},
		"silence": {
			voc(silentBlock(at5kHz, 3000), newSound(10000, 2, pcm), silentBlock(at10kHz, 7)),
			10000, 2, slices.Concat(make([]int16, 12000), samples, make([]int16, 14)),
		},
		"silence alone":     {voc(silentBlock(at5kHz, 5)), 5000, 1, make([]int16, 5)},
		"rate rounded anew": {voc(oldSound(at10kHz, samples), newSound(10100, 1, pcm)), 10000, 1, slices.Concat(samples, samples)},
		"rate halves":       {voc(newSound(8000, 1, int16(5)), newSound(4000, 1, []int16{0, 100, 300})), 8000, 1, []int16{5, 0, 50, 100, 200, 300}},
		"rate doubles":      {voc(newSound(4000, 1, int16(5)), newSound(8000, 1, []int16{1, 2, 3, 4, 5})), 4000, 1, []int16{5, 1, 3, 5}},
		"turns stereo":      {voc(newSound(8000, 1, int16(5)), newSound(8000, 2, []int16{10, 30})), 8000, 1, []int16{5, 20}},
		"turns mono":        {voc(newSound(8000, 2, []int16{1, 2}), newSound(8000, 1, int16(7))), 8000, 2, []int16{1, 2, 7, 7}},
	}
}

func TestVOC(t *testing.T) {
	for name, c := range vocCases(20002) {
		t.Run(name, func(t *testing.T) {
			info, got := st.Decode(t, c.data)
			if info.Rate != c.rate || info.Channels != c.channels {
				t.Errorf("got %+v", info)
			}
			st.WantClose(t, got, c.want, 0)
			src := signal.Must(sound.OpenBytes(c.data))
			for frame := len(got) / c.channels; frame > 0; frame = frame * 2 / 3 {
				st.WantSeek(t, src, c.want, int64(frame), 100)
			}
		})
	}
}

func TestVOCRefusals(t *testing.T) {
	st.WantRefusals(t, map[string]st.Refusal{
		"no sound":    st.Malformed(voc(block(5, "text\x00")), "no sound blocks"),
		"cut header":  st.Malformed(voc()[:22], "header"),
		"short block": st.Malformed(voc(block(typeSound, "x"), block(5, "text\x00")), "1 bytes"),
		"ADPCM":       st.Unsupported(voc(block(typeSound, at10kHz, "\x01data")), "Creative ADPCM"),
		"high rate":   st.Unsupported(voc(oldSound(255, st.Noise(9))), "1000000 Hz"),
		"no channels": st.Malformed(voc(newSound(8000, 0, "data")), "no channels"),
	})
}

func TestVOCPlaysUpToABlockItCannotRead(t *testing.T) {
	data := voc(oldSound(at10kHz, st.Noise(100)), block(typeSound, at10kHz, "\x01data"))
	got, err := st.ReadAll(signal.Must(sound.OpenBytes(data)))
	st.WantClose(t, got, st.Noise(100), 0)
	st.WantError(t, err, sound.ErrUnsupported, "Creative ADPCM")
	_, err = signal.Must(sound.OpenBytes(data)).Length()
	st.WantError(t, err, sound.ErrUnsupported, "Creative ADPCM")
}

func TestLengthRefusesTooMuchPadding(t *testing.T) {
	for _, padding := range [][]byte{bytes.Repeat(silentBlock(0, 65536), 10000), newSound(sound.MinRate, 1, st.Noise(30000))} {
		data := voc(newSound(sound.MaxRate, 1, int16(1)), padding)
		src := signal.Must(sound.OpenBytes(data))
		used := st.Allocated(func() {
			_, err := src.Length()
			st.WantError(t, err, sound.ErrTooLarge, "silence or changes of rate")
		})
		if used > 1<<20 {
			t.Errorf("the st.Refusal took %d bytes", used)
		}
	}
}

func Fuzz(f *testing.F) {
	for _, c := range vocCases(20) {
		f.Add(c.data)
	}
	f.Fuzz(st.Fuzz)
}

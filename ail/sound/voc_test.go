package sound

import (
	"bytes"
	"slices"
	"testing"
)

func block(kind uint32, parts ...any) []byte {
	body := pack(parts...)
	return pack(uint32(len(body))<<8|kind, body)
}

func voc(blocks ...[]byte) []byte {
	return pack("Creative Voice File\x1a", []uint16{26, 0x010A, 0x1129}, slices.Concat(blocks...), "\x00")
}

// Divisors of blocks 1 and 3.
const at10kHz, at5kHz byte = 256 - 100, 256 - 200

func oldSound(divisor byte, samples []int16) []byte {
	return block(vocSound, divisor, byte(vocUnsigned8), asUnsigned8(samples))
}

func newSound(rate uint32, channels byte, data any) []byte {
	return block(vocNewSound, rate, byte(16), channels, uint16(vocSigned16), uint32(0), data)
}

func silentBlock(divisor byte, frames int) []byte {
	return block(vocSilence, uint16(frames-1), divisor)
}

type vocCase struct {
	data           []byte
	rate, channels int
	want           []int16
}

func vocCases(n int) map[string]vocCase {
	samples := noise(n)
	pcm := pack(samples)
	bySox := voc(newSound(8000, 1, pcm))
	copy(bySox[26:], newSound(8000, 1, pcm[8:])[:4])
	return map[string]vocCase{
		"block 1":           {voc(oldSound(at10kHz, samples)), 10000, 1, samples},
		"first byte a flag": {pack("W", voc(oldSound(at10kHz, samples))[1:]), 10000, 1, samples},
		"block 8":           {voc(block(vocExtended, uint16(65536-6400), "\x00\x01"), oldSound(0, samples)), 20000, 2, samples},
		"block 9":           {voc(newSound(44100, 2, pcm)), 44100, 2, samples},
		"block 9, no codec": {voc(block(vocNewSound, uint32(8000), "\x10\x01", [6]byte{}, pcm)), 8000, 1, samples},
		"size short by 8":   {bySox, 8000, 1, samples},
		"short text last":   {voc(newSound(8000, 1, pcm), block(5, "abc\x00")), 8000, 1, samples},
		"cut short":         {voc(newSound(8000, 1, pack(pcm, "lost")))[:26+16+len(pcm)+1], 8000, 1, samples},
		"after the end":     {pack(voc(oldSound(at10kHz, samples)), oldSound(at10kHz, samples)), 10000, 1, samples},
		"frames split between blocks": {
			voc(newSound(8000, 2, pcm[:5]), block(vocContinuation, pcm[5:6]), block(vocContinuation), block(vocContinuation, pcm[6:])),
			8000, 2, samples,
		},
		"other blocks": {
			voc(block(vocContinuation, "stray"), block(5, "text\x00"), block(6, uint16(0xFFFF)), oldSound(at10kHz, samples), block(7)),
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
			info, got := decoded(t, c.data)
			if info.Rate != c.rate || info.Channels != c.channels {
				t.Errorf("got %+v", info)
			}
			wantClose(t, got, c.want, 0)
		})
	}
}

func TestVOCRefusals(t *testing.T) {
	wantRefusals(t, map[string]refusal{
		"no sound":    {voc(block(5, "text\x00")), ErrMalformed, "no sound blocks"},
		"cut header":  {voc()[:22], ErrMalformed, "header"},
		"short block": {voc(block(vocSound, "x"), block(5, "text\x00")), ErrMalformed, "1 bytes"},
		"ADPCM":       {voc(block(vocSound, at10kHz, "\x01data")), ErrUnsupported, "Creative ADPCM"},
		"high rate":   {voc(oldSound(255, noise(9))), ErrUnsupported, "1000000 Hz"},
		"no channels": {voc(newSound(8000, 0, "data")), ErrMalformed, "no channels"},
	})
}

func TestVOCPlaysUpToABlockItCannotRead(t *testing.T) {
	data := voc(oldSound(at10kHz, noise(100)), block(vocSound, at10kHz, "\x01data"))
	got, err := drain(must(openBytes(data)))
	wantClose(t, got, noise(100), 0)
	wantError(t, err, ErrUnsupported, "Creative ADPCM")
	_, err = Load(data)
	wantError(t, err, ErrUnsupported, "Creative ADPCM")
}

func TestVOCPaddingIsBoundedInSamplesOnly(t *testing.T) {
	for _, padding := range [][]byte{bytes.Repeat(silentBlock(0, 65536), 10000), newSound(MinRate, 1, noise(25000))} {
		data := voc(newSound(MaxRate, 1, int16(1)), padding)
		must(openBytes(data))
		used := allocated(func() {
			_, err := Load(data)
			wantError(t, err, ErrTooLarge, "silence or changes of rate")
		})
		if used > 1<<20 {
			t.Errorf("the refusal took %d bytes", used)
		}
	}
}

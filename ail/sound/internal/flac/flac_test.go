package flac_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/goail/goail/ail/sound"
	"github.com/goail/goail/internal/signal"
	st "github.com/goail/goail/internal/soundtest"
)

var be = binary.BigEndian

// These are the types of metadata block that the tests use, and the flag of the last one.
const streamInfo, seekTable, picture, last = 0, 3, 6, 0x80

func metadata(blockType uint32, body []byte) []byte {
	return append(be.AppendUint32(nil, blockType<<24|uint32(len(body))), body...)
}

// info returns the body of a STREAMINFO block.
func info(rate, channels, bits, frames uint64) []byte {
	return signal.Bytes([10]byte{}, be.AppendUint64(nil, rate<<44|(channels-1)<<41|(bits-1)<<36|frames), [16]byte{})
}

// header starts a mono 16-bit file of unknown length.
var header = signal.Bytes("fLaC", metadata(last|streamInfo, info(44100, 1, 16, 0)))

// block returns uncompressed mono samples. number counts frames if variable is
// 1, and blocks if it is 0.
func block(variable byte, number int, samples []int16) []byte {
	b := []byte{0xFF, 0xF8 | variable, 0x70, 0, 0xFC}
	for shift := 24; shift >= 0; shift -= 6 {
		b = append(b, 0x80|byte(number>>shift)&0x3F)
	}
	b = be.AppendUint16(b, uint16(len(samples)-1))
	const verbatim = 0x02
	b = signal.Must(binary.Append(append(b, byte(st.CRC(b, 8, 0x07)), verbatim), be, samples))
	return be.AppendUint16(b, uint16(st.CRC(b, 16, 0x8005)))
}

// fixedBlocks splits samples into blocks of 1,000 frames, numbered from first.
func fixedBlocks(samples []int16, first int) (blocks [][]byte) {
	for part := range slices.Chunk(samples, 1000) {
		blocks = append(blocks, block(0, first+len(blocks), part))
	}
	return blocks
}

func variableBlocks(samples []int16) (data []byte) {
	for frame := 0; frame < len(samples); {
		size := min(16+frame%2999, len(samples)-frame)
		data = append(data, block(1, frame, samples[frame:][:size])...)
		frame += size
	}
	return data
}

// variants returns different files that all hold the same samples.
func variants(samples []int16) map[string][]byte {
	blocks := fixedBlocks(samples, 0)
	audio := slices.Concat(blocks...)
	claiming := func(frames uint64) []byte {
		return signal.Bytes("fLaC", metadata(last|streamInfo, info(44100, 1, 16, frames)), audio)
	}
	withMetadata := func(more []byte) []byte {
		return signal.Bytes("fLaC", metadata(streamInfo, info(44100, 1, 16, 0)), more, audio)
	}
	return map[string][]byte{
		"unknown length":        signal.Bytes(header, audio),
		"length too short":      claiming(5),
		"length too long":       claiming(1<<36 - 1),
		"variable blocks":       signal.Bytes(header, variableBlocks(samples)),
		"cut from a longer one": signal.Bytes(header, slices.Concat(fixedBlocks(samples, 777)...)),
		"first byte a flag":     signal.Bytes("W", header[1:], audio),
		"tags":                  signal.Bytes(st.ID3Tag(100), header, audio, "TAG", make([]byte, 125)),
		"zeros after a tag":     signal.Bytes(st.ID3Tag(100), make([]byte, 300), header, audio),
		"flag in a tag":         signal.Bytes("\x01", st.ID3Tag(100)[1:], header, audio),
		"audio in cover art":    withMetadata(metadata(last|picture, blocks[0])),
		"damaged seek table":    withMetadata(metadata(last|seekTable, st.RandomBytes(7))),
		"no last metadata":      withMetadata(nil),
		"junk between":          signal.Bytes(header, blocks[0], st.RandomBytes(9000), slices.Concat(blocks[1:]...)),
		"cut-off end":           signal.Bytes(header, audio, block(0, len(blocks), st.Noise(1000))[:900]),
		"then another format":   signal.Bytes(header, audio, st.Testdata("sweep.flac")),
	}
}

func TestVariantsGiveTheSameSound(t *testing.T) {
	samples := st.Noise(10_500)
	for name, data := range variants(samples) {
		t.Run(name, func(t *testing.T) { st.WantSound(t, data, samples) })
	}
}

func TestInfo(t *testing.T) {
	got, samples := st.Decode(t, st.Testdata("sweep.flac"))
	want := sound.Info{Container: "FLAC", Codec: "FLAC", Rate: 22050, Channels: 2, FileChannels: 2, Bits: 16, Frames: -1, StoredFrames: -1}
	if got != want {
		t.Errorf("got %+v", got)
	}
	// The file was made from the start of the Vorbis sweep.
	_, sweep := st.Decode(t, st.Testdata("sweep.ogg"))
	st.WantClose(t, samples, sweep[:22050], 1)
}

func TestDamage(t *testing.T) {
	samples := st.Noise(5000)
	damagedAt := func(offset int) []byte {
		blocks := fixedBlocks(samples, 0)
		blocks[2][offset] ^= 1
		return signal.Bytes(header, slices.Concat(blocks...))
	}
	// A block with damaged samples is silent, and one with a damaged header is dropped.
	st.WantSound(t, damagedAt(500), slices.Concat(samples[:2000], make([]int16, 1000), samples[3000:]))
	st.WantSound(t, damagedAt(9), slices.Concat(samples[:2000], samples[3000:]))
}

func TestCoverArtIsNotRead(t *testing.T) {
	file := &st.File{Data: signal.Bytes("fLaC", metadata(streamInfo, info(44100, 1, 16, 0)),
		metadata(last|picture, make([]byte, 8<<20)), block(0, 0, st.Noise(1000)))}
	if used := st.Allocated(func() { signal.Must(file.Open()) }); file.Reads > 2 || used > 256<<10 {
		t.Errorf("opening took %d reads and %d bytes of memory", file.Reads, used)
	}
}

func TestSeekInLargeFiles(t *testing.T) {
	samples := st.Noise(2_200_000)
	for name, audio := range map[string][]byte{"fixed": slices.Concat(fixedBlocks(samples, 777)...), "variable": variableBlocks(samples)} {
		file := &st.File{Data: signal.Bytes(header, audio)}
		src := signal.Must(file.Open())
		for _, frame := range []int64{2_199_999, 50_000, 1_234_567, 2_200_000, 1_700_000} {
			file.Reads = 0
			st.WantSeek(t, src, samples, frame, 3000)
			if file.Reads > 9 {
				t.Errorf("%s: a seek to %d took %d reads", name, frame, file.Reads)
			}
		}
	}
}

func TestShortSeeksIgnoreTimestamps(t *testing.T) {
	st.WantCountedSeeks(t, signal.Bytes(header, slices.Concat(fixedBlocks(st.Noise(2_200_000), 777)...)))
}

func TestRefusals(t *testing.T) {
	audio := block(0, 0, st.Noise(100))
	withInfo := func(body []byte) []byte { return signal.Bytes("fLaC", metadata(last|streamInfo, body), audio) }
	notLast := signal.Bytes("fLaC", metadata(streamInfo, info(44100, 1, 16, 0)))
	st.WantRefusals(t, map[string]st.Refusal{
		"cut header":       st.Malformed(header[:20], "STREAMINFO"),
		"no STREAMINFO":    st.Malformed(signal.Bytes("fLaC", metadata(last|picture, make([]byte, 50)), audio), "STREAMINFO"),
		"cut cover art":    st.Malformed(signal.Bytes(notLast, "\x06\xff\xff\xff", audio), "metadata"),
		"endless metadata": st.TooLarge(signal.Bytes(notLast, make([]byte, 1<<20)), "metadata blocks"),
		"no audio":         st.Malformed(header, "no frames"),
		"only a cut block": st.Malformed(signal.Bytes(header, audio[:100]), "no frames"),
		"false headers":    st.Malformed(signal.Bytes(header, bytes.Repeat(block(0, 0, make([]int16, 65536))[:14], 100_000)), "no frames"),
		"other channels":   st.Malformed(withInfo(info(44100, 2, 16, 0)), "no frames"),
		"3 bits":           st.Malformed(withInfo(info(44100, 1, 3, 0)), "3 bits"),
		"high rate":        st.Unsupported(withInfo(info(352800, 1, 16, 0)), "352800 Hz"),
	})
}

func Fuzz(f *testing.F) {
	for _, data := range variants(st.Noise(20)) {
		f.Add(data)
	}
	f.Add(st.Testdata("sweep.flac")[:4000])
	f.Fuzz(st.Fuzz)
}
